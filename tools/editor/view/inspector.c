#include "cli/output.h"
#include "editor/editor.h"
#include "editor/model/art.h"
#include "editor/model/clipboard.h"
#include "editor/model/edits.h"
#include "editor/model/selection.h"
#include "editor/view/copying.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_TYPED_LIST = 200
};

field field_at(editor *app, slot at) {
    return (field){app, at, property_info(at.property), 0, key_axis(app->work.effect, at), value_axis(at), false};
}

void field_note_pointing(const field *self, ui_rect area) {
    inspector *panel = &self->app->properties;
    if (!panel->is_pointing && ui_is_hovering(area)) {
        panel->is_pointing = true;
        panel->pointed = self->at;
    }
}

focus *field_focus(const field *self) {
    focus *chosen = &self->app->properties.chosen;
    return is_same_slot(chosen->at, self->at) ? chosen : NULL;
}

void field_set_focus(const field *self, int which_curve, int index) {
    self->app->properties.chosen = (focus){self->at, which_curve, index, ui_get_mouse().left, 0};
}

static void explain(const mote_property_info *info, mote_property property) {
    if (!ui_last().hovered) {
        return;
    }
    path range = {""};
    bool is_number = info->kind == MOTE_KIND_NUMBER || info->kind == MOTE_KIND_INTEGER || info->kind == MOTE_KIND_VALUE;
    if (is_number) {
        mote_value plain;
        mote_property_get_default(property, &plain, sizeof plain);
        range = path_format("\n%.*g to %.10g%s%s; default %g", info->min < 0 ? 10 : 6, info->min, info->max,
                            *info->unit ? " " : "", info->unit, plain.number);
    }
    ui_tooltip(info->help, path_format("%s%s", info->key, range.text).text);
}

static bool draw_number(const field *self, const char *id, double *number, float width) {
    bool changed = ui_number(id, number, slot_step(self->app->work.effect, self->at, *number), self->info.min,
                             self->info.max, property_suffix(self->at.property, *number), width);
    explain(&self->info, self->at.property);
    return changed;
}

bool field_number(const field *self, const char *id, float *number, float width) {
    double wide = *number;
    bool changed = draw_number(self, id, &wide, width);
    *number = (float)wide;
    return changed;
}

bool ease_field(mote_ease *ease, float width) {
    int choice = (int)*ease;
    bool changed = choice_field("ease", &choice, property_info(MOTE_PROP_HOMING_EASE).choices, width);
    *ease = (mote_ease)choice;
    return changed;
}

// Lists the other emitters, and returns the one that was clicked, or -1.
static int choose_emitter(const field *self, int current) {
    const mote_effect *effect = self->app->work.effect;
    int chosen = -1;
    for (int i = 0; i < mote_effect_emitter_count(effect); i++) {
        label room;
        ui_push_id(i);
        if (i != self->at.emitter && ui_selectable(emitter_title(effect, i, &room), i == current, 0)) {
            chosen = i;
        }
        ui_pop_id();
    }
    return chosen;
}

static void draw_spawn_target(const field *self, const char *name) {
    document *work = &self->app->work;
    if (ui_begin_combo("target", name, self->width)) {
        int target = choose_emitter(self, mote_effect_find_emitter(work->effect, name));
        if (target >= 0) {
            edit_set_spawn_target(work, self->at, target);
        }
        ui_end_combo();
    }
}

static void draw_new_spawn_menu(const field *self) {
    if (!ui_begin_popup("new spawn")) {
        return;
    }
    bool wants_new = ui_selectable("New sub-emitter", false, 0);
    if (mote_effect_emitter_count(self->app->work.effect) > 1) {
        ui_separator();
    }
    int target = choose_emitter(self, -1);
    if (wants_new || target >= 0) {
        edit_add_spawn(&self->app->work, self->at.emitter, wants_new ? NEW_EMITTER : target);
    }
    ui_end_popup();
}

static void draw_text(const field *self, const char *text) {
    if (self->at.property == MOTE_PROP_SPAWN_EMITTER) {
        draw_spawn_target(self, text);
        return;
    }
    const char *typed = ui_text_field("text", text, "", self->width);
    if (typed) {
        edit_set_text(&self->app->work, self->at, typed);
    }
}

static void take_typed_numbers(const field *self, const char *typed) {
    float numbers[4 * LONGEST_TYPED_LIST];
    size_t count = 0;
    for (const char *at = typed + strspn(typed, " ,;[]"); *at; at += strspn(at, " ,;[]")) {
        char *end;
        float number = strtof(at, &end);
        if (end == at || count == sizeof numbers / sizeof *numbers) {
            cli_fail(&self->app->work.report, MOTE_ERROR_INVALID,
                     "Cannot read \"%.20s\"; type numbers with spaces between", at);
            return;
        }
        numbers[count++] = number;
        at = end;
    }
    edit_set_numbers(&self->app->work, self->at, numbers, count);
}

static void draw_numbers(const field *self, const mote_value *value) {
    if (value->count > LONGEST_TYPED_LIST) {
        ui_text(path_format("%zu numbers", value->count).text, UI_DIM);
        return;
    }
    char text[LONGEST_TYPED_LIST * 16 + 1] = "";
    size_t used = 0;
    for (size_t i = 0; i < value->count; i++) {
        const char *joint = i == 0 ? "" : self->info.kind == MOTE_KIND_POINTS && i % 2 == 0 ? ", " : " ";
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%g", joint, value->numbers[i]);
    }
    const char *typed = ui_text_field("numbers", text, "", self->width);
    if (typed) {
        take_typed_numbers(self, typed);
    }
}

static void draw_plain(const field *self, double number) {
    document *work = &self->app->work;
    bool is_on = number != 0;
    int choice = self->info.kind == MOTE_KIND_CHOICE ? (int)number : 0;
    if (self->info.kind == MOTE_KIND_SWITCH) {
        if (ui_checkbox("", &is_on)) {
            edit_set_number(work, self->at, is_on);
        }
        explain(&self->info, self->at.property);
    } else if (self->info.kind != MOTE_KIND_CHOICE) {
        if (draw_number(self, "number", &number, self->width)) {
            edit_set_number(work, self->at, self->info.kind == MOTE_KIND_INTEGER ? round(number) : number);
        }
    } else if (choice_field_showing("choice", &choice, self->info.choices, choice_label(work->effect, self->at).text,
                                    self->width)) {
        if (self->at.property == MOTE_PROP_SHAPE_TYPE) {
            edit_set_shape(work, self->at.emitter, (mote_shape_type)choice);
        } else if (self->at.property == MOTE_PROP_FORM_TYPE) {
            edit_set_form(work, self->at.emitter, (mote_form_type)choice);
        } else {
            edit_set_number(work, self->at, choice);
        }
    }
}

static void draw_list(const field *self) {
    document *work = &self->app->work;
    align_right(ICON_WIDTH);
    if (icon_button(ICON_ADD, false, "Add one")) {
        if (self->at.property == MOTE_PROP_CLIPS) {
            edit_add_flipbook(work, self->at.emitter);
        } else if (self->at.property == MOTE_PROP_SPAWNS) {
            ui_open_popup("new spawn");
        } else {
            edit_add_item(work, self->at.emitter, self->at.property);
        }
    }
    draw_new_spawn_menu(self);
    label name = property_label(self->at.property);
    for (int item = 0; item < (int)slot_number(work->effect, self->at); item++) {
        ui_push_id(item);
        ui_rect bar = ui_surface("item", ui_room().width - ICON_ROOM, UI_ROW);
        ui_fill(bar, with_alpha(UI_RAISED, 110), 4);
        ui_draw_text((ui_rect){bar.x + 6, bar.y, bar.width, UI_ROW},
                     path_format("%.*s %d", (int)strlen(name.text) - 1, name.text, item + 1).text, UI_COOL);
        ui_same_line();
        if (icon_button(ICON_CLOSE, false, "Remove this one")) {
            edit_remove_item(work, (slot){self->at.emitter, self->at.property, item});
        } else {
            for (int position = 0; position < mote_property_count(); position++) {
                int part = mote_property_at(position);
                if (property_info((mote_property)part).list == (int)self->at.property) {
                    draw_property(self->app, (slot){self->at.emitter, (mote_property)part, item});
                }
            }
        }
        ui_pop_id();
    }
}

static void draw_label_menu(editor *app, slot at, bool is_default, bool is_mixed) {
    if (!ui_begin_popup("label menu")) {
        return;
    }
    if (property_info(at.property).drive != MOTE_DRIVE_NEVER && !nested_effect(app->work.effect, at.emitter)) {
        draw_drive_menu(app, at);
        ui_separator();
    }
    if (ui_menu_item("Copy", "Ctrl+C", false, can_copy_value(at.property))) {
        copy_property(app, at);
    }
    if (ui_menu_item("Paste", "Ctrl+V", false, can_copy_value(at.property))) {
        paste_property(app, at);
    }
    if (is_mixed && ui_menu_item("Give this to all selected", NULL, false, true)) {
        selection_share_value(&app->work, at);
    }
    bool needs_value =
        at.property == MOTE_PROP_NAME || at.property == MOTE_PROP_SPAWN_EMITTER || at.property == MOTE_PROP_EFFECT;
    if (ui_menu_item("Reset to the default", NULL, false, (!is_default || is_mixed) && !needs_value) &&
        edit_set(&app->work, at, NULL)) {
        selection_share_value(&app->work, at);
    }
    ui_end_popup();
}

static field begin_field(editor *app, slot at) {
    field self = field_at(app, at);
    bool is_default = slot_is_default(app->work.effect, at);
    bool is_mixed = selection_is_mixed(&app->work, at);
    float indent = self.info.list >= 0 ? 6 : 0;
    ui_rect area = ui_surface("label", PROPERTY_LABEL_WIDTH - UI_GAP, UI_ROW);
    ui_draw_text((ui_rect){area.x + indent, area.y, area.width - indent, UI_ROW}, property_label(at.property).text,
                 is_mixed                                    ? UI_ACCENT
                 : find_driver(app->work.effect, at, 0) >= 0 ? DRIVER_COLOR
                 : is_default                                ? UI_DIM
                                                             : UI_TEXT);
    explain(&self.info, at.property);
    if (app->properties.is_revealing && is_same_slot(app->properties.revealed, at)) {
        ui_scroll_here();
    }
    if (ui_last().released && ui_last().hovered) {
        ui_open_popup("label menu");
    }
    draw_label_menu(app, at, is_default, is_mixed);
    ui_same_line();
    self.width = ui_room().width;
    return self;
}

static bool has_row(const mote_effect *effect, slot at) {
    // Frames carry their own weights; only those of flipbooks need a row.
    bool is_elsewhere =
        at.property == MOTE_PROP_ENABLED || atlas_property_of(at.property) != MOTE_PROP_TEXTURE_ATLAS ||
        (at.property == MOTE_PROP_TEXTURE_WEIGHTS && emitter_number(effect, at.emitter, MOTE_PROP_CLIPS) < 2);
    bool is_plain_emitter = at.property == MOTE_PROP_EFFECT && !slot_value(effect, at).effect;
    return !is_elsewhere && !is_plain_emitter && at.property != MOTE_PROP_IMPORTED_KEYS && slot_applies(effect, at);
}

void draw_property(editor *app, slot at) {
    if (!has_row(app->work.effect, at)) {
        return;
    }
    ui_push_id((int)at.property);
    ui_rect rows = ui_room();
    field self = begin_field(app, at);
    mote_value value = slot_value(app->work.effect, at);
    switch (self.info.kind) {
    case MOTE_KIND_LIST:
        (at.property == MOTE_PROP_DRIVERS ? draw_driver_list : draw_list)(&self);
        break;
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        if (nested_effect(app->work.effect, at.emitter)) {
            draw_plain(&self, value.number);
        } else {
            draw_value(&self);
        }
        break;
    case MOTE_KIND_TEXT:
        draw_text(&self, value.text);
        break;
    case MOTE_KIND_NAMES:
        draw_frames(&self);
        break;
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        draw_numbers(&self, &value);
        break;
    case MOTE_KIND_EFFECT:
        draw_nested(&self);
        break;
    case MOTE_KIND_ATLAS:
        draw_atlas(&self);
        break;
    default:
        draw_plain(&self, value.number);
    }
    rows.height = ui_room().y - rows.y;
    field_note_pointing(&self, rows);
    draw_hints(app, at);
    draw_drivers(app, at);
    ui_pop_id();
}

// A section that is not named here goes on the first tab.
static inspector_tab tab_of(const char *section) {
    static const struct {
        const char *section;
        inspector_tab tab;
    } homes[] = {
        {"Shape", TAB_SHAPE},
        {"Collision", TAB_SHAPE},
        {"Launch", TAB_MOTION},
        {"Motion", TAB_MOTION},
        {"Size and rotation", TAB_APPEARANCE},
        {"Colour", TAB_APPEARANCE},
        {"Form", TAB_SHAPE},
        {"Ribbon", TAB_SHAPE},
        {"Texture", TAB_TEXTURE},
        {"Material", TAB_MATERIAL},
    };
    for (size_t i = 0; i < sizeof homes / sizeof *homes; i++) {
        if (strcmp(homes[i].section, section) == 0) {
            return homes[i].tab;
        }
    }
    return TAB_EMIT;
}

static void draw_sections(editor *app) {
    const char *section = "";
    bool is_open = false;
    for (int position = 0; position < mote_property_count(); position++) {
        int property = mote_property_at(position);
        mote_property_info info = property_info((mote_property)property);
        if (info.list >= 0 || !has_row(app->work.effect, (slot){app->work.emitter, (mote_property)property, 0})) {
            continue;
        }
        if (strcmp(info.section, section) != 0) {
            section = info.section;
            is_open = (int)tab_of(section) == app->properties.tab || nested_effect(app->work.effect, app->work.emitter);
            if (is_open) {
                ui_space(0, 1);
                is_open = ui_section(section, true);
            }
        }
        if (is_open) {
            ui_push_id(app->work.emitter);
            draw_property(app, (slot){app->work.emitter, (mote_property)property, 0});
            ui_pop_id();
        }
    }
}

// A driver is shown under what it drives, if that has a row.
static slot home_of(const mote_effect *effect, slot at) {
    slot target;
    bool is_driver = property_info(at.property).list == MOTE_PROP_DRIVERS;
    return is_driver && driver_target(effect, at.emitter, at.item, &target) && has_row(effect, target) ? target : at;
}

void inspector_reveal(editor *app, slot at) {
    inspector *self = &app->properties;
    if (at.emitter != app->work.emitter) {
        selection_change(&app->work, at.emitter, SELECT_ONLY);
    }
    self->revealed = home_of(app->work.effect, at);
    self->tab = (int)tab_of(property_info(self->revealed.property).section);
    self->is_revealing = true;
}

static bool tab_has_hint(const editor *app, int tab) {
    for (const hint *found = app->hints.items; found < app->hints.items + app->hints.count; found++) {
        if (found->at.emitter == app->work.emitter &&
            (int)tab_of(property_info(home_of(app->work.effect, found->at).property).section) == tab) {
            return true;
        }
    }
    return false;
}

static void draw_tabs(editor *app) {
    static const char *const tabs[TAB_COUNT] = {"Emit", "Shape", "Motion", "Look", "Texture", "Material"};
    float spare = ui_room().width;
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        spare -= ui_text_width(tabs[tab]);
    }
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        if (tab > 0) {
            ui_same_line();
        }
        ui_push_id(tab);
        float padding = equal_width(spare, TAB_COUNT);
        app->properties.tab = ui_button("##tab", ui_text_width(tabs[tab]) + padding, tab == app->properties.tab)
                                  ? tab
                                  : app->properties.tab;
        ui_pop_id();
        ui_rect area = ui_last().area;
        ui_draw_text((ui_rect){area.x + floorf(padding / 2), area.y, 100, UI_ROW}, tabs[tab],
                     tab_has_hint(app, tab) ? UI_ACCENT : UI_TEXT);
    }
}

static void draw_cost(const editor *app) {
    const emitter_cost *cost = &app->cost.emitters[app->work.emitter];
    path text = path_format(
        "%s %zu particle%s, %zu quad%s, %.2g Mpx", app->cost.is_partial ? "At least" : "Peak:", cost->particles,
        cost->particles == 1 ? "" : "s", cost->quads, cost->quads == 1 ? "" : "s", cost->fill / 1e6);
    ui_draw_text(ui_surface("cost", ui_room().width, UI_ROW), text.text, UI_DIM);
    ui_tooltip("What this emitter costs at its busiest",
               "The processor pays for particles and quads. The GPU pays for the pixels that they cover, here at a "
               "pixel to a unit; a 1080p screen is 2.1 Mpx.");
}

void inspector_draw(editor *app, ui_rect area) {
    inspector *self = &app->properties;
    self->height = area.height;
    ui_begin_panel("inspector", area, UI_DOCKED);
    if (!nested_effect(app->work.effect, app->work.emitter)) {
        draw_tabs(app);
    }
    if (selection_count(&app->work) > 1) {
        ui_draw_text(ui_surface("several", ui_room().width, UI_ROW),
                     path_format("Editing %d emitters. Orange values differ.", selection_count(&app->work)).text,
                     UI_ACCENT);
    }
    ui_push_id(self->tab);
    ui_begin_scroll("properties", -UI_ROW, false);
    bool was_revealing = self->is_revealing;
    draw_sections(app);
    self->is_revealing = self->is_revealing && !was_revealing;
    ui_end_scroll();
    ui_pop_id();
    draw_cost(app);
    ui_end_panel();
    self->chosen.is_held = self->chosen.is_held && ui_get_mouse().left;
}
