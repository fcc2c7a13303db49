// cJSON parses. It keeps no line numbers and has no limits, so a small scanner goes over the text for those.
#include "formats/document/syntax.h"
#include "formats/document/text.h"
#include "formats/document/typography.h"
#include "formats/file/platform.h"

#include <cjson/cJSON.h>
#include <string.h>

typedef struct scanner {
    const char *at, *end;
    int line;
    int depth;
} scanner;

static void advance(scanner *scan) {
    scan->line += *scan->at++ == '\n';
}

static void skip_blanks(scanner *scan) {
    while (scan->at < scan->end && (unsigned char)*scan->at <= ' ') {
        advance(scan);
    }
}

// True if a colon follows, which makes it a key.
static bool skip_string(scanner *scan) {
    advance(scan);
    while (scan->at < scan->end && *scan->at != '"') {
        scan->at += *scan->at == '\\' && scan->at + 1 < scan->end;
        advance(scan);
    }
    scan->at += scan->at < scan->end;
    skip_blanks(scan);
    return scan->at < scan->end && *scan->at == ':';
}

static bool is_in_word(char character) {
    return (unsigned char)character > ' ' && !strchr("{}[],:\"", character);
}

// Steps past the start of the next value and returns its line, or 0 once the root has closed.
static int next_value(scanner *scan) {
    for (skip_blanks(scan); scan->at < scan->end; skip_blanks(scan)) {
        int line = scan->line;
        char first = *scan->at;
        if (first == '"') {
            if (!skip_string(scan)) {
                return line;
            }
            continue;
        }
        scan->at++;
        if (first == '{' || first == '[') {
            scan->depth++;
            return line;
        }
        if ((first == '}' || first == ']') && --scan->depth == 0) {
            break;
        }
        if (is_in_word(first)) {
            while (scan->at < scan->end && is_in_word(*scan->at)) {
                scan->at++;
            }
            return line;
        }
    }
    return 0;
}

static bool check_limits(const mote_document *document, scanner scan) {
    int count = 0;
    for (int line = next_value(&scan); line > 0; line = next_value(&scan)) {
        if (!mote_document_check_size(document, scan.depth, ++count, line)) {
            return false;
        }
    }
    return true;
}

static mote_node_kind kind_of(const cJSON *item) {
    switch (item->type) {
    case cJSON_False:
    case cJSON_True:
        return MOTE_NODE_BOOL;
    case cJSON_Number:
        return MOTE_NODE_NUMBER;
    case cJSON_String:
        return MOTE_NODE_TEXT;
    case cJSON_Array:
        return MOTE_NODE_ARRAY;
    case cJSON_Object:
        return MOTE_NODE_OBJECT;
    default:
        return MOTE_NODE_NULL;
    }
}

static const char *keep(mote_document *document, const char *text) {
    return text ? mote_document_keep(document, text, strlen(text)) : "";
}

static bool convert(mote_document *document, mote_branch *parent, const cJSON *item, scanner *scan) {
    const char *key = keep(document, item->string);
    const char *text = key ? keep(document, item->valuestring) : NULL;
    int line = next_value(scan);
    mote_branch branch = {.node = text ? mote_document_add(document, parent, key, scan->depth, line) : NULL};
    if (!branch.node) {
        return false;
    }
    branch.node->kind = kind_of(item);
    branch.node->text = text;
    branch.node->number = item->type == cJSON_True ? 1 : item->valuedouble;
    for (const cJSON *child = item->child; child; child = child->next) {
        if (!convert(document, &branch, child, scan)) {
            return false;
        }
    }
    return true;
}

static mote_lookalike lookalike_at(const scanner *scan, const char *at) {
    return mote_lookalike_at(at, (size_t)(scan->end - at));
}

// The typographic character that made the parse stop, or NULL. It is outside any string, or else a quote that was
// meant to close the last string, which then ran on.
static const char *find_lookalike(scanner scan, const char *stop) {
    const char *false_close = NULL;
    while (scan.at < scan.end && scan.at <= stop) {
        if (*scan.at != '"') {
            if (lookalike_at(&scan, scan.at).length > 0) {
                return false_close ? false_close : scan.at;
            }
            false_close = scan.at < stop && strchr(",:]}", *scan.at) ? NULL : false_close;
            scan.at++;
            continue;
        }
        const char *at = scan.at;
        for (skip_string(&scan); at < scan.at && !false_close; at++) {
            mote_lookalike found = lookalike_at(&scan, at);
            scanner after = {at + found.length, scan.end, 0, 0};
            if (found.is_quote) {
                skip_blanks(&after);
                false_close = after.at < scan.at && strchr(",:]}", *after.at) ? at : NULL;
            }
        }
    }
    return false_close;
}

static bool refuse(const mote_document *document, scanner scan, const char *stop) {
    const char *lookalike = find_lookalike(scan, stop);
    int column = 1;
    while (scan.at < (lookalike ? lookalike : stop)) {
        bool starts_character = ((unsigned char)*scan.at & 0xC0) != 0x80;
        column = *scan.at == '\n' ? 1 : column + starts_character;
        advance(&scan);
    }
    if (lookalike) {
        return mote_refuse_lookalike(document, "JSON", scan.line, column, lookalike_at(&scan, lookalike));
    }
    const mote_node where = {.line = scan.line};
    skip_blanks(&scan);
    const char *advice = scan.end - scan.at <= 1
                             ? "look for a missing bracket, a comma before the last one, or a file cut short"
                             : "look there for a missing or extra comma, quote or bracket, a comment, NaN or Infinity";
    return mote_document_fail(document, &where, MOTE_ERROR_INVALID, "the JSON is not valid at column %d; %s", column,
                              advice);
}

bool mote_parse_json(mote_document *document, const uint8_t *bytes, size_t size) {
    mote_encoding encoding = mote_encoding_of(bytes, size);
    if (encoding.step != 1) {
        return mote_document_fail(document, NULL, MOTE_ERROR_INVALID, "this JSON is in UTF-16; save it as UTF-8");
    }
    const scanner start = {(const char *)bytes + encoding.start, (const char *)bytes + size, 1, 0};
    if (!check_limits(document, start)) {
        return false;
    }
    const char *stop = start.at;
    // Every parse writes cJSON's global error position, even one that succeeds and is given an end pointer.
    mote_platform_lock();
    cJSON *root = cJSON_ParseWithLengthOpts(start.at, size - encoding.start, &stop, false);
    mote_platform_unlock();
    if (!root) {
        return refuse(document, start, stop);
    }
    scanner scan = start;
    bool converted = convert(document, NULL, root, &scan);
    cJSON_Delete(root);

    next_value(&scan);
    skip_blanks(&scan);
    if (converted && scan.at < scan.end) {
        mote_document_warn(document, &(mote_node){.line = scan.line}, "text after the end of the JSON is ignored");
    }
    return converted;
}
