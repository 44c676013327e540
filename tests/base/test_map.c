#include "base/map.h"
#include "tests/unit.h"

enum { COUNT = 1000 };
static char values[COUNT];

static void numbers_survive_growth_and_can_be_replaced(void **state) {
    (void)state;
    Arena arena = {0};
    Map map = {0};
    assert_null(map_get(&map, 0));
    for (uint64_t i = 0; i < COUNT; i++)
        map_put(&arena, &map, i << 40, &values[i]);
    for (uint64_t i = 0; i < COUNT; i++) {
        assert_ptr_equal(map_get(&map, i << 40), &values[i]);
        assert_null(map_get(&map, (i << 40) + 1));
    }
    map_put(&arena, &map, 0, &values[7]);
    assert_ptr_equal(map_get(&map, 0), &values[7]);
    assert_int_equal(map.count, COUNT);
    arena_free(&arena);
}

static void text_is_compared_by_content(void **state) {
    (void)state;
    Arena arena = {0};
    Map map = {0};
    map_put_text(&arena, &map, arena_strdup(&arena, "rows"), &values[0]);
    map_put_text(&arena, &map, "", &values[1]);
    assert_ptr_equal(map_get_text(&map, "rows"), &values[0]);
    assert_ptr_equal(map_get_text(&map, ""), &values[1]);
    assert_null(map_get_text(&map, "row"));
    arena_free(&arena);
}

static bool same_address(const void *stored, const void *wanted) {
    return stored == wanted;
}

static void keys_with_one_hash_stay_apart(void **state) {
    (void)state;
    Arena arena = {0};
    Map map = {0};
    for (size_t i = 1; i < COUNT; i++)
        map_put_by(&arena, &map, 42, &values[i], same_address, &values[i]);
    for (size_t i = 1; i < COUNT; i++)
        assert_ptr_equal(map_get_by(&map, 42, &values[i], same_address), &values[i]);
    assert_null(map_get_by(&map, 42, &values[0], same_address));
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_survive_growth_and_can_be_replaced),
        cmocka_unit_test(text_is_compared_by_content),
        cmocka_unit_test(keys_with_one_hash_stay_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
