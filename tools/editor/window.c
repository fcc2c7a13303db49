#include "editor/window.h"

#include "cli/headless.h"
#include "cli/output.h"
#include "editor/actions.h"
#include "editor/keyboard.h"

#include <SDL.h>

#include <math.h>

#define LINGER_SECONDS 0.8 // of drawing after input, for tooltips to appear
#define IDLE_MILLISECONDS 150
#define SETTLING_FRAMES 4 // that a dialog or a field takes to appear and get the keyboard

typedef struct window {
    editor *app;
    SDL_Window *handle;
    SDL_GLContext context;
    double frame_seconds; // the least that a frame takes
    double awake_until;
    int settling;      // frames for which input waits
    const action *due; // runs after the frame, once a field being typed in has handed over its value
    char **dropped;
    int dropped_count;
} window;

static const char *first_present(const char *const *files) {
    while (*files && !disk_stamp(*files)) {
        files++;
    }
    return *files;
}

#define FIRST_PRESENT(...) first_present((const char *const[]){__VA_ARGS__, NULL})

static ui_fonts find_fonts(void) {
    const char *dejavu =
        FIRST_PRESENT("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                      "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf");
    return (ui_fonts){
        .text = FIRST_PRESENT("/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf",
                              "/usr/share/fonts/google-roboto/Roboto-Regular.ttf",
                              "/usr/share/fonts/TTF/Roboto-Regular.ttf", "/System/Library/Fonts/Supplemental/Arial.ttf",
                              "C:/Windows/Fonts/segoeui.ttf", dejavu),
        .scripts = {dejavu,
                    FIRST_PRESENT("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
                                  "/System/Library/Fonts/Supplemental/Arial Unicode.ttf", "C:/Windows/Fonts/msyh.ttc")},
    };
}

// Other systems count a window in points already; X11 counts pixels.
static double screen_scale(SDL_Rect screen) {
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0) {
        return 1;
    }
    float dots_per_inch = 0;
    SDL_GetDisplayDPI(0, NULL, &dots_per_inch, NULL);
    // Virtual machines and projectors do not say how large they are.
    double wanted = dots_per_inch > 0 ? dots_per_inch / 96 : screen.h / 1080.0;
    return fmax(floor(4 * fmin(wanted, fmin(screen.w / 1280.0, screen.h / 680.0))) / 4, 1);
}

static bool has_display(void) {
    // With no display SDL falls back, without a word, on a driver that shows nothing.
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    return driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

static bool open_window(window *self, const window_options *options, mote_report *report) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!has_display()) {
        return cli_fail(report, MOTE_ERROR_RENDERER,
                        "mote: there is no display to open a window on; `mote render` draws a picture without one");
    }
    SDL_Rect screen = {0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &screen);
    double scale = options->scale > 0 ? options->scale : screen_scale(screen);
    int width = (int)(options->width > 0 ? options->width * scale : fmin(1440 * scale, screen.w));
    int height = (int)(options->height > 0 ? options->height * scale : fmin(860 * scale, screen.h));
    request_gl_core();
    self->handle = SDL_CreateWindow("mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                    SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    self->context = self->handle ? SDL_GL_CreateContext(self->handle) : NULL;
    ui_fonts fonts = options->builtin_font ? (ui_fonts){0} : find_fonts();
    if (!self->context || !ui_start(self->handle, self->context, (float)scale, &fonts)) {
        return cli_fail(report, MOTE_ERROR_RENDERER, "mote: cannot open an OpenGL 3.3 window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(self->handle, (int)fmin(1100 * scale, width), (int)fmin(600 * scale, height));
    SDL_GL_SetSwapInterval(1);
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(0, &mode);
    double fps = 1 / self->app->playback.step;
    self->frame_seconds = 1 / (fps < 59.5 ? fps : fmax(fps, mode.refresh_rate));
    return true;
}

static void take_key(window *self, SDL_Keysym key) {
    editor *app = self->app;
    bool command = key.mod & (KMOD_CTRL | KMOD_GUI);
    if (app->wanted != DIALOG_NONE || ui_has_popup()) {
        if (key.sym == SDLK_ESCAPE) {
            editor_close_dialog(app);
            ui_close_dialogs();
        }
        app->confirmed = key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER;
        return;
    }
    const action *chosen = action_for_key(SDL_GetKeyName(shortcut_keycode(key)), command, key.mod & KMOD_SHIFT);
    // A field keeps its letters and its own undo, and a drag is not cut in two.
    if (chosen && (ui_is_typing() ? command && !action_yields_to_fields(chosen) : !(command && ui_is_busy()))) {
        ui_finish_typing();
        self->due = chosen;
    }
}

static void take_drop(window *self, char *file) {
    char **files = SDL_realloc((void *)self->dropped, ((size_t)self->dropped_count + 1) * sizeof *files);
    if (files) {
        self->dropped = files;
        self->dropped[self->dropped_count++] = file;
    } else {
        SDL_free(file);
    }
}

static void forget_drop(window *self) {
    while (self->dropped_count > 0) {
        SDL_free(self->dropped[--self->dropped_count]);
    }
}

// The end of a drag needs a frame to itself, before the button lifts.
static bool is_release_next(void) {
    SDL_Event next;
    return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_MOUSEMOTION, SDL_MOUSEBUTTONUP) == 1 &&
           next.type == SDL_MOUSEBUTTONUP;
}

static void take_events(window *self) {
    SDL_Event event;
    while (!self->due && self->settling == 0 && SDL_PollEvent(&event)) {
        self->awake_until = self->app->now + LINGER_SECONDS;
        if (event.type == SDL_QUIT) {
            self->due = action_for_key("Q", true, false);
            ui_finish_typing();
        } else if (event.type == SDL_KEYDOWN) {
            take_key(self, event.key.keysym);
        } else if (event.type == SDL_DROPFILE) {
            take_drop(self, event.drop.file);
        } else if (event.type == SDL_DROPTEXT) {
            SDL_free(event.drop.file);
        } else if (event.type == SDL_DROPCOMPLETE && self->dropped_count > 0) {
            qsort((void *)self->dropped, (size_t)self->dropped_count, sizeof *self->dropped, compare_names);
            editor_drop(self->app, (const char *const *)self->dropped, self->dropped_count);
            forget_drop(self);
        }
        // Tab, for one, would also move the focus.
        bool is_shortcut = event.type == SDL_KEYDOWN && self->due;
        if ((!is_shortcut && ui_take_event(&event)) || (event.type == SDL_MOUSEMOTION && is_release_next())) {
            break;
        }
    }
}

static void show_title(const window *self) {
    path title = path_format("%s%s - mote", editor_title(self->app), document_is_dirty(&self->app->work) ? " *" : "");
    if (strcmp(title.text, SDL_GetWindowTitle(self->handle)) != 0) {
        SDL_SetWindowTitle(self->handle, title.text);
    }
}

static void run_frame(window *self, double seconds) {
    editor *app = self->app;
    bool was_renaming = app->renaming >= 0;
    editor_frame(app, seconds);
    SDL_GL_SwapWindow(self->handle);
    if (self->due) {
        self->due->run(app);
        self->due = NULL;
        editor_end_step(app);
    }
    bool is_appearing = app->wanted != app->shown || (app->renaming >= 0 && !app->rename_began && !was_renaming);
    self->settling = is_appearing ? SETTLING_FRAMES : SDL_max(self->settling - 1, 0);
    show_title(self);
}

static void run_loop(window *self, double quit_after) {
    editor *app = self->app;
    double began = painter_clock();
    double last = 0;
    while (!app->done && (quit_after < 0 || app->now < quit_after)) {
        app->now = painter_clock() - began;
        double seconds = fmin(app->now - last, 0.25);
        last = app->now;
        take_events(self);
        if (editor_poll(app)) {
            self->awake_until = app->now + LINGER_SECONDS;
        }
        bool is_seen = !(SDL_GetWindowFlags(self->handle) & SDL_WINDOW_MINIMIZED);
        if (self->due || self->settling > 0 || app->output.job || app->now < self->awake_until ||
            (is_seen && editor_is_moving(app))) {
            run_frame(self, seconds);
            // Where the driver does not wait for the screen, nothing else would.
            double spare = self->frame_seconds - (painter_clock() - began - app->now);
            if (spare > 0.002 && !app->output.job) {
                SDL_Delay((Uint32)(spare * 1000));
            }
        } else {
            SDL_WaitEventTimeout(NULL, IDLE_MILLISECONDS);
        }
    }
}

static path settings_folder(void) {
    char *found = SDL_GetPrefPath(NULL, "mote");
    path folder = path_format("%s", found ? found : "");
    mote_report report;
    bool is_usable = found && disk_make_folder(path_join(folder.text, RECOVERY_FOLDER).text, &report);
    SDL_free(found);
    if (!is_usable) {
        cli_message("mote: warning: there is no folder to keep unsaved work in; check HOME or XDG_DATA_HOME");
    }
    return is_usable ? folder : (path){""};
}

bool window_run(editor *app, const window_options *options, mote_report *report) {
    window self = {.app = app, .settling = SETTLING_FRAMES};
    bool ran = open_window(&self, options, report);
    if (ran) {
        ran = editor_start(app, SDL_GL_GetProcAddress, settings_folder().text, report);
        if (ran) {
            run_loop(&self, options->quit_after);
        }
        editor_stop(app);
        ui_stop();
    }
    forget_drop(&self);
    SDL_free((void *)self.dropped);
    SDL_GL_DeleteContext(self.context);
    SDL_DestroyWindow(self.handle);
    SDL_Quit();
    return ran;
}
