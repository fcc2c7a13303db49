// The document tree, from files as people save them.
#include "base/memory.h"
#include "formats/document/document.h"
#include "formats/document/text.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>

static mote_document document;
static mote_report report;

static bool parse_bytes(const void *bytes, size_t size) {
    mote_allocator allocator = mote_allocator_or_default(NULL);
    mote_document_free(&document);
    mote_report_reset(&report);
    return mote_document_parse(&document, bytes, size, "file", &allocator, &report);
}

static bool parse(const char *text) {
    return parse_bytes(text, strlen(text));
}

static void assert_speed(double wanted, int line) {
    double speed = 0;
    assert_string_equal(report.error, "");
    assert_true(mote_document_number(&document, document.root, "speed", &speed));
    assert_true(speed == wanted);
    assert_int_equal(mote_node_find(document.root, "speed")->line, line);
}

#define DECLARATION(encoding) "<?xml version=\"1.0\" encoding=\"" encoding "\"?>"
#define PLIST(value) "<plist><dict><key>speed</key>" value "</dict></plist>"

static void untidy_files_read_as_clean_ones(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int line, warnings;
    } files[] = {
        {PLIST("<real>1.5</real>"), 1, 0},
        {PLIST("<integer>1.5</integer>"), 1, 0},
        {PLIST("\r\n<string> +1.5\r\n</string>"), 2, 0},
        {PLIST("<real>9</real><key>speed</key><real>1<!-- -->.5</real>"), 1, 0},
        {"\xEF\xBB\xBF\n\n" DECLARATION("UTF-8") "\n" PLIST("<real>15E-1</real>"), 4, 0},
        {"<!-- mine\n-->\n" DECLARATION("utf-16") PLIST("<real>1.5</real>") "\n<!-- end -->\n", 3, 0},
        {DECLARATION("GB2312") "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" \"plist.dtd\">" PLIST(
             "<real>1.5</real>"),
         1, 0},
        {DECLARATION("ISO-8859-1") PLIST("<real>1.5</real><key>caf\xE9</key><true/>"), 1, 0},
        {PLIST("<real>1.5</real>") "\n</plist>", 1, 1},
        {"<effect\nspeed='1.5'/> trailing", 1, 1},
        {"\xEF\xBB\xBF\r\n{\"a\\\"\": [[], \"{:\", true],\r\n\"speed\"\r\n: 1.5}\r\n", 4, 0},
        {"{\"speed\": 2, \"speed\": \"1.5\"};", 1, 1},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(files); i++) {
        print_message("%s\n", files[i].text);
        parse(files[i].text);
        assert_speed(1.5, files[i].line);
        assert_int_equal(report.warning_count, files[i].warnings);
    }
}

static void xml_may_be_in_utf16_of_either_order(void **state) {
    (void)state;
    const char *text = "\r\n" DECLARATION("UTF-8") PLIST("<real>1.5</real>") "\r\n";
    for (size_t form = 0; form < 4; form++) {
        size_t big_endian = form % 2;
        uint8_t wide[512] = {big_endian ? 0xFE : 0xFF, big_endian ? 0xFF : 0xFE};
        for (size_t i = 0; text[i]; i++) {
            wide[2 + 2 * i + big_endian] = (uint8_t)text[i];
        }
        size_t start = form / 2 * 2;
        parse_bytes(wide + start, 2 + 2 * strlen(text) - start);
        assert_speed(1.5, 2);
        assert_int_equal(report.warning_count, 0);
    }
}

static void broken_files_name_the_line_and_the_cause(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"{\"a\": 1,\n\"b\": 2,,\n\"c\": 3}", "file:2: the JSON is not valid"},
        {"{\"a\": [1,\n2", "cut short"},
        {"// mine\n{}", "a comment"},
        {"<a>\n<b></a>", "file:2: the XML is not valid: mismatched tag"},
        {"\n<a b='x & y'/>", "file:2: the XML is not valid: not well-formed (invalid token); look for a bare &"},
        {"<plist><dict>\n<real>1</real></dict></plist>", "file:2: <real> has no <key>"},
        {"<plist/>", "<plist> is empty"},
        {"bplist00", "damaged"},
        {"", "empty"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(files); i++) {
        assert_false(parse(files[i][0]));
        assert_contains(report.error, files[i][1]);
    }
    assert_false(parse_bytes("\xFF\xFE{\0}\0", 6));
    assert_contains(report.error, "save it as UTF-8");
}

static void typographic_characters_are_named(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"{\n“a”: 1}", "file:2: the JSON is not valid at column 1, which has a typographic quote (U+201C)"},
        {"{\"火\": ‘b’}", "column 7, which has a typographic quote (U+2018)"},
        {"{\"a”: 1,\n\"b\": 2}", "file:1: the JSON is not valid at column 4, which has a typographic quote (U+201D)"},
        {"{\"a\": \"b”\n}", "column 9, which has a typographic quote"},
        {"{\"a\":\u00A01}", "column 6, which has a no-break space (U+00A0); replace each with a plain space"},
        {"\u00A0 {}", "column 1, which has a no-break space"},
        {"{\"a\": 1\u200B}", "an invisible character"},
        {"{\"a\": −1}", "a typographic minus"},
        {"{\"a\"：1}", "a full-width colon"},
        {"[1，2]", "a full-width comma"},
        {"<a\nb=“1”/>", "file:2: the XML is not valid at column 3, which has a typographic quote"},
        {"<a\u00A0b='1'/>", "a no-break space"},
        {"{\"a\": \"“b”, c\u00A0\", \"d\" 1}", "a missing or extra comma"},
        {"{\"a\": 1,, “b”: 2}", "a missing or extra comma"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(files); i++) {
        assert_false(parse(files[i][0]));
        assert_contains(report.error, files[i][1]);
    }
    assert_true(parse("{\"a\": \"“b”,\u00A0\"}"));
    assert_string_equal(mote_node_find_text(document.root, "a"), "“b”,\u00A0");
}

static void text_that_is_no_number_names_its_key(void **state) {
    (void)state;
    static const char *const values[][2] = {
        {"fast", "file:1: speed is \"fast\""},
        {"1,5", "decimal point"},
        {"nan", "not a finite number"},
        {"1e999", "speed is not finite"},
        {"1e39", "too large"},
        {"1.5.2", "speed is"},
        {"", "speed is \"\""},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(values); i++) {
        char text[128];
        snprintf(text, sizeof text, PLIST("<real>%s</real>"), values[i][0]);
        assert_true(parse(text));
        float speed = 7;
        assert_false(mote_document_float(&document, document.root, "speed", &speed));
        assert_contains(report.error, values[i][1]);
        assert_true(speed == 7);
    }
}

static void numbers_read_as_the_compiler_reads_them(void **state) {
    (void)state;
#define SPELT(number)                                                                                                  \
    { #number, number }
    static const struct {
        const char *text;
        double value;
    } numbers[] = {
        SPELT(0.1),
        SPELT(-.5),
        SPELT(5.),
        SPELT(000120.0),
        SPELT(1.7976931348623157e308),
        SPELT(0.10000000149011612),
        SPELT(0.000000000000000000000000000000000000000000000000000123),
        SPELT(123456789012345678901234567890123456789012345678901234567890.0),
    };
    double value;
    for (size_t i = 0; i < MOTE_COUNT_OF(numbers); i++) {
        assert_true(mote_parse_number(numbers[i].text, &value) && value == numbers[i].value);
    }
    assert_true(mote_parse_number("1e99999999999999999999", &value) && isinf(value));
    assert_false(mote_parse_number("1e", &value) || mote_parse_number(".", &value) ||
                 mote_parse_number("0x10", &value));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_files_read_as_clean_ones),
        cmocka_unit_test(xml_may_be_in_utf16_of_either_order),
        cmocka_unit_test(broken_files_name_the_line_and_the_cause),
        cmocka_unit_test(typographic_characters_are_named),
        cmocka_unit_test(text_that_is_no_number_names_its_key),
        cmocka_unit_test(numbers_read_as_the_compiler_reads_them),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mote_document_free(&document);
    return failures;
}
