// Apple's binary plist: objects that refer to one another by number, a table of where each starts, and a trailer.
#include "base/limits.h"
#include "base/memory.h"
#include "formats/document/syntax.h"
#include "formats/image/image.h"

#include <string.h>

enum {
    HEADER_BYTES = 8,
    TRAILER_BYTES = 32,
    // What the tree may come to with each shared text counted wherever it is used, since readers pay for every use.
    MOST_TEXT_BYTES = 2 * MOTE_MAX_FILE_BYTES,
};

typedef enum object_type {
    TYPE_SIMPLE = 0x0,
    TYPE_INTEGER = 0x1,
    TYPE_REAL = 0x2,
    TYPE_DATA = 0x4,
    TYPE_ASCII = 0x5,
    TYPE_UTF16 = 0x6,
    TYPE_ARRAY = 0xA,
    TYPE_DICT = 0xD,
} object_type;

typedef struct reader {
    mote_document *document;
    const uint8_t *bytes;
    size_t table; // where the objects end
    size_t offset_bytes, reference_bytes;
    uint64_t object_count;
    uint64_t text_bytes;
    uint64_t ancestors[MOTE_MAX_NESTING + 1];
} reader;

typedef struct object {
    object_type type;
    unsigned detail; // the marker's low four bits
    size_t count;    // of bytes, characters, items or pairs
    const uint8_t *body;
} object;

static bool damaged(const reader *plist) {
    return mote_document_fail(plist->document, NULL, MOTE_ERROR_INVALID,
                              "the binary plist is damaged or cut short; export it again");
}

static uint64_t big_endian(const uint8_t *bytes, size_t count) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

// Bytes for each of an object's counted things, or 0 if it has none.
static size_t item_bytes(const reader *plist, object_type type) {
    switch (type) {
    case TYPE_DATA:
    case TYPE_ASCII:
        return 1;
    case TYPE_UTF16:
        return 2;
    case TYPE_ARRAY:
        return plist->reference_bytes;
    case TYPE_DICT:
        return 2 * plist->reference_bytes;
    default:
        return 0;
    }
}

// False unless the whole object lies within the file.
static bool locate(const reader *plist, uint64_t number, object *found) {
    if (number >= plist->object_count) {
        return false;
    }
    uint64_t at = big_endian(plist->bytes + plist->table + number * plist->offset_bytes, plist->offset_bytes);
    if (at < HEADER_BYTES || at >= plist->table) {
        return false;
    }
    found->type = (object_type)(plist->bytes[at] >> 4);
    found->detail = plist->bytes[at++] & 0xF;
    size_t unit = item_bytes(plist, found->type);
    uint64_t count = unit > 0 ? found->detail : 0;
    if (found->type == TYPE_INTEGER || found->type == TYPE_REAL) {
        unit = 1;
        count = 1U << found->detail;
    } else if (count == 0xF) {
        size_t length = (size_t)1 << (plist->bytes[at++] & 3); // the trailer leaves room to read this much
        count = big_endian(plist->bytes + at, length);
        at += length;
    }
    if (at > plist->table || (unit > 0 && count > (plist->table - at) / unit)) {
        return false;
    }
    found->count = (size_t)count;
    found->body = plist->bytes + at;
    return true;
}

static double read_number(const object *item) {
    uint64_t bits = big_endian(item->body, item->count);
    if (item->type == TYPE_INTEGER) {
        return item->count == 8 ? (double)(int64_t)bits : (double)bits;
    }
    if (item->count == 4) {
        uint32_t short_bits = (uint32_t)bits;
        float value;
        memcpy(&value, &short_bits, sizeof value);
        return value;
    }
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void utf16_to_utf8(const uint8_t *from, size_t count, char *to) {
    static const unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    for (size_t i = 0; i < count; i++) {
        uint64_t code = big_endian(from + 2 * i, 2);
        uint64_t next = i + 1 < count ? big_endian(from + 2 * i + 2, 2) : 0;
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            i++;
        }
        int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        *to++ = (char)(leads[more] | code >> 6 * more);
        while (more-- > 0) {
            *to++ = (char)(0x80 | (code >> 6 * more & 0x3F));
        }
    }
}

static bool is_text(const object *item) {
    return item->type == TYPE_DATA || item->type == TYPE_ASCII || item->type == TYPE_UTF16;
}

static const char *read_text(reader *plist, const object *item) {
    mote_document *document = plist->document;
    plist->text_bytes += item->type == TYPE_UTF16 ? item->count * 3 : item->count;
    if (plist->text_bytes > MOST_TEXT_BYTES) {
        mote_document_fail(document, NULL, MOTE_ERROR_LIMIT,
                           "the binary plist expands past the limit of 128 MiB of text");
        return NULL;
    }
    char *text;
    if (item->type == TYPE_ASCII) {
        text = mote_arena_copy(&document->arena, item->body, item->count);
    } else if (item->type == TYPE_UTF16) {
        text = mote_arena_allocate(&document->arena, item->count + 1, 3);
        if (text) {
            utf16_to_utf8(item->body, item->count, text);
        }
    } else {
        char *base64 = mote_base64_encode(item->body, item->count, &document->arena.allocator);
        text = base64 ? mote_arena_text(&document->arena, base64) : NULL;
        mote_free(&document->arena.allocator, base64);
    }
    if (!text) {
        mote_fail_memory(document->report);
    }
    return text;
}

static uint64_t reference(const reader *plist, const object *container, size_t index) {
    return big_endian(container->body + index * plist->reference_bytes, plist->reference_bytes);
}

static const char *read_key(reader *plist, const object *container, size_t index) {
    if (container->type == TYPE_ARRAY) {
        return "";
    }
    object key;
    if (!locate(plist, reference(plist, container, index), &key) || !is_text(&key)) {
        damaged(plist);
        return NULL;
    }
    return read_text(plist, &key);
}

static bool read_object(reader *plist, mote_branch *parent, const char *key, uint64_t number, int depth);

static bool read_items(reader *plist, mote_node *node, const object *container, uint64_t number, int depth) {
    for (int i = 1; i < depth; i++) {
        if (plist->ancestors[i] == number) {
            return mote_document_fail(plist->document, NULL, MOTE_ERROR_INVALID,
                                      "the binary plist has a cycle: a value contains itself; export it again");
        }
    }
    plist->ancestors[depth] = number;
    node->kind = container->type == TYPE_DICT ? MOTE_NODE_OBJECT : MOTE_NODE_ARRAY;
    size_t first_value = container->type == TYPE_DICT ? container->count : 0;
    mote_branch branch = {.node = node};
    for (size_t i = 0; i < container->count; i++) {
        const char *key = read_key(plist, container, i);
        if (!key || !read_object(plist, &branch, key, reference(plist, container, first_value + i), depth)) {
            return false;
        }
    }
    return true;
}

// Dates, sets and the like become null.
static bool read_object(reader *plist, mote_branch *parent, const char *key, uint64_t number, int depth) {
    object item;
    if (!locate(plist, number, &item) || (item.type == TYPE_INTEGER && item.count > 16) ||
        (item.type == TYPE_REAL && item.count != 4 && item.count != 8)) {
        return damaged(plist);
    }
    bool opens = item.type == TYPE_ARRAY || item.type == TYPE_DICT;
    mote_node *node = mote_document_add(plist->document, parent, key, depth + opens, 0);
    if (!node) {
        return false;
    }
    if (opens) {
        return read_items(plist, node, &item, number, depth + 1);
    }
    if (is_text(&item)) {
        node->kind = MOTE_NODE_TEXT;
        node->text = read_text(plist, &item);
    } else if (item.type == TYPE_INTEGER || item.type == TYPE_REAL) {
        node->kind = MOTE_NODE_NUMBER;
        node->number = read_number(&item);
    } else if (item.type == TYPE_SIMPLE && (item.detail == 8 || item.detail == 9)) {
        node->kind = MOTE_NODE_BOOL;
        node->number = item.detail - 8;
    }
    return node->text != NULL;
}

bool mote_parse_binary_plist(mote_document *document, const uint8_t *bytes, size_t size) {
    reader plist = {.document = document, .bytes = bytes};
    if (size < HEADER_BYTES + TRAILER_BYTES) {
        return damaged(&plist);
    }
    if (bytes[6] != '0') {
        return mote_document_fail(document, NULL, MOTE_ERROR_UNSUPPORTED,
                                  "this version of binary plist is not read; convert it to XML");
    }
    size_t end = size - TRAILER_BYTES;
    const uint8_t *trailer = bytes + end;
    plist.offset_bytes = trailer[6];
    plist.reference_bytes = trailer[7];
    plist.object_count = big_endian(trailer + 8, 8);
    uint64_t table = big_endian(trailer + 24, 8);
    if (plist.offset_bytes - 1 >= 8 || plist.reference_bytes - 1 >= 8 || table > end ||
        plist.object_count > (end - table) / plist.offset_bytes) {
        return damaged(&plist);
    }
    plist.table = (size_t)table;
    return read_object(&plist, NULL, "", big_endian(trailer + 16, 8), 0);
}
