#include "base/diag.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/strbuf.h"
#include "tests/unit.h"

#include <stdalign.h>

static void arena_memory_is_zeroed_and_aligned(void **state) {
    (void)state;
    Arena arena = {0};
    for (size_t bytes = 1; bytes < (4 << 20); bytes = bytes * 3 + 1) {
        unsigned char *memory = arena_alloc(&arena, bytes, 1);
        assert_int_equal((uintptr_t)memory % alignof(max_align_t), 0);
        assert_int_equal(memory[0] | memory[bytes - 1], 0);
        memset(memory, 0xff, bytes);
    }
    arena_free(&arena);
    assert_int_equal(arena.total_bytes, 0);
}

static void vectors_keep_their_items_as_they_grow(void **state) {
    (void)state;
    Arena arena = {0};
    VEC(size_t) squares = {0};
    for (size_t i = 0; i < 1000; i++)
        VEC_PUSH(&arena, &squares, i * i);
    for (size_t i = 0; i < 1000; i++)
        assert_int_equal(squares.items[i], i * i);
    arena_free(&arena);
}

static void string_buffers_grow(void **state) {
    (void)state;
    Arena arena = {0};
    StrBuf text = {0};
    assert_string_equal(strbuf_text(&text), "");
    strbuf_printf(&text, "%500d", 7);
    strbuf_puts(&text, "!");
    assert_string_equal(strbuf_finish(&text, &arena) + 499, "7!");
    assert_int_equal(text.length, 0);
    arena_free(&arena);
}

static void numbers_are_parsed_strictly(void **state) {
    (void)state;
    double real = 0;
    int64_t whole = 0;
    assert_true(number_parse_integer("1e7", &whole) && whole == 10000000);
    assert_false(number_parse_integer("1.5", &whole) || number_parse_integer("1e16", &whole));
    static const char *const bad[] = {"", " 1", "1 ", "1x", "nan", "inf", "1e999"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(number_parse_real(bad[i], &real));
}

static void hashes_match_the_published_fnv_values(void **state) {
    (void)state;
    assert_true(hash_bytes(HASH_SEED, "foobar", 6) == UINT64_C(0x85944171f73967e8));
    assert_true(hash_text(hash_text(HASH_SEED, "ab"), "c") != hash_text(hash_text(HASH_SEED, "a"), "bc"));
}

static void a_message_can_wrap_the_previous_one(void **state) {
    (void)state;
    Diag diag;
    assert_false(DIAG_FAIL(&diag, "cause"));
    diag_set(&diag, "place: %s", diag.text);
    assert_string_equal(diag.text, "place: cause");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_memory_is_zeroed_and_aligned),
        cmocka_unit_test(vectors_keep_their_items_as_they_grow),
        cmocka_unit_test(string_buffers_grow),
        cmocka_unit_test(numbers_are_parsed_strictly),
        cmocka_unit_test(hashes_match_the_published_fnv_values),
        cmocka_unit_test(a_message_can_wrap_the_previous_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
