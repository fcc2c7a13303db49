#include "editor/actions.h"
#include "editor/view/panels.h"

#include <string.h>

static void draw_recent(editor *app) {
    const preferences *settings = &app->settings;
    if (!ui_begin_menu("Open recent", settings->recent_count > 0)) {
        return;
    }
    for (int i = 0; i < settings->recent_count; i++) {
        path file = settings->recent[i];
        ui_push_id(i);
        ui_rect row = ui_room();
        bool is_chosen = ui_selectable("", false, 460);
        ui_pop_id();
        draw_name((ui_rect){row.x + 6, row.y, 170, UI_ROW}, path_name(file.text),
                  disk_stamp(file.text) ? UI_TEXT : UI_DIM);
        draw_name((ui_rect){row.x + 184, row.y, 270, UI_ROW}, path_folder(file.text).text, UI_DIM);
        if (is_chosen) {
            editor_leave(app, DEPART_OPEN, file.text);
        }
    }
    ui_end_menu();
}

static void draw_item(editor *app, const action *entry) {
    if (entry->starts_group) {
        ui_separator();
    }
    if (!entry->run) {
        draw_recent(app);
        return;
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
                                        [DOCUMENT_PRESET] = "  (preset)",
                                        [DOCUMENT_EMBEDDED] = "  (embedded)"};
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
