// What an imported file held and mote does not play comes back in its export.
#include "export/exported.h"
#include "support/command.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#define PLIST                                                                                                          \
    "<plist><dict><key>maxParticles</key><real>10</real><key>particleLifespan</key><real>0.5</real>"                   \
    "<key>sourcePositionx</key><real>160.5</real><key>R&amp;D &lt;1&gt;</key><string>&lt;/string&gt; "                 \
    "\xC3\xA9</string>"                                                                                                \
    "<key>ids</key><array><integer>9007199254740</integer><true/><dict><key>k</key><real>0.1</real></dict></array>"    \
    "</dict></plist>"
#define PEX                                                                                                            \
    "<particleEmitterConfig version='2'><maxParticles value='10' note='a &quot;b&quot;&#10;c'/>"                       \
    "<particleLifeSpan value='0.5'/><animation><loops value='1.5'/></animation><tinted/></particleEmitterConfig>"
#define PIXI                                                                                                           \
    "{'lifetime': {'min': 0.5, 'max': 1}, 'frequency': 0.1, 'emit': false, 'say \\'hi\\'': [null, {'a': 0.1}],"        \
    "'behaviors': [{'type': 'wobble', 'config': {'by': 2}}, {'type': 'blendMode', 'config': {'blendMode': "            \
    "'overlay'}},"                                                                                                     \
    "{'type': 'textureSingle', 'config': {'texture': 'hero.png'}},"                                                    \
    "{'type': 'movePath', 'config': {'path': 'sin(x)', 'speed': {'start': 5, 'end': 9}}}]}"

// As the editor does it.
static exported edit_and_export(const char *source, const char *name) {
    mote_effect *imported = effect_from(source);
    mote_effect *edited = mote_effect_copy(imported);
    mote_effect_release(imported);
    assert_true(mote_effect_set_number(edited, 0, MOTE_PROP_SIZE, 12.5));
    mote_effect *effect = reopened(edited);
    assert_has(scratch_read(scratch_path("reopened.json"), NULL), "'mote': 1");
    return export_to(effect, name);
}

static void a_plist_keeps_them(void **state) {
    (void)state;
    exported result = edit_and_export(PLIST, "kept.plist");
    assert_lossless(result);
    assert_has(result.text, "<key>startParticleSize</key>\n\t<real>12.5</real>");
    assert_has(result.text, "<key>sourcePositionx</key>\n\t<real>160.5</real>");
    assert_has(result.text, "<key>R&amp;D &lt;1&gt;</key>\n\t<string>&lt;/string&gt; \xC3\xA9</string>");
    assert_has(result.text,
               "<integer>9007199254740</integer>\n\t\t<true/>\n\t\t<dict>\n\t\t\t<key>k</key>\n\t\t\t<real>0.1<");
    assert_has(read_back(&result), "9007199254740");
}

static void a_pex_keeps_them(void **state) {
    (void)state;
    exported result = edit_and_export(PEX, "kept.pex");
    assert_lossless(result);
    assert_has(result.text, "<particleEmitterConfig version='2'>");
    assert_has(result.text, "<maxParticles value='10' note='a &quot;b&quot;&#10;c'/>");
    assert_has(result.text, "<animation>\n\t\t<loops value='1.5'/>\n\t</animation>\n\t<tinted/>");
}

static void a_pixi_file_keeps_them(void **state) {
    (void)state;
    exported result = edit_and_export(PIXI, "kept.json");
    assert_lossless(result);
    assert_has(result.text, "'emit': false");
    assert_has(result.text, "'say \\'hi\\'': [\n    null,\n    {'a': 0.1}");
    assert_has(result.text, "{'type': 'wobble', 'config': {'by': 2}}");
    assert_has(result.text,
               "{'type': 'movePath', 'config': {'path': 'sin(x)', 'speed': {'list': [{'time': 0, 'value': 5}");
    assert_has(result.text, "{'blendMode': 'overlay'}");
    assert_has(result.text, "{'texture': 'hero.png'}");
}

static void they_do_not_cross_to_another_format(void **state) {
    (void)state;
    exported result = edit_and_export(PLIST, "other.json");
    assert_noted(result, "importedKeys: left out, as they came from another format");
    assert_lacks(result.text, "ids");
}

static void text_that_was_edited_by_hand_cannot_break_the_file(void **state) {
    (void)state;
    exported result = export_to(native_effect("'importedKeys': '{'"), "damaged.plist");
    assert_noted(result, "importedKeys: left out, as the text is damaged");
    result = export_to(native_effect("'importedKeys': '{\\'pex\\': {\\'elements\\': {\\'a><b\\': {},"
                                     "\\'speed\\': {\\'value\\': 9}, \\'c\\': {\\'d\\': \\'\\\\u0001\xFF\\'}}}}'"),
                       "odd.pex");
    assert_noted(result, "importedKeys: 2 are left out");
    assert_has(result.text, "<c d='\xEF\xBF\xBD\xEF\xBF\xBD'/>");
    assert_lacks(read_back(&result), "'speed'");
}

static void there_is_a_limit_to_what_is_kept(void **state) {
    (void)state;
    static char text[(1 << 20) + 100];
    snprintf(text, sizeof text, "{\"maxParticles\": 1, \"huge\": \"%*s\", \"small\": 7}", 1 << 20, "");
    mote_report report;
    mote_effect *effect = mote_effect_load_memory(text, strlen(text), scratch_path("huge.json"), NULL, &report);
    assert_contains(report.warnings, "huge: the keys that are not read are past the limit of 1 MiB");
    exported result = export_to(effect, "huge.plist");
    assert_has(result.text, "small");
    assert_lacks(result.text, "<key>huge");
}

static void the_locale_changes_nothing(void **state) {
    (void)state;
    static const char *const sources[] = {PLIST, PEX, PIXI};
    static const char *const names[] = {"locale.plist", "locale.pex", "locale.json"};
    const char *plain[3];
    for (int i = 0; i < 3; i++) {
        plain[i] = edit_and_export(sources[i], names[i]).text;
        assert_contains(plain[i], "0.5");
    }
    run_program((const char *const[]){"/usr/bin/env", "localedef", "-i", "de_DE", "-f", "ISO-8859-1",
                                      scratch_path("locales/de_DE"), NULL});
    setenv("LOCPATH", scratch_path("locales"), 1);
    if (!setlocale(LC_NUMERIC, "de_DE")) {
        skip_because("no German locale could be made; install the locales package");
    }
    for (int i = 0; i < 3; i++) {
        assert_string_equal(edit_and_export(sources[i], names[i]).text, plain[i]);
    }
    setlocale(LC_NUMERIC, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plist_keeps_them),
        cmocka_unit_test(a_pex_keeps_them),
        cmocka_unit_test(a_pixi_file_keeps_them),
        cmocka_unit_test(they_do_not_cross_to_another_format),
        cmocka_unit_test(text_that_was_edited_by_hand_cannot_break_the_file),
        cmocka_unit_test(there_is_a_limit_to_what_is_kept),
        cmocka_unit_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
