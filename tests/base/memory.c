#include "base/memory.h"

#include "support/allocator.h"
#include "support/test.h"

static bool grow_an_array(const mote_allocator *allocator, void *context) {
    (void)context;
    int *items = NULL;
    size_t capacity = 0;
    int count = 0;
    for (; count < 100 && mote_reserve(allocator, &items, &capacity, (size_t)count + 1, sizeof *items); count++) {
        items[count] = count;
    }
    for (int i = 0; i < count; i++) {
        assert_int_equal(items[i], i);
    }
    mote_free(allocator, items);
    return count == 100;
}

static void a_refused_growth_keeps_the_array(void **state) {
    (void)state;
    test_each_allocation_failing(grow_an_array, NULL);
}

static void an_overflowing_size_never_reaches_the_allocator(void **state) {
    (void)state;
    test_allocator counter;
    test_allocator_init(&counter);
    assert_null(mote_allocate(&counter.allocator, SIZE_MAX / 2, 2));
    assert_int_equal(counter.requests, 0);
}

static void structs_of_other_releases_are_cut_or_padded(void **state) {
    (void)state;
    size_t older[2] = {sizeof older, 7};
    size_t newer[3] = {1, 1, 1};
    assert_true(mote_read_sized(newer, sizeof newer, older));
    assert_int_equal(newer[1], 7);
    assert_int_equal(newer[2], 0);

    newer[2] = 1;
    mote_write_sized(newer, sizeof newer, older, sizeof older);
    assert_int_equal(newer[0], sizeof newer);
    assert_int_equal(newer[2], 0);

    older[0] = 0;
    assert_false(mote_read_sized(newer, sizeof newer, older));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refused_growth_keeps_the_array),
        cmocka_unit_test(an_overflowing_size_never_reaches_the_allocator),
        cmocka_unit_test(structs_of_other_releases_are_cut_or_padded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
