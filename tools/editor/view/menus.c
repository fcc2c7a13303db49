#include "editor/actions.h"
#include "editor/view/panels.h"

#include <string.h>

static void draw_item(editor *app, const action *entry) {
    if (entry->starts_group) {
        ui_separator();
    }
    int step = action_step(entry);
    const char *undone = step != 0 ? document_step_name(&app->work, step) : NULL;
    path text = path_format("%s%s%s", entry->label, undone ? ": " : "", undone ? undone : "");
    if (ui_menu_item(text.text, entry->keys, entry->is_on && entry->is_on(app), step == 0 || undone)) {
        entry->run(app);
    }
}

static void draw_title(const editor *app) {
    static const char *const kinds[] = {[DOCUMENT_NEW] = "",
                                        [DOCUMENT_OWN] = "",
                                        [DOCUMENT_IMPORTED] = "  (imported)",
                                        [DOCUMENT_PRESET] = "  (preset)"};
    bool dirty = document_is_dirty(&app->work);
    path title = path_format("%s%s%s", editor_title(app), kinds[app->work.kind], dirty ? "  - unsaved" : "");
    ui_rect room = ui_room();
    float width = clamp(ui_text_width(title.text) + 1, 0, room.width - 40);
    float x = clamp((room.x + room.width - width) / 2, room.x + 20, room.x + room.width);
    ui_draw_text((ui_rect){x, 0, width, UI_ROW}, title.text, dirty ? UI_ACCENT : UI_DIM);
}

void menus_draw(editor *app) {
    static const char *const menus[] = {"File", "Edit", "Play", "View", "Help"};
    if (!ui_begin_menu_bar()) {
        return;
    }
    for (size_t i = 0; i < sizeof menus / sizeof *menus; i++) {
        if (!ui_begin_menu(menus[i], true)) {
            continue;
        }
        for (const action *entry = actions; entry->label; entry++) {
            if (strcmp(entry->menu, menus[i]) == 0) {
                draw_item(app, entry);
            }
        }
        ui_end_menu();
    }
    draw_title(app);
    ui_end_menu_bar();
}
