// The two calls of cJSON that formats/document makes, over src/codecs/json.ts.
#include <cjson/cJSON.h>
#include <stdlib.h>

// Returns the root, and the offset at which it stopped; or NULL, and the offset of the fault.
cJSON *js_parse_json(const char *text, size_t length, size_t *stop);

// Takes over the key and the text. `previous` is the parent's last child, if it has one.
cJSON *web_add_json(cJSON *parent, cJSON *previous, int type, char *key, char *text, double number) {
    cJSON *item = malloc(sizeof *item);
    if (!item) {
        free(key);
        free(text);
        return NULL;
    }
    *item = (cJSON){.type = type, .string = key, .valuestring = text, .valuedouble = number};
    if (parent) {
        *(previous ? &previous->next : &parent->child) = item;
    }
    return item;
}

cJSON *cJSON_ParseWithLengthOpts(const char *value, size_t buffer_length, const char **return_parse_end,
                                 cJSON_bool require_null_terminated) {
    (void)require_null_terminated;
    size_t stop = 0;
    cJSON *root = js_parse_json(value, buffer_length, &stop);
    *return_parse_end = value + stop;
    return root;
}

void cJSON_Delete(cJSON *item) {
    while (item) {
        cJSON *next = item->next;
        cJSON_Delete(item->child);
        free(item->string);
        free(item->valuestring);
        free(item);
        item = next;
    }
}
