// Dear ImGui's context, fonts, input and rendering, over SDL and OpenGL.
#include "ui_backend.h"
#include "keyboard.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <imgui_internal.h>

// Debian keeps the backends in a folder.
#if __has_include(<imgui_impl_opengl3.h>)
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#endif

#include <cmath>
#include <cstring>
#include <deque>
#include <vector>

#if IMGUI_VERSION_NUM >= 18700 && IMGUI_VERSION_NUM < 19200
#error "The editor needs Dear ImGui 1.86, or 1.92 or later"
#endif

namespace {

constexpr float text_size = 16;
constexpr float builtin_text_size = 13;

struct painting {
    ui_rect area;
    ui_painter *paint;
    std::vector<unsigned char> data;
};

struct {
    SDL_Window *window;
    ui_fonts fonts;
    float scale, density;
    ImVec2 mouse;
    bool buttons[3];
    Uint16 modifiers;
    std::deque<painting> paintings;
    decltype(&glViewport) set_viewport, set_scissor;
} state; // NOLINT(cert-err58-cpp): a failure to allocate this early may as well end the program

void add_fonts(float magnification, const ImWchar *ranges) {
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    const float size = (state.fonts.text != nullptr ? text_size : builtin_text_size) * magnification;
    ImFontConfig config;
    config.SizePixels = size;
    if (state.fonts.text != nullptr) {
        atlas->AddFontFromFileTTF(state.fonts.text, size, nullptr, ranges);
    } else {
        atlas->AddFontDefault(&config);
    }
    config.MergeMode = true;
    for (const char *file : state.fonts.scripts) {
        if (file != nullptr) {
            atlas->AddFontFromFileTTF(file, size, &config, ranges);
        }
    }
}

#if IMGUI_VERSION_NUM >= 19200 // Input is a queue, and letters are drawn on demand at any density.

constexpr ImGuiCol nav_cursor_color = ImGuiCol_NavCursor;
constexpr ImGuiKey escape_key = ImGuiKey_Escape, enter_key = ImGuiKey_Enter, keypad_enter_key = ImGuiKey_KeypadEnter;

void start_version() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false; // ui_take_event does that job
    add_fonts(1, nullptr);
}

void note_letters(const char * /*text*/) {
}

// The backend knows neither our scale nor where a layout without Latin letters has its shortcuts.
void pass_event(SDL_Event event) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        event.key.keysym.sym = shortcut_keycode(event.key.keysym);
    }
    if (event.type != SDL_MOUSEMOTION) {
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
}

void prepare_frame(bool /*density_changed*/) {
    ImGui::GetIO().AddMousePosEvent(state.mouse.x, state.mouse.y);
}

#else // Input is sampled once a frame, and the font texture holds only the letters seen so far.

constexpr ImGuiCol nav_cursor_color = ImGuiCol_NavHighlight;
constexpr int escape_key = SDL_SCANCODE_ESCAPE, enter_key = SDL_SCANCODE_RETURN,
              keypad_enter_key = SDL_SCANCODE_KP_ENTER;

ImFontGlyphRangesBuilder letters; // NOLINT(cert-err58-cpp)
bool has_new_letters;

void start_version() {
    letters.AddRanges(ImGui::GetIO().Fonts->GetGlyphRangesDefault());
    letters.AddText("…");
}

void note_letters(const char *text) {
    while (*text != '\0') {
        unsigned letter = 0;
        text += ImMax(1, ImTextCharFromUtf8(&letter, text, nullptr));
        has_new_letters = has_new_letters || !letters.GetBit(letter);
        letters.SetBit(letter);
    }
}

void pass_event(SDL_Event event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
}

void build_font() {
    ImVector<ImWchar> ranges;
    letters.BuildRanges(&ranges);
    ImGui::GetIO().Fonts->Clear();
    add_fonts(state.density, ranges.Data);
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    ImGui::GetIO().FontGlobalScale = 1 / state.density;
    has_new_letters = false;
}

void prepare_frame(bool density_changed) {
    ImGuiIO &io = ImGui::GetIO();
    // The backend puts a text field's shortcuts where a US keyboard has them, whatever the layout.
    const std::pair<ImGuiKey, SDL_Keycode> keys[] = {{ImGuiKey_A, SDLK_a}, {ImGuiKey_C, SDLK_c}, {ImGuiKey_V, SDLK_v},
                                                     {ImGuiKey_X, SDLK_x}, {ImGuiKey_Y, SDLK_y}, {ImGuiKey_Z, SDLK_z}};
    for (const auto &[key, letter] : keys) {
        io.KeyMap[key] = shortcut_scancode(letter);
    }
    io.MousePos = state.mouse;
    std::memcpy(io.MouseDown, state.buttons, sizeof state.buttons);
    io.KeyCtrl = (state.modifiers & KMOD_CTRL) != 0;
    io.KeyShift = (state.modifiers & KMOD_SHIFT) != 0;
    io.KeyAlt = (state.modifiers & KMOD_ALT) != 0;
    if (has_new_letters || density_changed) {
        build_font();
    }
}

#endif

void set_theme() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, (UI_ROW - (state.fonts.text != nullptr ? text_size : 14)) / 2};
    style.ItemSpacing = {UI_GAP, UI_GAP};
    style.ItemInnerSpacing = {6, UI_GAP};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 11;
    style.WindowMinSize = {1, 1};
    style.DisabledAlpha = 0.35f;
    const auto paint = [&style](ui_color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(backend::packed(color));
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
    paint(0, {ImGuiCol_ScrollbarBg, nav_cursor_color});
    paint(0x000000A0, {ImGuiCol_ModalWindowDimBg});
}

void run_painting(const ImDrawList * /*list*/, const ImDrawCmd *command) {
    const auto *job = static_cast<const painting *>(command->UserCallbackData);
    const auto pixels = [](float points) { return static_cast<int>(std::lround(points * state.density)); };
    const float bottom = ImGui::GetIO().DisplaySize.y;
    const ImVec4 clip = command->ClipRect;
    state.set_viewport(pixels(job->area.x), pixels(bottom - job->area.y - job->area.height), pixels(job->area.width),
                       pixels(job->area.height));
    state.set_scissor(pixels(clip.x), pixels(bottom - clip.w), pixels(clip.z - clip.x), pixels(clip.w - clip.y));
    job->paint(job->data.data());
}

} // namespace

const char *backend::noted(const char *text) {
    note_letters(text);
    return text;
}

bool backend::is_escape_pressed() {
    return ImGui::IsKeyPressed(escape_key, false);
}

bool backend::is_enter_pressed() {
    return ImGui::IsKeyPressed(enter_key, false) || ImGui::IsKeyPressed(keypad_enter_key, false);
}

void backend::begin_child(const char *id, float height, bool padded) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::BeginChild(id, {0, height}, padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0);
#else
    ImGui::BeginChild(id, {0, height}, false, padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0);
#endif
}

ImU32 backend::packed(ui_color color) {
    return IM_COL32(color >> 24, (color >> 16) & 255, (color >> 8) & 255, color & 255);
}

bool ui_start(SDL_Window *window, void *context, float scale, const ui_fonts *fonts) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.KeyRepeatDelay = 0.4f;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;
    state.window = window;
    state.fonts = *fonts;
    state.scale = scale;
    state.set_viewport = reinterpret_cast<decltype(&glViewport)>(SDL_GL_GetProcAddress("glViewport"));
    state.set_scissor = reinterpret_cast<decltype(&glScissor)>(SDL_GL_GetProcAddress("glScissor"));
    state.mouse = {-FLT_MAX, -FLT_MAX};
    start_version();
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
    pass_event(*event);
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
    // Time spent idle, or in slow frames while input waits for a dialog, must not count as a key held down.
    io.DeltaTime = ImMin(io.DeltaTime, 0.05f);
    const bool density_changed = density != state.density;
    state.density = density;
    prepare_frame(density_changed);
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

ui_mouse ui_get_mouse(void) {
    const ImGuiIO &io = ImGui::GetIO();
    return {{io.MousePos.x, io.MousePos.y},
            {io.MouseDelta.x, io.MouseDelta.y},
            io.MouseWheel,
            io.MouseDown[0],
            ImGui::IsMouseDragging(0, 3),
            io.KeyShift,
            io.KeyAlt,
            (state.modifiers & (KMOD_CTRL | KMOD_GUI)) != 0};
}

void ui_draw_with_gl(ui_rect area, ui_painter *paint, const void *data, size_t size) {
    const auto *bytes = static_cast<const unsigned char *>(data);
    state.paintings.push_back({area, paint, {bytes, bytes + size}});
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRect({area.x, area.y}, {area.x + area.width, area.y + area.height}, true);
    list->AddCallback(run_painting, &state.paintings.back());
    list->PopClipRect();
    list->AddCallback(ImDrawCallback_ResetRenderState, nullptr); // NOLINT(performance-no-int-to-ptr)
}
