#include "cli/assets.h"
#include "editor/editor.h"
#include "editor/model/edits.h"
#include "editor/model/nesting.h"
#include "editor/model/value.h"
#include "editor/view/panels.h"

#include <math.h>
#include <stdlib.h>

#define TILE_WIDTH 176.0f
#define FADED 0.2           // of a one-shot's fullest moment
#define SAMPLE_SECONDS 0.05 // between two measurements of it
#define SHORTEST_PLAY 0.6   // any faster would flicker

enum {
    SAMPLED_PARTICLES = 128
};

typedef struct tile {
    mote_effect *effect;
    transport playback;
    view_camera camera;
    double replay_at;
    bool tried;
} tile;

static void find_presets(gallery *self) {
    if (!self->tiles) {
        self->folder = cli_asset_path("presets");
        listing_read(&self->files, self->folder.text, ".json", false);
        self->art = mote_cache_create(NULL);
        self->tiles = calloc((size_t)self->files.count + 1, sizeof *self->tiles);
    }
}

void gallery_stop(gallery *self) {
    for (int i = 0; self->tiles && i < self->files.count; i++) {
        transport_stop(&self->tiles[i].playback);
        mote_effect_release(self->tiles[i].effect);
    }
    free(self->tiles);
    mote_cache_destroy(self->art);
    listing_clear(&self->files);
}

// How much of the emitter's average particle is dissolved, over its life.
static curve mean_dissolve(const mote_effect *effect, int emitter) {
    mote_value stored = slot_value(effect, (slot){emitter, MOTE_PROP_DISSOLVE_AMOUNT, 0});
    draft amount;
    draft_from_value(&amount, &stored, false);
    draft_change_form(&amount, MOTE_FORM_CURVE);
    return amount.curves[0];
}

// Roughly, how much colour is on the screen.
static double coverage(const transport *playback) {
    double total = 0;
    const mote_effect *flattened = mote_effect_flattened(playback->effect);
    for (int emitter = 0; emitter < mote_effect_emitter_count(flattened); emitter++) {
        curve dissolve = mean_dissolve(flattened, emitter);
        mote_particle some[SAMPLED_PARTICLES];
        size_t count =
            mote_get_particles(playback->world, playback->id, emitter, some, SAMPLED_PARTICLES, sizeof *some);
        for (size_t i = 0; i < count && i < SAMPLED_PARTICLES; i++) {
            float dissolved[4];
            curve_sample(&dissolve, some[i].age / some[i].life, dissolved);
            total += some[i].extent * some[i].extent * some[i].color.a * (1 - dissolved[0]);
        }
    }
    return total;
}

// A one-shot's last wisps are too faint to see on a tile, so it need not wait for them.
static double time_of_fading(transport *playback) {
    double fullest = 0;
    double last_seen = 0;
    while (playback->time < playback->length) {
        transport_advance(playback, SAMPLE_SECONDS);
        double now = coverage(playback);
        fullest = fmax(fullest, now);
        last_seen = now >= FADED * fullest ? playback->time : last_seen;
    }
    return fmax(last_seen + SAMPLE_SECONDS, SHORTEST_PLAY);
}

static void load_tile(tile *self, const char *file, mote_cache *art, ui_rect area) {
    self->tried = true;
    mote_effect *effect =
        mote_effect_load(file, &(mote_load_options){.size = sizeof(mote_load_options), .cache = art}, NULL);
    if (effect && transport_start(&self->playback)) {
        transport_load(&self->playback, effect);
        self->replay_at = self->playback.timing.endless ? INFINITY : time_of_fading(&self->playback);
        transport_seek(&self->playback, self->playback.timing.endless ? fmin(self->playback.timing.life, 3) : 0);
        // The edge of an effect is mostly strays, which a tile can spare.
        self->camera = camera_to_fit(effect, area, 1);
        self->camera.zoom *= 1.12f;
    }
    self->effect = effect;
}

// The tile plays the layer under the mouse alone. Returns that layer, or -1.
static int draw_layer_menu(editor *app, tile *preset) {
    int count = mote_effect_emitter_count(preset->effect);
    int pointed = -1;
    for (int layer = -1; layer < count; layer++) {
        label room;
        ui_push_id(layer);
        bool is_taken =
            ui_selectable(layer < 0 ? "Add all its layers" : emitter_title(preset->effect, layer, &room), false, 170);
        pointed = ui_last().hovered ? layer : pointed;
        ui_pop_id();
        if (layer < 0) {
            ui_separator();
        }
        if (is_taken) {
            emitter_set chosen = layer < 0 ? every_emitter(preset->effect) : (emitter_set){{false}};
            chosen.has[layer < 0 ? 0 : layer] = true;
            // A preset may keep a layer muted, as an option.
            if (edit_insert_emitters(&app->work, preset->effect, chosen, "Add from a preset") && layer >= 0) {
                edit_set_number(&app->work, (slot){app->work.emitter, MOTE_PROP_ENABLED, 0}, true);
            }
            editor_close_dialog(app);
        }
    }
    return pointed;
}

static void draw_layers(editor *app, tile *preset, ui_rect area) {
    int alone = -1;
    if (ui_begin_popup_beside("layers", area)) {
        alone = draw_layer_menu(app, preset);
        ui_end_popup();
    }
    if (alone != preset->playback.solo) {
        transport_solo(&preset->playback, preset->effect, alone);
    }
}

static void draw_tile(editor *app, int index, float width) {
    gallery *self = &app->presets;
    tile *preset = &self->tiles[index];
    path file = path_format("%s/%s", self->folder.text, self->files.entries[index].name);
    ui_rect area = ui_surface("tile", width, floorf(width * 0.62f) + UI_ROW + 2);
    ui_item item = ui_last();
    if (!ui_is_visible(area)) {
        return;
    }
    ui_rect picture = {area.x + 2, area.y + 2, area.width - 4, area.height - UI_ROW - 4};
    if (!preset->tried) {
        load_tile(preset, file.text, self->art, picture);
    }
    ui_fill(area, item.hovered ? UI_SELECTED : UI_RAISED, 5);
    ui_fill(picture, DARK_BACKDROP, 3);
    if (preset->playback.effect) {
        if (preset->playback.time >= preset->replay_at) {
            transport_restart(&preset->playback);
        }
        transport_advance(&preset->playback, self->seconds);
        paint_world(&app->paint, picture, preset->playback.world, preset->camera, false);
    }
    ui_draw_text((ui_rect){area.x + 8, picture.y + picture.height, width - 12 - ICON_ROOM, UI_ROW + 2},
                 words_of(path_stem(file.text).text).text, UI_TEXT);
    ui_rect plus = {area.x + width - ICON_ROOM, picture.y + picture.height, ICON_WIDTH, UI_ROW + 2};
    bool is_on_plus = item.hovered && ui_is_hovering(plus);
    draw_icon(ICON_ADD, plus, 12, is_on_plus ? UI_ACCENT : UI_DIM);
    if (is_on_plus) {
        ui_tooltip("Add its layers to your effect", NULL);
    }
    if (item.released && item.hovered && (self->use == GALLERY_LAYERS || is_on_plus || item.right_clicked)) {
        ui_open_popup("layers");
    } else if (item.released && item.hovered && self->use == GALLERY_NEST) {
        edit_nest_file(&app->work, NEW_EMITTER, file.text);
        editor_close_dialog(app);
    } else if (item.released && item.hovered) {
        editor_leave(app, DEPART_OPEN, file.text);
    }
    if (preset->playback.effect) {
        draw_layers(app, preset, area);
    }
}

void gallery_open(editor *app, gallery_use use) {
    app->presets.use = use;
    app->wanted = DIALOG_GALLERY;
}

void gallery_draw(editor *app) {
    gallery *self = &app->presets;
    find_presets(self);
    static const char *const titles[] = {"Start from a preset, or take a layer from one with its +",
                                         "Add a layer from a preset", "Nest a copy of a preset in this effect"};
    ui_text(titles[self->use], UI_TEXT);
    ui_begin_scroll("tiles", -DIALOG_BUTTONS_HEIGHT, false);
    int columns = (int)fmaxf(ui_room().width / TILE_WIDTH, 1);
    float width = equal_width(ui_room().width, columns);
    for (int i = 0; self->tiles && i < self->files.count; i++) {
        if (i % columns != 0) {
            ui_same_line();
        }
        ui_push_id(i);
        draw_tile(app, i, width);
        ui_pop_id();
    }
    if (self->files.count == 0) {
        ui_paragraph("The presets were not found beside this copy of mote.", UI_DIM, 0);
    }
    ui_end_scroll();
    int pressed = self->use != GALLERY_OPEN ? (DIALOG_BUTTONS("Close") == 0 ? 2 : -1)
                                            : DIALOG_BUTTONS("Start blank", "Open a file...", "Close");
    if (pressed == 0) {
        editor_leave(app, DEPART_NEW, NULL);
    } else if (pressed == 1) {
        browser_open(app, BROWSE_OPEN);
    } else if (pressed == 2) {
        editor_close_dialog(app);
    }
}
