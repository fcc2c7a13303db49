#include "formats/document/typography.h"

#include "base/memory.h"

// clang-format off
#define QUOTE(what) {.name = (what), .plain = "a straight \"", .is_quote = true}
#define SPACE(what) {.name = (what), .plain = "a plain space", .is_space = true}
#define OTHER(what, instead) {.name = (what), .plain = (instead)}
// clang-format on

static const struct {
    unsigned first, last;
    mote_lookalike kind;
} ranges[] = {
    {0x00A0, 0x00A0, SPACE("a no-break space")},
    {0x00AB, 0x00AB, QUOTE("a typographic quote")},
    {0x00BB, 0x00BB, QUOTE("a typographic quote")},
    {0x2000, 0x200A, SPACE("a typographic space")},
    {0x200B, 0x200F, SPACE("an invisible character")},
    {0x2010, 0x2015, OTHER("a typographic dash", "a plain -")},
    {0x2018, 0x201F, QUOTE("a typographic quote")},
    {0x2028, 0x2029, SPACE("a Unicode line separator")},
    {0x202F, 0x202F, SPACE("a narrow no-break space")},
    {0x2060, 0x2060, SPACE("an invisible character")},
    {0x2212, 0x2212, OTHER("a typographic minus", "a plain -")},
    {0x3000, 0x3000, SPACE("a full-width space")},
    {0xFEFF, 0xFEFF, SPACE("a stray byte order mark")},
    {0xFF02, 0xFF02, QUOTE("a full-width quote")},
    {0xFF0C, 0xFF0C, OTHER("a full-width comma", "a plain comma")},
    {0xFF1A, 0xFF1A, OTHER("a full-width colon", "a plain colon")},
};

mote_lookalike mote_lookalike_at(const void *text, size_t size) {
    const uint8_t *bytes = text;
    size_t length = size < 2 ? 0 : (bytes[0] & 0xE0) == 0xC0 ? 2 : (bytes[0] & 0xF0) == 0xE0 && size > 2 ? 3 : 0;
    unsigned code = length > 0 ? bytes[0] & 0x1FU : 0;
    for (size_t i = 1; i < length; i++) {
        code = (bytes[i] & 0xC0) == 0x80 ? code << 6 | (bytes[i] & 0x3FU) : 0;
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(ranges) && code >= ranges[i].first; i++) {
        if (code <= ranges[i].last) {
            mote_lookalike found = ranges[i].kind;
            found.code = code;
            found.length = (int)length;
            return found;
        }
    }
    return (mote_lookalike){0};
}

bool mote_refuse_lookalike(const mote_document *document, const char *syntax, int line, int column,
                           mote_lookalike found) {
    return mote_document_fail(document, &(mote_node){.line = line}, MOTE_ERROR_INVALID,
                              "the %s is not valid at column %d, which has %s (U+%04X); replace each with %s", syntax,
                              column, found.name, found.code, found.plain);
}
