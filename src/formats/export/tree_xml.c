// A tree as an XML plist, or as elements with attributes.
#include "formats/export/tree.h"

#include "formats/document/text.h"

#include <math.h>
#include <string.h>

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"
#define NAME_STARTS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"

enum {
    MOST_ATTRIBUTES = 256 // of an element, which bounds the search for repeats
};

static void write_escaped(mote_json_text *text, const char *plain) {
    static const char special[] = "&<>\"\t\n\r";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#9;", "&#10;", "&#13;"};
    while (*plain) {
        const char *found = strchr(special, *plain);
        int length = mote_character_length(plain);
        char character[5] = "";
        memcpy(character, plain, (size_t)length);
        mote_json_raw(text, found ? entities[found - special] : length > 0 ? character : REPLACEMENT_CHARACTER);
        plain += length > 0 ? length : 1;
    }
}

static void start_line(mote_json_text *text, int depth, const char *start) {
    for (int i = 0; i < depth; i++) {
        mote_json_raw(text, "\t");
    }
    mote_json_raw(text, start);
}

static bool has_value(const mote_node *node) {
    return node->kind != MOTE_NODE_NULL && isfinite(node->number);
}

static void write_plist_value(mote_json_text *text, const mote_node *node, int depth) {
    if (node->kind == MOTE_NODE_BOOL) {
        start_line(text, depth, node->number != 0 ? "<true/>\n" : "<false/>\n");
        return;
    }
    if (node->kind == MOTE_NODE_NUMBER) {
        bool is_integer = node->number == trunc(node->number) && fabs(node->number) < 1e15;
        start_line(text, depth, is_integer ? "<integer>" : "<real>");
        mote_json_double(text, node->number);
        mote_json_raw(text, is_integer ? "</integer>\n" : "</real>\n");
        return;
    }
    if (node->kind == MOTE_NODE_TEXT) {
        start_line(text, depth, "<string>");
        write_escaped(text, node->text);
        mote_json_raw(text, "</string>\n");
        return;
    }
    bool is_dict = node->kind == MOTE_NODE_OBJECT;
    start_line(text, depth, is_dict ? "<dict>\n" : "<array>\n");
    for (const mote_node *member = node->first; member; member = member->next) {
        if (is_dict && has_value(member)) {
            start_line(text, depth + 1, "<key>");
            write_escaped(text, member->key);
            mote_json_raw(text, "</key>\n");
        }
        if (has_value(member)) {
            write_plist_value(text, member, depth + 1);
        }
    }
    start_line(text, depth, is_dict ? "</dict>\n" : "</array>\n");
}

void mote_tree_write_plist(mote_json_text *text, const mote_node *root) {
    mote_json_raw(text, DECLARATION "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
                                    "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n<plist version=\"1.0\">\n");
    write_plist_value(text, root, 0);
    mote_json_raw(text, "</plist>\n");
}

// Names cannot be escaped, and parsers disagree on those beyond ASCII.
static bool is_name(const char *key) {
    return strspn(key, NAME_STARTS) > 0 && !key[strspn(key, NAME_STARTS "0123456789-.:")];
}

static bool is_new_name(const char **names, int *count, const char *key) {
    for (int i = 0; i < *count; i++) {
        if (strcmp(names[i], key) == 0) {
            return false;
        }
    }
    names[(*count)++] = key;
    return true;
}

static int write_attributes(mote_json_text *text, const mote_node *element) {
    const char *names[MOST_ATTRIBUTES];
    int count = 0;
    int skipped = 0;
    for (const mote_node *member = element->first; member; member = member->next) {
        if (member->kind == MOTE_NODE_OBJECT) {
            continue;
        }
        if (member->kind == MOTE_NODE_ARRAY || !has_value(member) || !is_name(member->key) ||
            count == MOST_ATTRIBUTES || !is_new_name(names, &count, member->key)) {
            skipped++;
            continue;
        }
        mote_json_raw(text, " ");
        mote_json_raw(text, member->key);
        mote_json_raw(text, "=\"");
        if (member->kind == MOTE_NODE_TEXT) {
            write_escaped(text, member->text);
        } else {
            mote_json_double(text, member->number);
        }
        mote_json_raw(text, "\"");
    }
    return skipped;
}

static int write_element(mote_json_text *text, const mote_node *element, int depth) {
    if (!is_name(element->key)) {
        return 1;
    }
    start_line(text, depth, "<");
    mote_json_raw(text, element->key);
    int skipped = write_attributes(text, element);
    bool is_empty = true;
    for (const mote_node *member = element->first; member; member = member->next) {
        if (member->kind == MOTE_NODE_OBJECT) {
            mote_json_raw(text, is_empty ? ">\n" : "");
            is_empty = false;
            skipped += write_element(text, member, depth + 1);
        }
    }
    if (!is_empty) {
        start_line(text, depth, "</");
        mote_json_raw(text, element->key);
    }
    mote_json_raw(text, is_empty ? "/>\n" : ">\n");
    return skipped;
}

int mote_tree_write_xml(mote_json_text *text, const mote_node *root) {
    mote_json_raw(text, DECLARATION);
    return write_element(text, root, 0);
}
