#ifndef _WIN32
#define _XOPEN_SOURCE 700
#endif

#include "formats/file/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_dot_or_dots(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <wchar.h>
#include <windows.h>

enum {
    PREFIX_ROOM = 8, // for \\?\UNC
    // CreateDirectory takes no more without the prefix, and the rest little more.
    LONGEST_PLAIN_PATH = MAX_PATH - 13,
};

typedef struct wide_path {
    wchar_t text[PREFIX_ROOM + MOTE_MAX_PATH_BYTES];
} wide_path;

// Text that is not UTF-8 becomes an empty path, which nothing opens. A long path becomes \\?\C:\... or \\?\UNC\...,
// which work whether or not the program and the system have opted in to long paths.
static const wchar_t *widen(wide_path *wide, const char *text) {
    wchar_t given[MOTE_MAX_PATH_BYTES], *full = wide->text + PREFIX_ROOM;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, given, MOTE_MAX_PATH_BYTES)) {
        return L"";
    }
    DWORD length = GetFullPathNameW(given, MOTE_MAX_PATH_BYTES, full, NULL);
    if (length == 0 || length >= MOTE_MAX_PATH_BYTES) {
        return L"";
    }
    bool is_share = full[0] == L'\\';
    if (length <= LONGEST_PLAIN_PATH || (is_share && (full[2] == L'?' || full[2] == L'.'))) {
        return full;
    }
    const wchar_t *prefix = is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    return wmemcpy(full + is_share - wcslen(prefix), prefix, wcslen(prefix));
}

static bool narrow(mote_path *path, const wchar_t *wide) {
    mote_path raw;
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, raw.text, MOTE_MAX_PATH_BYTES, NULL, NULL) &&
           mote_path_set(path, raw.text);
}

// A FILETIME counts tenths of a microsecond from 1601.
static int64_t unix_time_of(FILETIME time) {
    return (int64_t)(((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 10000000) - 11644473600;
}

// Not _wstat64, which takes a long path's prefix for a wildcard.
mote_file_stamp mote_platform_stamp(const char *path) {
    wide_path wide;
    WIN32_FILE_ATTRIBUTE_DATA about;
    if (!GetFileAttributesExW(widen(&wide, path), GetFileExInfoStandard, &about)) {
        return (mote_file_stamp){0};
    }
    return (mote_file_stamp){(uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow, 0,
                             unix_time_of(about.ftLastWriteTime), unix_time_of(about.ftCreationTime), true};
}

// A handle for asking about a file or a folder.
static HANDLE open_handle(const char *path) {
    wide_path wide;
    return CreateFileW(widen(&wide, path[0] ? path : "."), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

mote_file_status mote_platform_status(const char *path) {
    HANDLE file = open_handle(path);
    BY_HANDLE_FILE_INFORMATION about;
    mote_file_status status = {.exists = file != INVALID_HANDLE_VALUE};
    if (status.exists && GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about)) {
        status.is_folder = (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        status.is_regular = !status.is_folder;
        status.volume = about.dwVolumeSerialNumber;
        status.identity = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow;
        status.size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
    }
    if (status.exists) {
        CloseHandle(file);
    }
    return status;
}

FILE *mote_platform_open(const char *path, uint64_t *size) {
    wide_path wide;
    struct _stat64 status;
    FILE *file = _wfopen(widen(&wide, path), L"rbN");
    if (!file) {
        return NULL;
    }
    if (_fstat64(_fileno(file), &status) != 0 || (status.st_mode & _S_IFMT) != _S_IFREG) {
        fclose(file);
        errno = EISDIR;
        return NULL;
    }
    *size = (uint64_t)status.st_size;
    return file;
}

void mote_platform_list(const char *folder, mote_entry_visitor *visit, void *context) {
    mote_path path;
    wide_path wide;
    WIN32_FIND_DATAW entry;
    if (!mote_path_set(&path, folder) || !mote_path_append(&path, "*")) {
        return;
    }
    HANDLE search = FindFirstFileW(widen(&wide, path.text), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        DWORD kind = entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
        if (narrow(&path, entry.cFileName) && path.text[0] && !is_dot_or_dots(path.text)) {
            visit(context, path.text, kind == FILE_ATTRIBUTE_DIRECTORY);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

bool mote_platform_current_folder(mote_path *path) {
    wide_path wide;
    DWORD length = GetCurrentDirectoryW(MOTE_MAX_PATH_BYTES, wide.text);
    return length > 0 && length < MOTE_MAX_PATH_BYTES && narrow(path, wide.text);
}

bool mote_platform_real_path(mote_path *path, const char *text) {
    wide_path wide;
    HANDLE file = open_handle(text);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, MOTE_MAX_PATH_BYTES, 0);
    CloseHandle(file);
    if (length < 4 || length >= MOTE_MAX_PATH_BYTES) {
        return false;
    }
    // The answer starts \\?\C: for a drive, and \\?\UNC\server for a share.
    bool share = wcsncmp(wide.text + 4, L"UNC\\", 4) == 0;
    if (share) {
        wide.text[6] = L'\\';
    }
    return narrow(path, wide.text + (share ? 6 : 4));
}

FILE *mote_platform_create(const char *path, const char *target) {
    wide_path wide;
    (void)target;
    int descriptor =
        _wopen(widen(&wide, path), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (descriptor >= 0 && !file) {
        _close(descriptor);
    }
    return file;
}

FILE *mote_platform_open_for_writing(const char *path) {
    wide_path wide;
    return _wfopen(widen(&wide, path), L"wbN");
}

bool mote_platform_sync(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool mote_platform_replace(const char *from, const char *to) {
    wide_path wide_from;
    wide_path wide_to;
    if (!MoveFileExW(widen(&wide_from, from), widen(&wide_to, to),
                     MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        errno = EACCES;
        return false;
    }
    return true;
}

void mote_platform_remove(const char *path) {
    wide_path wide;
    if (!DeleteFileW(widen(&wide, path))) {
        RemoveDirectoryW(widen(&wide, path));
    }
}

void mote_platform_make_folder(const char *path) {
    wide_path wide;
    CreateDirectoryW(widen(&wide, path), NULL);
}

static SRWLOCK lock = SRWLOCK_INIT;

void mote_platform_lock(void) {
    AcquireSRWLockExclusive(&lock);
}

void mote_platform_unlock(void) {
    ReleaseSRWLockExclusive(&lock);
}

#else

#include <dirent.h>
#include <pthread.h>
#include <unistd.h>

static FILE *stream_of(int descriptor, const char *mode) {
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (descriptor >= 0 && !file) {
        close(descriptor);
    }
    return file;
}

mote_file_stamp mote_platform_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (mote_file_stamp){0};
    }
    return (mote_file_stamp){(uint64_t)status.st_size, status.st_ino, status.st_mtime, status.st_ctime, true};
}

mote_file_status mote_platform_status(const char *path) {
    struct stat status;
    bool is_link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    if (stat(path, &status) != 0) {
        return (mote_file_status){.is_link = is_link};
    }
    return (mote_file_status){.exists = true,
                              .is_regular = S_ISREG(status.st_mode),
                              .is_folder = S_ISDIR(status.st_mode),
                              .is_link = is_link,
                              .volume = (uint64_t)status.st_dev,
                              .identity = (uint64_t)status.st_ino,
                              .size = (uint64_t)status.st_size};
}

FILE *mote_platform_open(const char *path, uint64_t *size) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        errno = EISDIR;
        return NULL;
    }
    *size = (uint64_t)status.st_size;
    return stream_of(open(path, O_RDONLY | O_CLOEXEC), "rb");
}

void mote_platform_list(const char *folder, mote_entry_visitor *visit, void *context) {
    DIR *listing = opendir(folder[0] ? folder : ".");
    if (!listing) {
        return;
    }
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        struct stat status;
        if (!is_dot_or_dots(entry->d_name) &&
            fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
            visit(context, entry->d_name, S_ISDIR(status.st_mode));
        }
    }
    closedir(listing);
}

bool mote_platform_current_folder(mote_path *path) {
    return getcwd(path->text, sizeof path->text) != NULL;
}

bool mote_platform_real_path(mote_path *path, const char *text) {
    char *real = realpath(text[0] ? text : ".", NULL);
    bool found = real && mote_path_set(path, real);
    free(real);
    return found;
}

FILE *mote_platform_create(const char *path, const char *target) {
    struct stat status;
    bool replaces = stat(target, &status) == 0;
    // A rename would go ahead whatever the old file was, and whoever was allowed to write to it.
    if (replaces && (!S_ISREG(status.st_mode) || access(target, W_OK) != 0)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EACCES;
        return NULL;
    }
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 && replaces) {
        fchmod(descriptor, status.st_mode & 0777);
    }
    return stream_of(descriptor, "wb");
}

FILE *mote_platform_open_for_writing(const char *path) {
    return stream_of(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), "wb");
}

bool mote_platform_sync(FILE *file) {
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

bool mote_platform_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void mote_platform_remove(const char *path) {
    remove(path);
}

void mote_platform_make_folder(const char *path) {
    mkdir(path, 0777);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void mote_platform_lock(void) {
    pthread_mutex_lock(&lock);
}

void mote_platform_unlock(void) {
    pthread_mutex_unlock(&lock);
}

#endif
