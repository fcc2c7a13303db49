#include "base/limits.h"
#include "formats/document/syntax.h"
#include "formats/document/text.h"
#include "formats/document/typography.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

mote_encoding mote_encoding_of(const uint8_t *bytes, size_t size) {
    bool big_endian = size >= 2 && bytes[0] == 0xFE && bytes[1] == 0xFF;
    if (big_endian || (size >= 2 && bytes[0] == 0xFF && bytes[1] == 0xFE)) {
        return (mote_encoding){2, 2, big_endian};
    }
    if (size >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
        return (mote_encoding){0, 2, bytes[0] == 0};
    }
    return (mote_encoding){mote_bom_length(bytes, size), 1, false};
}

unsigned mote_unit_at(const uint8_t *bytes, size_t size, mote_encoding encoding, size_t offset) {
    if (offset + encoding.step > size) {
        return 0;
    }
    const uint8_t *at = bytes + offset;
    return encoding.step == 1 ? at[0] : (unsigned)(at[encoding.big_endian] | at[!encoding.big_endian] << 8);
}

// Typographic spaces count, so that the reader of the syntax gets to name them.
static size_t space_length(const uint8_t *bytes, size_t size, mote_encoding encoding, size_t offset) {
    if (mote_is_blank((int)mote_unit_at(bytes, size, encoding, offset))) {
        return encoding.step;
    }
    if (encoding.step != 1 || offset >= size) {
        return 0;
    }
    mote_lookalike found = mote_lookalike_at(bytes + offset, size - offset);
    return found.is_space ? (size_t)found.length : 0;
}

mote_syntax mote_syntax_of(const void *bytes, size_t size) {
    if (size >= 6 && memcmp(bytes, "bplist", 6) == 0) {
        return MOTE_SYNTAX_PLIST;
    }
    mote_encoding encoding = mote_encoding_of(bytes, size);
    size_t offset = encoding.start;
    for (size_t length = 1; length > 0; offset += length) {
        length = space_length(bytes, size, encoding, offset);
    }
    unsigned first = mote_unit_at(bytes, size, encoding, offset);
    if (first == '<') {
        return MOTE_SYNTAX_XML;
    }
    // JSON has no comments, but its reader is the one to say so.
    unsigned second = mote_unit_at(bytes, size, encoding, offset + encoding.step);
    bool comment = first == '/' && (second == '/' || second == '*');
    return first == '{' || first == '[' || comment ? MOTE_SYNTAX_JSON : MOTE_SYNTAX_OTHER;
}

bool mote_document_parse(mote_document *document, const void *bytes, size_t size, const char *name,
                         const mote_allocator *allocator, mote_report *report) {
    *document = (mote_document){
        .syntax = mote_syntax_of(bytes, size), .name = name, .report = report, .arena = {.allocator = *allocator}};
    bool parsed = false;
    if (size > MOTE_MAX_FILE_BYTES) {
        mote_document_fail(document, NULL, MOTE_ERROR_LIMIT, "the file is past the limit of 64 MiB");
    } else if (document->syntax == MOTE_SYNTAX_JSON) {
        parsed = mote_parse_json(document, bytes, size);
    } else if (document->syntax == MOTE_SYNTAX_XML) {
        parsed = mote_parse_xml(document, bytes, size);
    } else if (document->syntax == MOTE_SYNTAX_PLIST) {
        parsed = mote_parse_binary_plist(document, bytes, size);
    } else {
        mote_document_fail(document, NULL, MOTE_ERROR_INVALID, "%s",
                           size == 0 ? "the file is empty; save it again" : "this is not JSON, XML or a plist");
    }
    if (!parsed) {
        mote_document_free(document);
    }
    return parsed;
}

void mote_document_free(mote_document *document) {
    mote_arena_free(&document->arena);
    document->root = NULL;
}

bool mote_document_check_size(const mote_document *document, int depth, int node_count, int line) {
    const mote_node where = {.line = line};
    if (depth > MOTE_MAX_NESTING) {
        return mote_document_fail(document, &where, MOTE_ERROR_LIMIT, "nesting is past the limit of %d levels",
                                  MOTE_MAX_NESTING);
    }
    return node_count <= MOTE_MAX_NODES ||
           mote_document_fail(document, &where, MOTE_ERROR_LIMIT, "the file is past the limit of %d values; split it",
                              MOTE_MAX_NODES);
}

mote_node *mote_document_add(mote_document *document, mote_branch *parent, const char *key, int depth, int line) {
    if (!mote_document_check_size(document, depth, ++document->node_count, line)) {
        return NULL;
    }
    mote_node *node = mote_arena_allocate(&document->arena, 1, sizeof *node);
    if (!node) {
        mote_fail_memory(document->report);
        return NULL;
    }
    *node = (mote_node){.key = key, .text = "", .line = line};
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->node->first) = node;
        parent->last = node;
        parent->node->count++;
    } else {
        document->root = node;
    }
    return node;
}

const char *mote_document_keep(mote_document *document, const char *text, size_t length) {
    const char *copy = length == 0 ? "" : mote_arena_copy(&document->arena, text, length);
    if (!copy) {
        mote_fail_memory(document->report);
    }
    return copy;
}

typedef struct message {
    char line[16];
    char text[1200]; // more than a report holds, which cuts between characters
} message;

static void compose(message *result, const mote_node *node, const char *format, va_list arguments) {
    result->line[0] = '\0';
    if (node && node->line > 0) {
        snprintf(result->line, sizeof result->line, ":%d", node->line);
    }
    vsnprintf(result->text, sizeof result->text, format, arguments);
}

bool mote_document_fail(const mote_document *document, const mote_node *node, mote_status status, const char *format,
                        ...) {
    message said;
    va_list arguments;
    va_start(arguments, format);
    compose(&said, node, format, arguments);
    va_end(arguments);
    return mote_fail(document->report, status, "%s%s: %s", document->name, said.line, said.text);
}

void mote_document_warn(const mote_document *document, const mote_node *node, const char *format, ...) {
    message said;
    va_list arguments;
    va_start(arguments, format);
    compose(&said, node, format, arguments);
    va_end(arguments);
    mote_warn(document->report, "%s%s: %s", document->name, said.line, said.text);
}

const mote_node *mote_node_find(const mote_node *object, const char *key) {
    const mote_node *found = NULL;
    if (object && object->kind == MOTE_NODE_OBJECT) {
        for (const mote_node *child = object->first; child; child = child->next) {
            found = strcmp(child->key, key) == 0 ? child : found;
        }
    }
    return found;
}

const char *mote_node_find_text(const mote_node *object, const char *key) {
    const mote_node *node = mote_node_find(object, key);
    return node ? node->text : "";
}

bool mote_node_number(const mote_node *node, double *number) {
    if (!node) {
        return false;
    }
    double value = node->number;
    bool numeric = node->kind == MOTE_NODE_NUMBER || node->kind == MOTE_NODE_BOOL ||
                   (node->kind == MOTE_NODE_TEXT && mote_parse_number(node->text, &value));
    if (!numeric || !isfinite(value)) {
        return false;
    }
    *number = value;
    return true;
}

static bool refuse_number(const mote_document *document, const mote_node *node) {
    double value;
    if (node->kind == MOTE_NODE_NUMBER || mote_parse_number(node->text, &value)) {
        return mote_document_fail(document, node, MOTE_ERROR_LIMIT,
                                  "%s is not finite, or too large; write a smaller number", node->key);
    }
    if (node->kind != MOTE_NODE_TEXT) {
        return mote_document_fail(document, node, MOTE_ERROR_INVALID, "%s holds several values; write one number",
                                  node->key);
    }
    return mote_document_fail(document, node, MOTE_ERROR_INVALID,
                              "%s is \"%.40s\", which is not a finite number; write one %s", node->key, node->text,
                              strchr(node->text, ',') ? "with a decimal point and no comma" : "such as 1.5");
}

bool mote_document_number(const mote_document *document, const mote_node *object, const char *key, double *value) {
    const mote_node *node = mote_node_find(object, key);
    return !node || node->kind == MOTE_NODE_NULL || mote_node_number(node, value) || refuse_number(document, node);
}

bool mote_document_float(const mote_document *document, const mote_node *object, const char *key, float *value) {
    double number = *value;
    if (!mote_document_number(document, object, key, &number)) {
        return false;
    }
    if (isfinite(number) && fabs(number) > FLT_MAX) {
        return refuse_number(document, mote_node_find(object, key));
    }
    *value = (float)number;
    return true;
}

bool mote_document_bool(const mote_document *document, const mote_node *object, const char *key, bool *value) {
    const mote_node *node = mote_node_find(object, key);
    double number;
    if (mote_node_number(node, &number)) {
        *value = number != 0;
        return true;
    }
    return !node || node->kind == MOTE_NODE_NULL || mote_parse_bool(node->text, value) ||
           mote_document_fail(document, node, MOTE_ERROR_INVALID, "%s is \"%.40s\"; write true or false", key,
                              node->text);
}
