// What ui.cpp needs of ui_backend.cpp, which holds all that differs between Dear ImGui 1.86 and 1.92.
#ifndef MOTE_EDITOR_UI_BACKEND_H
#define MOTE_EDITOR_UI_BACKEND_H

#include "ui.h"

#include <imgui.h>

namespace backend {

// Returns `text`, whose letters the font will have from the next frame on.
const char *noted(const char *text);
bool is_escape_pressed();
bool is_enter_pressed();
void begin_child(const char *id, float height, bool padded);
ImU32 packed(ui_color color);

} // namespace backend

#endif
