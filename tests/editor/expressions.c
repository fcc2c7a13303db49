// What may be typed in a number field.
#include "editor/model/expression.h"
#include "support/test.h"

static void arithmetic_is_worked_out(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double result;
    } cases[] = {
        {"120*2", 240}, {" 1 + 2*3 ", 7}, {"(1+2)/4", 0.75}, {"-2^2", -4},     {"2^-1", 0.5}, {"8-2-1", 5},
        {"1e3", 1000},  {".5", 0.5},      {"12,5", 12.5},    {"0,125", 0.125}, {"2 s", 2},    {"3s/2", 1.5},
        {"*2", 20},     {"/4+1", 3.5},    {"+=5", 15},       {"-=2*2", 6},     {"-5", -5},    {"\u22125\u00d72", -10},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        double result = 0;
        const char *fault = expression_evaluate(cases[i].text, 10, " s", &result);
        if (fault || result != cases[i].result) {
            fail_msg("%s gave %g (%s)", cases[i].text, result, fault ? fault : "no fault");
        }
    }
}

static void a_prefix_is_never_taken(void **state) {
    (void)state;
    static const char *const texts[] = {"",    "120*", "12px", "1 2", "1.2.3", "(1",    "1)",    "0x10",
                                        "nan", "inf",  "1/0",  "1e",  "1e999", "1,000", "1,2,3", "2 ms"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        double result = 0;
        if (!expression_evaluate(texts[i], 10, " s", &result) || result != 10) {
            fail_msg("\"%s\" was taken for %g", texts[i], result);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_worked_out),
        cmocka_unit_test(a_prefix_is_never_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
