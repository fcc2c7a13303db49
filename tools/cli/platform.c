#ifndef _WIN32
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#endif

#include "cli/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <SDL.h>
#include <direct.h>
#include <io.h>
#include <share.h>
#include <shellapi.h>

enum {
    WIDE_LENGTH = sizeof(path)
};

typedef struct wide_path {
    wchar_t text[WIDE_LENGTH];
} wide_path;

// Text that is not UTF-8 becomes an empty path, which nothing opens.
static const wchar_t *widen(wide_path *wide, const char *text) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide->text, WIDE_LENGTH) ? wide->text : L"";
}

static path narrow(const wchar_t *wide) {
    path result;
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, result.text, sizeof result.text, NULL, NULL) ? result : (path){""};
}

static uint64_t from_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

// main's own are in the system's code page, which loses letters. These last as long as the process.
static char **read_arguments(void) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **arguments = wide ? calloc(1, ((size_t)count + 1) * sizeof(char *) + (size_t)count * sizeof(path)) : NULL;
    for (int i = 0; arguments && i < count; i++) {
        path *text = (path *)(arguments + count + 1) + i;
        *text = narrow(wide[i]);
        arguments[i] = text->text;
    }
    LocalFree(wide);
    return arguments;
}

static UINT console_page;

// The console outlives the process.
static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(console_page);
}

char **platform_start(char **arguments) {
    (void)arguments;
    // SDL's own main would make this a program with no console.
    SDL_SetMainReady();
    _setmode(_fileno(stdout), _O_BINARY);
    console_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
    return read_arguments();
}

bool platform_stderr_is_terminal(void) {
    return _isatty(_fileno(stderr));
}

path platform_home(void) {
    const wchar_t *home = _wgetenv(L"USERPROFILE");
    return narrow(home ? home : L"");
}

// With no access asked for, it stands in no other program's way.
static HANDLE open_to_inspect(const char *file) {
    wide_path wide;
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE handle = CreateFileW(widen(&wide, file), 0, sharing, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = ENOENT;
        return NULL;
    }
    return handle;
}

bool platform_stat(const char *file, file_info *info) {
    HANDLE handle = open_to_inspect(file);
    if (!handle) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION status = {0};
    bool is_known = GetFileInformationByHandle(handle, &status);
    CloseHandle(handle);
    *info = (file_info){
        .volume = status.dwVolumeSerialNumber,
        .identity = from_halves(status.nFileIndexHigh, status.nFileIndexLow),
        .size = from_halves(status.nFileSizeHigh, status.nFileSizeLow),
        .modified = from_halves(status.ftLastWriteTime.dwHighDateTime, status.ftLastWriteTime.dwLowDateTime),
        .is_folder = status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY,
    };
    return is_known;
}

bool platform_real_path(const char *file, path *real) {
    HANDLE handle = open_to_inspect(file);
    if (!handle) {
        return false;
    }
    wide_path wide;
    DWORD length = GetFinalPathNameByHandleW(handle, wide.text, WIDE_LENGTH, 0);
    CloseHandle(handle);
    if (length < 4 || length >= WIDE_LENGTH) {
        return false;
    }
    // The answer starts \\?\C: for a drive, and \\?\UNC\server for a share.
    bool is_share = wcsncmp(wide.text + 4, L"UNC\\", 4) == 0;
    *real = is_share ? path_format("/%s", narrow(wide.text + 7).text) : narrow(wide.text + 4);
    for (char *letter = real->text; *letter; letter++) {
        *letter = *letter == '\\' ? '/' : *letter;
    }
    return *real->text != '\0';
}

void platform_list(const char *folder, mote_entry_visitor *visit, void *context) {
    wide_path wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(widen(&wide, *folder ? path_join(folder, "*").text : ""), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        if (entry.cFileName[0] != L'.' && !(entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN)) {
            visit(context, narrow(entry.cFileName).text, entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

bool platform_make_folder(const char *folder) {
    wide_path wide;
    return _wmkdir(widen(&wide, folder)) == 0;
}

void platform_remove(const char *file) {
    wide_path wide;
    _wremove(widen(&wide, file));
}

int platform_lock(const char *file) {
    wide_path wide;
    return _wsopen(widen(&wide, file), _O_RDWR | _O_CREAT | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
}

void platform_unlock(int lock) {
    if (lock >= 0) {
        _close(lock);
    }
}

#else

#include <dirent.h>
#include <sys/file.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

char **platform_start(char **arguments) {
    return arguments;
}

bool platform_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

path platform_home(void) {
    const char *home = getenv("HOME");
    return path_format("%s", home ? home : "");
}

bool platform_stat(const char *file, file_info *info) {
    struct stat status;
    if (stat(file, &status) != 0) {
        return false;
    }
    *info = (file_info){
        .volume = (uint64_t)status.st_dev,
        .identity = (uint64_t)status.st_ino,
        .size = (uint64_t)status.st_size,
        .modified = (uint64_t)status.st_mtim.tv_sec * 1000000000U + (uint64_t)status.st_mtim.tv_nsec,
        .is_folder = S_ISDIR(status.st_mode),
    };
    return true;
}

bool platform_real_path(const char *file, path *real) {
    return realpath(file, real->text) != NULL;
}

void platform_list(const char *folder, mote_entry_visitor *visit, void *context) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        file_info info;
        if (entry->d_name[0] != '.') {
            visit(context, entry->d_name,
                  platform_stat(path_format("%s/%s", folder, entry->d_name).text, &info) && info.is_folder);
        }
    }
    closedir(entries);
}

bool platform_make_folder(const char *folder) {
    return mkdir(folder, 0777) == 0;
}

void platform_remove(const char *file) {
    remove(file);
}

int platform_lock(const char *file) {
    int lock = open(file, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return -1;
    }
    return lock;
}

void platform_unlock(int lock) {
    if (lock >= 0) {
        close(lock);
    }
}

#endif
