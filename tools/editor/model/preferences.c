#include "editor/model/preferences.h"

#include "cli/disk.h"
#include "cli/save.h"

#include <SDL.h>
#include <cjson/cJSON.h>

#include <string.h>

static const char *const panel_keys[PANEL_COUNT] = {"sidebar", "inspector", "timeline", "curve"};

// NULL if it is missing or damaged.
static cJSON *parse_file(const char *file) {
    char *text = *file ? SDL_LoadFile(file, NULL) : NULL;
    cJSON *root = cJSON_Parse(text);
    SDL_free(text);
    return root;
}

static void read_recent(preferences *self, const cJSON *root) {
    const cJSON *entry;
    self->recent_count = 0;
    cJSON_ArrayForEach(entry, cJSON_GetObjectItem(root, "recent")) {
        if (cJSON_IsString(entry) && self->recent_count < RECENT_FILES) {
            self->recent[self->recent_count++] = path_format("%s", entry->valuestring);
        }
    }
}

void preferences_read(preferences *self, const char *file) {
    self->file = path_format("%s", file);
    cJSON *root = parse_file(self->file.text);
    for (int i = 0; i < PANEL_COUNT; i++) {
        double size = cJSON_GetNumberValue(cJSON_GetObjectItem(root, panel_keys[i]));
        self->sizes[i] = size > 0 && size < 1e5 ? (float)size : 0;
    }
    read_recent(self, root);
    cJSON_Delete(root);
}

static void refresh_recent(preferences *self) {
    cJSON *root = parse_file(self->file.text);
    if (root) {
        read_recent(self, root);
    }
    cJSON_Delete(root);
}

// A failure costs only a convenience, so it interrupts nobody.
static void write_file(const preferences *self) {
    cJSON *root = cJSON_CreateObject();
    for (int i = 0; i < PANEL_COUNT; i++) {
        cJSON_AddNumberToObject(root, panel_keys[i], self->sizes[i]);
    }
    cJSON *recent = cJSON_AddArrayToObject(root, "recent");
    for (int i = 0; recent && i < self->recent_count; i++) {
        cJSON_AddItemToArray(recent, cJSON_CreateString(self->recent[i].text));
    }
    char *text = cJSON_Print(root);
    if (text && *self->file.text) {
        mote_output output = {.path = self->file.text, .bytes = text, .byte_count = strlen(text), .overwrite = true};
        mote_report ignored;
        cli_save(&output, 1, NULL, &ignored);
    }
    cJSON_free(text);
    cJSON_Delete(root);
}

void preferences_save_sizes(preferences *self) {
    refresh_recent(self);
    write_file(self);
}

void preferences_note_file(preferences *self, const char *file) {
    path whole = disk_absolute(file);
    refresh_recent(self);
    int place = 0;
    while (place < self->recent_count && place < RECENT_FILES - 1 &&
           strcmp(self->recent[place].text, whole.text) != 0) {
        place++;
    }
    self->recent_count += place == self->recent_count;
    memmove(&self->recent[1], &self->recent[0], (size_t)place * sizeof(path));
    self->recent[0] = whole;
    write_file(self);
}
