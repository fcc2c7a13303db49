// The only file that knows Dear ImGui.
#include "ui.h"
#include "keyboard.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <cmath>
#include <cstring>
#include <deque>
#include <string>
#include <vector>

namespace {

constexpr ui_color lit_hovered = 0x4A6894FF;
constexpr float font_size = 16;
constexpr float tooltip_delay = 0.45f;

struct painting {
    ui_rect area;
    ui_painter *paint;
    std::vector<unsigned char> data;
};

struct {
    SDL_Window *window;
    ui_fonts fonts;
    float scale, density;
    ImFontGlyphRangesBuilder letters; // the font texture holds only those seen so far
    bool has_new_letters;
    ImVec2 mouse;
    bool buttons[3];
    Uint16 modifiers;
    std::deque<painting> paintings;
    decltype(&glViewport) set_viewport, set_scissor;
    ImGuiID typed_in; // the field that holds an edit not yet handed over
    double typed_number;
    std::string typed_text;
} state; // NOLINT(cert-err58-cpp): a failure to allocate this early may as well end the program

ImU32 packed(ui_color c) {
    return IM_COL32(c >> 24, (c >> 16) & 255, (c >> 8) & 255, c & 255);
}

ImVec4 unpacked(ui_color color) {
    return ImGui::ColorConvertU32ToFloat4(packed(color));
}

ImVec2 low(ui_rect area) {
    return {area.x, area.y};
}

ImVec2 high(ui_rect area) {
    return {area.x + area.width, area.y + area.height};
}

std::string hidden(const char *id) {
    return std::string("##") + id;
}

const char *noted(const char *text) {
    for (const char *at = text; *at != '\0';) {
        unsigned letter = 0;
        at += ImMax(1, ImTextCharFromUtf8(&letter, at, nullptr));
        if (!state.letters.GetBit(letter)) {
            state.letters.SetBit(letter);
            state.has_new_letters = true;
        }
    }
    return text;
}

void build_font() {
    ImVector<ImWchar> ranges;
    state.letters.BuildRanges(&ranges);
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    atlas->Clear();
    ImFontConfig config;
    config.SizePixels = 13 * state.density;
    if (state.fonts.text != nullptr) {
        atlas->AddFontFromFileTTF(state.fonts.text, font_size * state.density, nullptr, ranges.Data);
    } else {
        atlas->AddFontDefault(&config);
    }
    config.MergeMode = true;
    if (state.fonts.icons != nullptr) {
        static const ImWchar icon_range[] = {0xF000, 0xF2FF, 0};
        atlas->AddFontFromFileTTF(state.fonts.icons, 13 * state.density, &config, icon_range);
    }
    for (const char *file : state.fonts.scripts) {
        if (file != nullptr) {
            atlas->AddFontFromFileTTF(file, font_size * state.density, &config, ranges.Data);
        }
    }
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    ImGui::GetIO().FontGlobalScale = 1 / state.density;
    state.has_new_letters = false;
}

void set_theme() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, (UI_ROW - (state.fonts.text != nullptr ? font_size : 14)) / 2};
    style.ItemSpacing = {UI_GAP, UI_GAP};
    style.ItemInnerSpacing = {6, UI_GAP};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 11;
    style.WindowMinSize = {1, 1};
    style.DisabledAlpha = 0.35f;
    const auto paint = [&style](ui_color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = unpacked(color);
        }
    };
    paint(UI_TEXT, {ImGuiCol_Text});
    paint(UI_DIM, {ImGuiCol_TextDisabled});
    paint(UI_PANEL, {ImGuiCol_WindowBg});
    paint(0x2A2D34FF, {ImGuiCol_PopupBg});
    paint(UI_WELL, {ImGuiCol_FrameBg, ImGuiCol_MenuBarBg});
    paint(UI_RAISED, {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(UI_LINE, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint(UI_LINE, {ImGuiCol_ScrollbarGrab});
    paint(UI_SELECTED, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    paint(UI_ACCENT, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
    paint(0x000000A0, {ImGuiCol_ModalWindowDimBg});
}

// True once, when the field that was typed in is left by any way but Escape.
bool hands_over(ImGuiID field, bool edited) {
    state.typed_in = edited ? field : state.typed_in;
    if (state.typed_in != field || ImGui::GetActiveID() == field) {
        return false;
    }
    state.typed_in = 0;
    return !ImGui::IsKeyPressed(SDL_SCANCODE_ESCAPE, false);
}

// The backend puts a text field's shortcuts where a US keyboard has them, whatever the layout.
void map_editing_keys() {
    const std::pair<ImGuiKey, SDL_Keycode> letters[] = {{ImGuiKey_A, SDLK_a}, {ImGuiKey_C, SDLK_c},
                                                        {ImGuiKey_V, SDLK_v}, {ImGuiKey_X, SDLK_x},
                                                        {ImGuiKey_Y, SDLK_y}, {ImGuiKey_Z, SDLK_z}};
    for (const auto &[key, letter] : letters) {
        ImGui::GetIO().KeyMap[key] = shortcut_scancode(letter);
    }
}

void run_painting(const ImDrawList * /*list*/, const ImDrawCmd *command) {
    const auto *job = static_cast<const painting *>(command->UserCallbackData);
    const auto pixels = [](float points) { return static_cast<int>(std::lround(points * state.density)); };
    const float bottom = ImGui::GetIO().DisplaySize.y;
    const ImVec4 clip = command->ClipRect;
    state.set_viewport(pixels(job->area.x), pixels(bottom - high(job->area).y), pixels(job->area.width),
                       pixels(job->area.height));
    state.set_scissor(pixels(clip.x), pixels(bottom - clip.w), pixels(clip.z - clip.x), pixels(clip.w - clip.y));
    job->paint(job->data.data());
}

} // namespace

bool ui_start(SDL_Window *window, void *context, float scale, const ui_fonts *fonts) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;
    state.window = window;
    state.fonts = *fonts;
    state.scale = scale;
    state.set_viewport = reinterpret_cast<decltype(&glViewport)>(SDL_GL_GetProcAddress("glViewport"));
    state.set_scissor = reinterpret_cast<decltype(&glScissor)>(SDL_GL_GetProcAddress("glScissor"));
    state.mouse = {-FLT_MAX, -FLT_MAX};
    state.letters.AddRanges(io.Fonts->GetGlyphRangesDefault());
    state.letters.AddText("…");
    set_theme();
    return ImGui_ImplSDL2_InitForOpenGL(window, context) && ImGui_ImplOpenGL3_Init("#version 150");
}

void ui_stop(void) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

// The backend samples the mouse and modifiers once a frame, and so loses what happens within a slow one.
bool ui_take_event(const SDL_Event *event) {
    ImGui_ImplSDL2_ProcessEvent(event);
    switch (event->type) {
    case SDL_MOUSEMOTION:
        state.mouse = {static_cast<float>(event->motion.x) / state.scale,
                       static_cast<float>(event->motion.y) / state.scale};
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
        const int button = event->button.button;
        state.buttons[button == SDL_BUTTON_LEFT ? 0 : button == SDL_BUTTON_RIGHT ? 1 : 2] = event->button.state != 0;
        return true;
    }
    case SDL_KEYDOWN:
    case SDL_KEYUP: {
        const SDL_Keysym key = event->key.keysym;
        state.modifiers = key.mod;
        return key.sym < ' ' || key.sym > '~' || (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
    }
    default:
        return event->type == SDL_TEXTINPUT; // or a Ctrl that follows within the frame would cancel it
    }
}

ui_rect ui_begin_frame(void) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // For a minimised window the backend gives a size of 0, and leaves the last frame's density in its place.
    int width = 0, height = 0, pixel_width = 0;
    SDL_GetWindowSize(state.window, &width, &height);
    SDL_GL_GetDrawableSize(state.window, &pixel_width, nullptr);
    const float pixels = width > 0 && pixel_width > 0 ? static_cast<float>(pixel_width) / static_cast<float>(width) : 1;
    const float density = pixels * state.scale;
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(width) / state.scale, static_cast<float>(height) / state.scale};
    io.DisplayFramebufferScale = {density, density};
    map_editing_keys();
    io.MousePos = state.mouse;
    std::memcpy(io.MouseDown, state.buttons, sizeof state.buttons);
    io.KeyCtrl = (state.modifiers & KMOD_CTRL) != 0;
    io.KeyShift = (state.modifiers & KMOD_SHIFT) != 0;
    io.KeyAlt = (state.modifiers & KMOD_ALT) != 0;
    // Time spent idle must not count as a key held down.
    io.DeltaTime = ImMin(io.DeltaTime, 0.1f);
    if (state.has_new_letters || density != state.density) {
        state.density = density;
        build_font();
    }
    state.paintings.clear();
    ImGui::NewFrame();
    return {0, 0, io.DisplaySize.x, io.DisplaySize.y};
}

void ui_end_frame(void) {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

float ui_density(void) {
    return state.density;
}

bool ui_is_typing(void) {
    return GImGui->ActiveId != 0 && GImGui->InputTextState.ID == GImGui->ActiveId;
}

void ui_finish_typing(void) {
    if (ui_is_typing()) {
        ImGui::ClearActiveID();
    }
}

bool ui_is_busy(void) {
    return ImGui::IsAnyItemActive();
}

bool ui_has_popup(void) {
    return !GImGui->OpenPopupStack.empty();
}

void ui_begin_panel(const char *id, ui_rect area, ui_panel_kind kind) {
    const bool bare = kind == UI_BARE;
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                             ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing;
    if (bare) {
        flags |= ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus;
    }
    ImGui::SetNextWindowPos(low(area));
    ImGui::SetNextWindowSize({area.width, area.height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, bare ? ImVec2(0, 0) : ImGui::GetStyle().WindowPadding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, kind == UI_FLOATING ? 6 : 0);
    ImGui::Begin(id, nullptr, flags);
    ImGui::PopStyleVar(2);
}

void ui_end_panel(void) {
    ImGui::End();
}

void ui_begin_scroll(const char *id, float height, bool well) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, well ? packed(UI_WELL) : 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {UI_GAP, UI_GAP});
    ImGui::BeginChild(id, {0, height}, false, well ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void ui_end_scroll(void) {
    ImGui::EndChild();
}

bool ui_begin_dialog(const char *id, float width, float height) {
    if (!ImGui::IsPopupOpen(id)) {
        ImGui::OpenPopup(id);
    }
    // One that fits its contents hangs from its top, which then stays put as they change.
    const ImVec2 center = ImGui::GetMainViewport()->GetCenter();
    ImGui::SetNextWindowPos({center.x, height > 0 ? center.y : center.y * 0.35f}, ImGuiCond_Always,
                            {0.5f, height > 0 ? 0.5f : 0});
    ImGui::SetNextWindowSize({width, height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {18, 14});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    const bool open = ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    return open;
}

void ui_close_dialogs(void) {
    if (ui_has_popup()) {
        ImGui::ClosePopupToLevel(0, true);
    }
}

void ui_open_popup(const char *id) {
    ImGui::OpenPopup(id);
}

bool ui_begin_popup(const char *id) {
    return ImGui::BeginPopup(id);
}

void ui_end_popup(void) {
    ImGui::EndPopup();
}

bool ui_begin_menu_bar(void) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {12, 7});
    if (ImGui::BeginMainMenuBar()) {
        return true;
    }
    ImGui::PopStyleVar();
    return false;
}

void ui_end_menu_bar(void) {
    ImGui::EndMainMenuBar();
    ImGui::PopStyleVar();
}

bool ui_begin_menu(const char *label) {
    return ImGui::BeginMenu(label);
}

void ui_end_menu(void) {
    ImGui::EndMenu();
}

bool ui_menu_item(const char *label, const char *keys, bool checked, bool enabled) {
    return ImGui::MenuItem(noted(label), keys, checked, enabled);
}

bool ui_begin_combo(const char *id, const char *shown, float width) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImVec2 tip = {at.x + width - 11, at.y + UI_ROW / 2 + 2};
    ImGui::SetNextItemWidth(width);
    const bool open =
        ImGui::BeginCombo(hidden(id).c_str(), "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    const ImVec4 clip = {at.x, at.y, at.x + width - 18, at.y + UI_ROW};
    list->AddText(nullptr, 0, {at.x + 6, at.y + ImGui::GetStyle().FramePadding.y}, ImGui::GetColorU32(ImGuiCol_Text),
                  noted(shown), nullptr, 0, &clip);
    list->AddTriangleFilled({tip.x - 4, tip.y - 4}, {tip.x + 4, tip.y - 4}, tip, packed(UI_DIM));
    return open;
}

void ui_end_combo(void) {
    ImGui::EndCombo();
}

bool ui_section(const char *label, bool open_at_first) {
    ImGui::PushStyleColor(ImGuiCol_Header, packed(UI_RAISED));
    const bool open = ImGui::CollapsingHeader(label, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    return open;
}

void ui_push_id(int id) {
    ImGui::PushID(id);
}

void ui_pop_id(void) {
    ImGui::PopID();
}

void ui_begin_disabled(bool disabled) {
    ImGui::BeginDisabled(disabled);
}

void ui_end_disabled(void) {
    ImGui::EndDisabled();
}

void ui_same_line(void) {
    ImGui::SameLine();
}

void ui_separator(void) {
    ImGui::Separator();
}

void ui_space(float width, float height) {
    ImGui::Dummy({width, height});
}

ui_rect ui_room(void) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    return {at.x, at.y, room.x, room.y};
}

void ui_move_to(float x, float y) {
    ImGui::SetCursorScreenPos({x, y});
}

float ui_text_width(const char *text) {
    return ImGui::CalcTextSize(noted(text)).x;
}

float ui_paragraph_height(const char *text, float width) {
    return ImGui::CalcTextSize(noted(text), nullptr, false, width).y;
}

bool ui_is_visible(ui_rect area) {
    return ImGui::IsRectVisible(low(area), high(area));
}

void ui_text(const char *text, ui_color color) {
    ImGui::AlignTextToFramePadding();
    ui_paragraph(text, color, FLT_MAX / 2);
}

void ui_paragraph(const char *text, ui_color color, float width) {
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextUnformatted(noted(text));
    ImGui::PopStyleColor();
    ImGui::PopTextWrapPos();
}

bool ui_button(const char *label, float width, bool lit) {
    ImGui::PushStyleColor(ImGuiCol_Button, packed(lit ? UI_SELECTED : UI_RAISED));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(lit ? lit_hovered : UI_LINE));
    const bool pressed = ImGui::Button(noted(label), {width, UI_ROW});
    ImGui::PopStyleColor(2);
    return pressed;
}

bool ui_icon_button(const char *glyph, const char *plain, bool lit) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool pressed = ui_button(state.fonts.icons != nullptr ? glyph : plain, UI_ROW + 2, lit);
    ImGui::PopStyleVar();
    return pressed;
}

bool ui_selectable(const char *text, bool selected, float width) {
    const ui_rect at = ui_room();
    ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset = 0;
    width = width > 0 ? width : ImMax(at.width, ImMin(ui_text_width(text) + 12, 400.0f));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, packed(selected ? lit_hovered : UI_LINE));
    const bool pressed =
        ImGui::Selectable("##row", selected, ImGuiSelectableFlags_NoPadWithHalfSpacing, {width, UI_ROW});
    ImGui::PopStyleColor();
    ui_draw_text({at.x + 6, at.y, width - 8, UI_ROW}, text, UI_TEXT);
    return pressed;
}

bool ui_checkbox(const char *label, bool *value) {
    return ImGui::Checkbox(*label != '\0' ? label : "##switch", value);
}

bool ui_number(const char *id, double *value, double step, double min, double max, const char *unit, float width) {
    const std::string label = hidden(id);
    const ImGuiID self = ImGui::GetID(label.c_str());
    const bool typing = ImGui::TempInputIsActive(self);
    const bool dragging = !typing && ImGui::GetActiveID() == self && ImGui::IsMouseDragging(0, 2);
    for (ImWchar &letter : ImGui::GetIO().InputQueueCharacters) {
        letter = typing && letter == ',' ? '.' : letter; // a decimal comma would be dropped, making 1,5 fifteen
    }
    // A drag rounds to the digits shown.
    const int decimals = ImClamp(static_cast<int>(std::ceil(-std::log10(step) - 0.01)), 0, 6);
    std::string format = dragging ? "%." + std::to_string(decimals) + "f" : std::fabs(*value) < 9999 ? "%.4g" : "%.0f";
    format += std::strchr(unit, '%') == nullptr ? noted(unit) : "";
    ImGui::SetNextItemWidth(width);
    double shown = state.typed_in == self ? state.typed_number : *value;
    const bool edited = ImGui::DragScalar(label.c_str(), ImGuiDataType_Double, &shown, static_cast<float>(step), &min,
                                          &max, format.c_str(), ImGuiSliderFlags_AlwaysClamp);
    state.typed_number = edited && typing ? shown : state.typed_number;
    if (hands_over(self, edited && typing) || (edited && !typing)) {
        *value = shown;
        return true;
    }
    return false;
}

bool ui_input(const char *id, char *text, size_t capacity, const char *hint, float width) {
    ImGui::SetNextItemWidth(width);
    const bool changed =
        ImGui::InputTextWithHint(hidden(id).c_str(), hint, text, capacity, ImGuiInputTextFlags_AutoSelectAll);
    noted(text);
    return changed;
}

const char *ui_text_field(const char *id, const char *text, const char *hint, float width) {
    const ImGuiID self = ImGui::GetID(hidden(id).c_str());
    std::string shown = state.typed_in == self ? state.typed_text : text;
    shown.resize(std::strlen(text) + 1024);
    const bool edited = ui_input(id, shown.data(), shown.size(), hint, width);
    if (edited) {
        state.typed_text.assign(shown, 0, shown.find('\0'));
    }
    return hands_over(self, edited) ? state.typed_text.c_str() : nullptr;
}

bool ui_swatch(const char *id, float rgba[4], bool has_alpha, float width) {
    const ImGuiColorEditFlags flags =
        has_alpha ? ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf : ImGuiColorEditFlags_NoAlpha;
    if (ImGui::ColorButton(id, {rgba[0], rgba[1], rgba[2], rgba[3]}, flags | ImGuiColorEditFlags_NoTooltip,
                           {width, UI_ROW})) {
        ImGui::OpenPopup(id);
    }
    bool changed = false;
    if (ImGui::BeginPopup(id)) {
        ImGui::SetNextItemWidth(230);
        changed = ImGui::ColorPicker4("##picker", rgba,
                                      flags | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayRGB |
                                          ImGuiColorEditFlags_DisplayHex);
        ImGui::EndPopup();
    }
    return changed;
}

void ui_progress(float fraction) {
    ImGui::ProgressBar(fraction, {-1, 8}, "");
}

void ui_focus_next(void) {
    ImGui::SetKeyboardFocusHere();
}

ui_rect ui_surface(const char *id, float width, float height) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton(id, {ImMax(width, 1.0f), ImMax(height, 1.0f)}, ImGuiButtonFlags_MouseButtonMask_);
    return {at.x, at.y, width, height};
}

ui_item ui_last(void) {
    const ImVec2 at = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    ui_item item = {};
    item.area = {at.x, at.y, size.x, size.y};
    item.hovered = ImGui::IsItemHovered();
    item.active = ImGui::IsItemActive();
    item.activated = ImGui::IsItemActivated();
    item.pressed = ImGui::IsItemClicked(ImGuiMouseButton_Left);
    item.released = ImGui::IsItemDeactivated();
    item.double_clicked = item.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    item.right_clicked = item.hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
    item.entered = item.released && (ImGui::IsKeyPressed(SDL_SCANCODE_RETURN, false) ||
                                     ImGui::IsKeyPressed(SDL_SCANCODE_KP_ENTER, false));
    return item;
}

void ui_tooltip(const char *title, const char *detail) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive() || GImGui->HoveredIdNotActiveTimer < tooltip_delay) {
        return;
    }
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(320);
    ImGui::TextUnformatted(noted(title));
    if (detail != nullptr) {
        ImGui::TextDisabled("%s", noted(detail));
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

ui_mouse ui_get_mouse(void) {
    const ImGuiIO &io = ImGui::GetIO();
    return {{io.MousePos.x, io.MousePos.y},
            {io.MouseDelta.x, io.MouseDelta.y},
            io.MouseWheel,
            io.MouseDown[0],
            ImGui::IsMouseDragging(0, 3),
            io.KeyShift};
}

void ui_draw_line(ui_point from, ui_point to, ui_color color, float thickness) {
    ImGui::GetWindowDrawList()->AddLine({from.x, from.y}, {to.x, to.y}, packed(color), thickness);
}

void ui_draw_path(const ui_point *points, int count, bool closed, ui_color color, float thickness) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++) {
        list->PathLineTo({points[i].x, points[i].y});
    }
    list->PathStroke(packed(color), closed ? ImDrawFlags_Closed : 0, thickness);
}

void ui_draw_frame(ui_rect area, ui_color color, float rounding, float thickness) {
    ImGui::GetWindowDrawList()->AddRect(low(area), high(area), packed(color), rounding, 0, thickness);
}

void ui_fill(ui_rect area, ui_color color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(low(area), high(area), packed(color), rounding);
}

void ui_fill_ramp(ui_rect area, ui_color left, ui_color right) {
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(low(area), high(area), packed(left), packed(right),
                                                        packed(right), packed(left));
}

void ui_fill_disc(ui_point center, float radius, int sides, ui_color color) {
    ImGui::GetWindowDrawList()->AddCircleFilled({center.x, center.y}, radius, packed(color), sides > 0 ? sides : 20);
}

void ui_draw_text(ui_rect area, const char *text, ui_color color) {
    const char *end = text + std::strcspn(noted(text), "\r\n");
    const ImVec2 at = {area.x, std::round(area.y + (area.height - ImGui::GetFontSize()) / 2)};
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    if (ImGui::CalcTextSize(text, end).x <= area.width) {
        ImGui::RenderText(at, text, end, false);
    } else {
        const float room = ImMax(area.width - ImGui::CalcTextSize("...").x, 1.0f);
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), room, 0, text, end, &end);
        ImGui::RenderText(at, (std::string(text, end) + "...").c_str(), nullptr, false);
    }
    ImGui::PopStyleColor();
}

void ui_draw_texture(ui_rect area, unsigned texture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the GL backend names a texture
    auto *name = reinterpret_cast<ImTextureID>(static_cast<intptr_t>(texture));
    ImGui::GetWindowDrawList()->AddImage(name, low(area), high(area), {0, 1}, {1, 0});
}

void ui_draw_with_gl(ui_rect area, ui_painter *paint, const void *data, size_t size) {
    const auto *bytes = static_cast<const unsigned char *>(data);
    state.paintings.push_back({area, paint, {bytes, bytes + size}});
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRect(low(area), high(area), true);
    list->AddCallback(run_painting, &state.paintings.back());
    list->PopClipRect();
    list->AddCallback(ImDrawCallback_ResetRenderState, nullptr); // NOLINT(performance-no-int-to-ptr)
}
