// The widgets, on Dear ImGui.
#include "model/expression.h"
#include "ui_backend.h"

#include <imgui_internal.h>

#include <cmath>
#include <cstdio>
#include <cstring>
#include <string>

namespace {

using backend::noted;
using backend::packed;

constexpr ui_color lit_hovered = 0x4A6894FF;
constexpr float tooltip_delay = 0.45f;

struct {
    ImGuiID typed_in; // the field that holds an edit not yet handed over
    std::string typed_text;
    char number_text[32]; // as much as a drag makes room for
    std::string refusal;
    bool has_refusal;
} state; // NOLINT(cert-err58-cpp): a failure to allocate this early may as well end the program

ImVec2 low(ui_rect area) {
    return {area.x, area.y};
}

ImVec2 high(ui_rect area) {
    return {area.x + area.width, area.y + area.height};
}

std::string hidden(const char *id) {
    return std::string("##") + id;
}

// True once, when the field that was typed in is left by any way but Escape.
bool hands_over(ImGuiID field, bool edited) {
    state.typed_in = edited ? field : state.typed_in;
    if (state.typed_in != field || ImGui::GetActiveID() == field) {
        return false;
    }
    state.typed_in = 0;
    return !backend::is_escape_pressed();
}

// Takes over the text field that a drag became, since Dear ImGui's own reads a prefix and drops the rest.
void type_number(const char *label, ImGuiID self) {
    char text[sizeof state.number_text];
    std::memcpy(text, state.number_text, sizeof text);
    ImGui::InputText(label, text, sizeof text);
    if (std::strcmp(text, state.number_text) != 0) {
        std::memcpy(state.number_text, text, sizeof text);
        state.typed_text = noted(text);
        state.typed_in = self;
    }
}

bool take_typed_number(double *value, double min, double max, const char *unit) {
    double number = 0;
    const char *fault = expression_evaluate(state.typed_text.c_str(), *value, unit, &number);
    if (fault != nullptr) {
        state.refusal = "Cannot use \"" + state.typed_text + "\": " + fault;
        state.has_refusal = true;
        return false;
    }
    *value = ImClamp(number, min, max);
    return true;
}

} // namespace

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

void ui_begin_column(const char *id, float width, float height) {
    ImGui::BeginChild(id, {width, height});
}

void ui_begin_scroll(const char *id, float height, bool well) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, well ? packed(UI_WELL) : 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {UI_GAP, UI_GAP});
    backend::begin_child(id, height, well);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void ui_end_scroll(void) {
    ImGui::EndChild();
}

void ui_scroll_to(float y) {
    ImGui::SetScrollY(y);
}

void ui_scroll_here(void) {
    const ImGuiWindow *window = ImGui::GetCurrentWindow();
    const float y = ImGui::GetItemRectMin().y - window->Pos.y;
    if (y < 0 || y > window->Size.y * 0.65f) {
        ImGui::SetScrollHereY(0.2f);
    }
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

bool ui_begin_popup_beside(const char *id, ui_rect area) {
    const ImVec2 center = ImGui::GetMainViewport()->GetCenter();
    const bool leftwards = area.x > center.x;
    const bool upwards = area.y > center.y;
    ImGui::SetNextWindowPos({leftwards ? area.x : high(area).x, upwards ? high(area).y : area.y}, ImGuiCond_Always,
                            {leftwards ? 1.0f : 0.0f, upwards ? 1.0f : 0.0f});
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

bool ui_begin_menu(const char *label, bool enabled) {
    return ImGui::BeginMenu(label, enabled);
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
    ImGui::SetNextItemWidth(width);
    bool dragged = false;
    if (ImGui::TempInputIsActive(self)) {
        type_number(label.c_str(), self);
    } else {
        // A drag rounds to the digits shown.
        const bool dragging = ImGui::GetActiveID() == self && ImGui::IsMouseDragging(0, 2);
        const int decimals = ImClamp(static_cast<int>(std::ceil(-std::log10(step) - 0.01)), 0, 6);
        std::string format = dragging                   ? "%." + std::to_string(decimals) + "f"
                             : std::fabs(*value) < 9999 ? "%.4g"
                                                        : "%.0f";
        const std::string digits = format;
        format += std::strcmp(unit, "%") == 0 ? "%%" : std::strchr(unit, '%') == nullptr ? noted(unit) : "";
        double shown = *value;
        dragged = ImGui::DragScalar(label.c_str(), ImGuiDataType_Double, &shown, static_cast<float>(step), &min, &max,
                                    format.c_str(), ImGuiSliderFlags_AlwaysClamp) &&
                  !ImGui::TempInputIsActive(self);
        if (ImGui::TempInputIsActive(self)) {
            std::snprintf(state.number_text, sizeof state.number_text, digits.c_str(), *value);
        }
        *value = dragged ? shown : *value;
    }
    return hands_over(self, false) ? take_typed_number(value, min, max, unit) : dragged;
}

const char *ui_take_refusal(void) {
    const bool had_one = state.has_refusal;
    state.has_refusal = false;
    return had_one ? state.refusal.c_str() : nullptr;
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
    item.entered = item.released && backend::is_enter_pressed();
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

bool ui_is_hovering(ui_rect area) {
    return ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low(area), high(area));
}

void ui_show_resize_cursor(bool sideways) {
    ImGui::SetMouseCursor(sideways ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
}

void ui_draw_line(ui_point from, ui_point to, ui_color color, float thickness) {
    ImGui::GetWindowDrawList()->AddLine({from.x, from.y}, {to.x, to.y}, packed(color), thickness);
}

void ui_draw_path(const ui_point *points, int count, bool closed, ui_color color, float thickness) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++) {
        list->PathLineTo({points[i].x, points[i].y});
    }
    list->PathStroke(ImGui::GetColorU32(packed(color)), closed ? ImDrawFlags_Closed : 0, thickness);
}

void ui_draw_frame(ui_rect area, ui_color color, float rounding, float thickness) {
    ImGui::GetWindowDrawList()->AddRect(low(area), high(area), packed(color), rounding, 0, thickness);
}

void ui_fill(ui_rect area, ui_color color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(low(area), high(area), packed(color), rounding);
}

void ui_fill_convex(const ui_point *points, int count, ui_color color) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++) {
        list->PathLineTo({points[i].x, points[i].y});
    }
    list->PathFillConvex(ImGui::GetColorU32(packed(color)));
}

void ui_fill_ramp(ui_rect area, ui_color left, ui_color right) {
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(low(area), high(area), packed(left), packed(right),
                                                        packed(right), packed(left));
}

void ui_fill_disc(ui_point center, float radius, int sides, ui_color color) {
    ImGui::GetWindowDrawList()->AddCircleFilled({center.x, center.y}, radius, ImGui::GetColorU32(packed(color)),
                                                sides > 0 ? sides : 20);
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
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer in 1.86, and a number in 1.92
    auto name = (ImTextureID) static_cast<intptr_t>(texture);
    ImGui::GetWindowDrawList()->AddImage(name, low(area), high(area), {0, 1}, {1, 0});
}
