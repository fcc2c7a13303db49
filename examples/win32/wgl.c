// An effect from a bundle in a Win32 window, with WGL. It follows the mouse, and a click plays it again.
// It needs mote.c and mote.h from `make amalgamation`, and stb_image.h.
//
//     gcc -O2 wgl.c mote.c -municode -lopengl32 -lgdi32 -o wgl.exe
//     wgl.exe fx.mote portal [OUT.ppm]
//
// With OUT.ppm, it saves the picture of the first second's end and quits.
#define _CRT_SECURE_NO_WARNINGS
#include "mote.h"

#include <windows.h>

#include <GL/gl.h>
#include <stdio.h>
#include <windowsx.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

enum {
    WIDTH = 640,
    HEIGHT = 480,
    // From WGL_ARB_create_context.
    CONTEXT_MAJOR_VERSION = 0x2091,
    CONTEXT_MINOR_VERSION = 0x2092,
};

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

// wglGetProcAddress knows only what came after OpenGL 1.1. For the rest, some drivers give small numbers and not NULL.
static void *find_gl_function(const char *name) {
    INT_PTR found = (INT_PTR)wglGetProcAddress(name);
    if (found >= -1 && found <= 3) {
        found = (INT_PTR)GetProcAddress(GetModuleHandleW(L"opengl32"), name);
    }
    return (void *)found; // NOLINT(performance-no-int-to-ptr)
}

static LRESULT CALLBACK handle_message(HWND window, UINT message, WPARAM w, LPARAM l) {
    if (message == WM_CLOSE) {
        PostQuitMessage(0);
        return 0;
    }
    return DefWindowProcW(window, message, w, l);
}

static HWND open_window(void) {
    const DWORD style = WS_CAPTION | WS_SYSMENU | WS_VISIBLE;
    RECT frame = {0, 0, WIDTH, HEIGHT};
    AdjustWindowRect(&frame, style, FALSE);
    RegisterClassW(&(WNDCLASSW){.style = CS_OWNDC,
                                .lpfnWndProc = handle_message,
                                .hCursor = LoadCursor(NULL, IDC_ARROW),
                                .lpszClassName = L"mote"});
    return CreateWindowW(L"mote", L"mote", style, CW_USEDEFAULT, CW_USEDEFAULT, frame.right - frame.left,
                         frame.bottom - frame.top, NULL, NULL, NULL, NULL);
}

// A 3.3 context can be asked for only from within an older one.
static bool start_gl(HDC device) {
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                          .cColorBits = 32};
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    HGLRC old = wglCreateContext(device);
    wglMakeCurrent(device, old);
    typedef HGLRC WINAPI create_function(HDC device, HGLRC shared, const int *attributes);
    create_function *create = (create_function *)(void (*)(void))wglGetProcAddress("wglCreateContextAttribsARB");
    const int attributes[] = {CONTEXT_MAJOR_VERSION, 3, CONTEXT_MINOR_VERSION, 3, 0};
    HGLRC context = create ? create(device, NULL, attributes) : NULL;
    return context && wglMakeCurrent(device, context) && wglDeleteContext(old);
}

static mote_bundle *open_bundle(const wchar_t *path, mote_report *report) {
    HANDLE file = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    HANDLE mapping = file == INVALID_HANDLE_VALUE ? NULL : CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    const void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    mote_bundle_options options = {.size = sizeof options, .decode = stbi_load_from_memory, .free_pixels = free};
    mote_bundle *bundle = bytes ? mote_bundle_open(bytes, GetFileSize(file, NULL), &options, report) : NULL;
    UnmapViewOfFile(bytes);
    CloseHandle(mapping);
    CloseHandle(file);
    return bundle;
}

static void draw(mote_gl *gl, mote_world *world) {
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    mote_gl_draw(gl, world, NULL);
}

static bool save_picture(const wchar_t *path) {
    static unsigned char rows[HEIGHT][WIDTH][3];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE *file = _wfopen(path, L"wb");
    if (!file) {
        return false;
    }
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = HEIGHT - 1; y >= 0; y--) {
        fwrite(rows[y], sizeof rows[y], 1, file);
    }
    return fclose(file) == 0;
}

static void run(HDC device, mote_gl *gl, mote_world *world, mote_id id) {
    LARGE_INTEGER frequency, before, now;
    QueryPerformanceFrequency(&frequency);
    for (QueryPerformanceCounter(&before);; before = now) {
        for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE); DispatchMessageW(&message)) {
            if (message.message == WM_QUIT) {
                return;
            }
            if (message.message == WM_MOUSEMOVE) {
                mote_move(world, id, (float)GET_X_LPARAM(message.lParam) - WIDTH / 2.0f,
                          HEIGHT / 2.0f - (float)GET_Y_LPARAM(message.lParam));
            } else if (message.message == WM_LBUTTONDOWN) {
                mote_restart(world, id);
            }
        }
        QueryPerformanceCounter(&now);
        mote_world_update(world, (double)(now.QuadPart - before.QuadPart) / (double)frequency.QuadPart);
        draw(gl, world);
        SwapBuffers(device);
    }
}

int wmain(int argc, wchar_t **argv) {
    char name[256];
    if (argc < 3 || !WideCharToMultiByte(CP_UTF8, 0, argv[2], -1, name, sizeof name, NULL, NULL)) {
        return fail("usage: wgl BUNDLE EFFECT [OUT.ppm]");
    }
    HDC device = GetDC(open_window());
    if (!start_gl(device)) {
        return fail("there is no OpenGL 3.3");
    }
    mote_report report = {.error = "the bundle cannot be read"};
    mote_bundle *bundle = open_bundle(argv[1], &report);
    mote_effect *effect = bundle ? mote_bundle_find(bundle, name, &report) : NULL;
    mote_gl *gl = effect ? mote_gl_create(find_gl_function, NULL, &report) : NULL;
    mote_world *world = mote_world_create(NULL);
    if (!gl || !world) {
        return fail(world ? report.error : "out of memory");
    }
    mote_play_options play = {.size = sizeof play, .has_seed = true, .seed = 0, .keep = true};
    mote_id id = mote_play_with(world, effect, &play);

    bool ok = true;
    if (argc > 3) {
        mote_world_update(world, 1);
        draw(gl, world);
        ok = save_picture(argv[3]);
    } else {
        run(device, gl, world, id);
    }
    mote_gl_destroy(gl);
    mote_world_destroy(world);
    mote_bundle_close(bundle);
    return ok ? 0 : fail("the picture cannot be saved");
}
