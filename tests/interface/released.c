// Holds the headers to released.def. .ci/interface checks that it leaves nothing out, and that the libraries export it.
#include "mote/gl.h"
#include "mote/load.h"
#include "mote/sdl.h"
#include "support/test.h"

typedef enum aspect {
    SIGNATURES,
    LAYOUTS,
    VALUES,
} aspect;

typedef struct pin {
    aspect about;
    bool holds;
    const char *name;
} pin;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define HAS_TYPE(pointer, ...) _Generic(pointer, __VA_ARGS__ : true, default : false)
#define FUNCTION(name, ...) {SIGNATURES, HAS_TYPE(&name, __VA_ARGS__), #name},
#define TYPE(name, ...) {SIGNATURES, HAS_TYPE((name *)NULL, __VA_ARGS__), #name},
#define STRUCT(name, bytes) {LAYOUTS, sizeof(name) == (bytes), #name},
#define FIELD(name, field, offset, ...)                                                                                \
    {LAYOUTS, offsetof(name, field) == (offset) && HAS_TYPE(&((name *)NULL)->field, __VA_ARGS__), #name "." #field},
#define CONSTANT(name, value) {VALUES, (name) == (value), #name},
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(misc-redundant-expression): both sides being equal is the point
static const pin pins[] = {
#include "released.def"
};
// NOLINTEND(misc-redundant-expression)

static void expect_unchanged(aspect about) {
    for (size_t n = 0; n < sizeof pins / sizeof *pins; n++) {
        if (pins[n].about == about && !pins[n].holds) {
            fail_msg("%s is not as it was released", pins[n].name);
        }
    }
}

static void functions_keep_their_signatures(void **state) {
    (void)state;
    expect_unchanged(SIGNATURES);
}

static void structs_keep_their_layouts(void **state) {
    (void)state;
    if (sizeof(void *) != 8) {
        skip_because("layouts are pinned for 64-bit targets");
    }
    expect_unchanged(LAYOUTS);
}

static void constants_keep_their_values(void **state) {
    (void)state;
    expect_unchanged(VALUES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_keep_their_signatures),
        cmocka_unit_test(structs_keep_their_layouts),
        cmocka_unit_test(constants_keep_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
