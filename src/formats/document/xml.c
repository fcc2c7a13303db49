// XML through expat, read as a plist if its root is one, and otherwise as elements with attributes.
#include "base/limits.h"
#include "base/memory.h"
#include "formats/document/syntax.h"
#include "formats/document/text.h"
#include "formats/document/typography.h"

#include <expat.h>
#include <string.h>

typedef struct reader {
    mote_document *document;
    XML_Parser parser;
    int lines_skipped;
    bool stopped, failed;
    size_t root_end; // in bytes, from where parsing began

    mote_branch open[MOTE_MAX_NESTING + 1];
    int depth;
    // A plist's pending key, and the element whose text is being gathered.
    const char *key;
    bool in_leaf;
    mote_node *leaf; // NULL for a <key>
    char *text;
    size_t text_length, text_capacity;
} reader;

static int current_line(const reader *xml) {
    return xml->lines_skipped + (int)XML_GetCurrentLineNumber(xml->parser);
}

static void stop(reader *xml, bool failed) {
    xml->stopped = true;
    xml->failed = failed;
    xml->root_end = (size_t)XML_GetCurrentByteIndex(xml->parser) + (size_t)XML_GetCurrentByteCount(xml->parser);
    XML_StopParser(xml->parser, XML_FALSE);
}

static bool refuse(const reader *xml, const char *name, const char *why) {
    return mote_document_fail(xml->document, &(mote_node){.line = current_line(xml)}, MOTE_ERROR_INVALID, "<%.40s> %s",
                              name, why);
}

static mote_node *add(reader *xml, const char *key, mote_node_kind kind) {
    bool opens = kind == MOTE_NODE_OBJECT || kind == MOTE_NODE_ARRAY;
    mote_branch *parent = xml->depth > 0 ? &xml->open[xml->depth - 1] : NULL;
    mote_node *node = key ? mote_document_add(xml->document, parent, key, xml->depth + opens, current_line(xml)) : NULL;
    if (node) {
        node->kind = kind;
    }
    if (node && opens) {
        xml->open[xml->depth++] = (mote_branch){.node = node};
    }
    return node;
}

static const char *keep(reader *xml, const char *text) {
    return mote_document_keep(xml->document, text, strlen(text));
}

static bool begin_element(reader *xml, const char *name, const char **attributes) {
    if (!add(xml, keep(xml, name), MOTE_NODE_OBJECT)) {
        return false;
    }
    for (; *attributes; attributes += 2) {
        const char *text = keep(xml, attributes[1]);
        mote_node *node = text ? add(xml, keep(xml, attributes[0]), MOTE_NODE_TEXT) : NULL;
        if (!node) {
            return false;
        }
        node->text = text;
    }
    return true;
}

static mote_node_kind plist_kind(const char *name) {
    static const struct {
        char name[8];
        mote_node_kind kind;
    } kinds[] = {
        {"dict", MOTE_NODE_OBJECT},    {"array", MOTE_NODE_ARRAY}, {"real", MOTE_NODE_NUMBER},
        {"integer", MOTE_NODE_NUMBER}, {"true", MOTE_NODE_BOOL},   {"false", MOTE_NODE_BOOL},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(kinds); i++) {
        if (strcmp(name, kinds[i].name) == 0) {
            return kinds[i].kind;
        }
    }
    return MOTE_NODE_TEXT;
}

static bool begin_plist_element(reader *xml, const char *name) {
    if (xml->in_leaf) {
        return refuse(xml, name, "stands inside a value; close that value first");
    }
    if (xml->depth == 0 && xml->document->root) {
        return refuse(xml, name, "follows the plist's one value; move it inside the <dict>");
    }
    bool in_dict = xml->depth > 0 && xml->open[xml->depth - 1].node->kind == MOTE_NODE_OBJECT;
    xml->text_length = 0;
    xml->leaf = NULL;
    if (strcmp(name, "key") == 0) {
        if (xml->key) {
            mote_document_warn(xml->document, &(mote_node){.line = current_line(xml)},
                               "%.80s has no value and is ignored", xml->key);
        }
        xml->in_leaf = true;
        return in_dict || refuse(xml, name, "stands outside any <dict>; move it into one");
    }
    if (in_dict && !xml->key) {
        return refuse(xml, name, "has no <key> before it; add one");
    }
    mote_node_kind kind = plist_kind(name);
    mote_node *node = add(xml, in_dict ? xml->key : "", kind);
    xml->key = NULL;
    if (node && kind != MOTE_NODE_OBJECT && kind != MOTE_NODE_ARRAY) {
        node->number = strcmp(name, "true") == 0;
        xml->in_leaf = true;
        xml->leaf = node;
    }
    return node != NULL;
}

static bool end_leaf(reader *xml) {
    xml->in_leaf = false;
    const char *text = mote_document_keep(xml->document, xml->text, xml->text_length);
    if (!xml->leaf) {
        xml->key = text;
    } else if (text) {
        xml->leaf->text = text;
        if (xml->leaf->kind == MOTE_NODE_NUMBER && !mote_parse_number(text, &xml->leaf->number)) {
            xml->leaf->kind = MOTE_NODE_TEXT;
        }
    }
    return text != NULL;
}

static void XMLCALL on_begin(void *user, const char *name, const char **attributes) {
    reader *xml = user;
    mote_document *document = xml->document;
    if (xml->stopped) {
        return;
    }
    if (!document->root && document->syntax == MOTE_SYNTAX_XML && strcmp(name, "plist") == 0) {
        document->syntax = MOTE_SYNTAX_PLIST;
    } else if (document->syntax == MOTE_SYNTAX_PLIST ? !begin_plist_element(xml, name)
                                                     : !begin_element(xml, name, attributes)) {
        stop(xml, true);
    }
}

static void XMLCALL on_end(void *user, const char *name) {
    reader *xml = user;
    if (xml->stopped) {
        return;
    }
    if (xml->in_leaf) {
        if (!end_leaf(xml)) {
            stop(xml, true);
        }
        return;
    }
    xml->key = NULL;
    // A plist's own element is not counted in the depth.
    if (--xml->depth < (xml->document->syntax == MOTE_SYNTAX_PLIST ? 0 : 1)) {
        stop(xml, !xml->document->root && !refuse(xml, name, "is empty; export the file again"));
    }
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    reader *xml = user;
    if (xml->stopped || !xml->in_leaf || length == 0) {
        return;
    }
    if (!mote_reserve(&xml->document->arena.allocator, (void *)&xml->text, &xml->text_capacity,
                      xml->text_length + (size_t)length, 1)) {
        mote_fail_memory(xml->document->report);
        stop(xml, true);
        return;
    }
    memcpy(xml->text + xml->text_length, text, (size_t)length);
    xml->text_length += (size_t)length;
}

// Entities and default attributes can make a small file huge, and no exporter writes them.
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                               int has_declarations) {
    reader *xml = user;
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations) {
        mote_document_fail(
            xml->document, &(mote_node){.line = current_line(xml)}, MOTE_ERROR_LIMIT,
            "the DOCTYPE declares an XML entity or the like, and the limit is none; write entities out in place");
        stop(xml, true);
    }
}

typedef struct source {
    const uint8_t *bytes;
    size_t size;
    mote_encoding encoding;
} source;

static bool has_at(source text, size_t offset, const char *word) {
    for (; *word; word++, offset += text.encoding.step) {
        if (mote_unit_at(text.bytes, text.size, text.encoding, offset) != (unsigned char)*word) {
            return false;
        }
    }
    return true;
}

// Passes blanks and comments, which expat refuses before the declaration.
static size_t skip_filler(source text, size_t offset, int *lines) {
    for (bool in_comment = false; offset < text.size; offset += text.encoding.step) {
        unsigned unit = mote_unit_at(text.bytes, text.size, text.encoding, offset);
        *lines += unit == '\n';
        if (in_comment && has_at(text, offset, "-->")) {
            in_comment = false;
            offset += 2 * text.encoding.step;
        } else if (!in_comment && unit != 0 && !mote_is_blank((int)unit)) {
            in_comment = has_at(text, offset, "<!--");
            if (!in_comment) {
                return offset;
            }
        }
    }
    return text.size;
}

// Editors change a file's encoding and leave its declaration, so the bytes decide. NULL leaves Latin-1 to expat.
static const char *encoding_name(source text, size_t start) {
    if (text.encoding.step == 2) {
        return text.encoding.big_endian ? "UTF-16BE" : "UTF-16LE";
    }
    for (size_t i = start; text.encoding.start == 0 && i < text.size && text.bytes[i] != '>'; i++) {
        if (has_at(text, i, "8859-1\"") || has_at(text, i, "8859-1'")) {
            return NULL;
        }
    }
    return "UTF-8";
}

// About how many elements and attributes there are. expat would take in a tag's millions before reporting any.
static int count_values(source text) {
    int count = 0;
    for (size_t i = 1; i < text.size; i++) {
        count += (text.bytes[i - 1] == '<' && text.bytes[i] != '/') + (text.bytes[i] == '=');
    }
    return count;
}

static void refuse_syntax(const reader *xml, source text, size_t start) {
    enum XML_Error error = XML_GetErrorCode(xml->parser);
    if (error == XML_ERROR_NO_MEMORY) {
        mote_fail_memory(xml->document->report);
        return;
    }
    XML_Index index = XML_GetCurrentByteIndex(xml->parser);
    size_t stop = index >= 0 && text.encoding.step == 1 ? start + (size_t)index : text.size;
    mote_lookalike found =
        stop < text.size ? mote_lookalike_at(text.bytes + stop, text.size - stop) : (mote_lookalike){0};
    if (found.length > 0) {
        mote_refuse_lookalike(xml->document, "XML", current_line(xml), (int)XML_GetCurrentColumnNumber(xml->parser) + 1,
                              found);
        return;
    }
    const char *advice = error == XML_ERROR_INVALID_TOKEN ? "look for a bare & or <, and save the file as UTF-8"
                                                          : "look for a tag left open, or a file cut short";
    mote_document_fail(xml->document, &(mote_node){.line = current_line(xml)}, MOTE_ERROR_INVALID,
                       "the XML is not valid: %s; %s", XML_ErrorString(error), advice);
}

bool mote_parse_xml(mote_document *document, const uint8_t *bytes, size_t size) {
    const source text = {bytes, size, mote_encoding_of(bytes, size)};
    if (!mote_document_check_size(document, 0, count_values(text), 0)) {
        return false;
    }
    reader xml = {.document = document};
    size_t start = skip_filler(text, text.encoding.start, &xml.lines_skipped);
    xml.parser = XML_ParserCreate(encoding_name(text, start));
    if (!xml.parser) {
        return mote_fail_memory(document->report);
    }
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_begin, on_end);
    XML_SetCharacterDataHandler(xml.parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    XML_Parse(xml.parser, (const char *)bytes + start, (int)(size - start), XML_TRUE);

    mote_node after = {.line = current_line(&xml)};
    if (!xml.stopped) {
        refuse_syntax(&xml, text, start);
    } else if (!xml.failed && skip_filler(text, start + xml.root_end, &after.line) < size) {
        mote_document_warn(document, &after, "text after the end of the XML is ignored");
    }
    XML_ParserFree(xml.parser);
    mote_free(&document->arena.allocator, xml.text);
    return xml.stopped && !xml.failed;
}
