#include "base/wire.h"
#include "tests/base/scratch.h"

typedef struct {
    int64_t numbers[6];
    const char *texts[3];
    size_t count;
    const double *items;
} Message;

static const Message sample = {
    {0, 127, 128, -1, INT64_MIN, INT64_MAX}, {"loop", "", NULL}, 2, (const double[]){0.5, -3}};

static void describe(Wire *wire, Message *message) {
    for (size_t i = 0; i < COUNT_OF(message->numbers); i++)
        message->numbers[i] = wire_int(wire, message->numbers[i]);
    for (size_t i = 0; i < COUNT_OF(message->texts); i++)
        message->texts[i] = wire_text(wire, message->texts[i]);
    message->count = wire_count(wire, message->count);
    message->items = wire_array(wire, message->items, message->count, sizeof(double));
}

static Bytes encoded_sample(Arena *arena) {
    StrBuf out = {0};
    Message message = sample;
    describe(&(Wire){.out = &out}, &message);
    const size_t length = out.length;
    return (Bytes){strbuf_finish(&out, arena), length};
}

static void a_message_comes_back_as_it_went(void **state) {
    Arena *arena = &((Scratch *)*state)->arena;
    Wire wire = {.in = encoded_sample(arena), .arena = arena};
    Message message = {0};
    describe(&wire, &message);
    assert_false(wire.failed);
    assert_int_equal(wire.in.length, 0);
    assert_memory_equal(message.numbers, sample.numbers, sizeof sample.numbers);
    assert_string_equal(message.texts[0], "loop");
    assert_string_equal(message.texts[1], "");
    assert_null(message.texts[2]);
    assert_int_equal(message.count, sample.count);
    assert_memory_equal(message.items, sample.items, sample.count * sizeof(double));
}

static void a_message_cut_anywhere_fails(void **state) {
    Arena *arena = &((Scratch *)*state)->arena;
    const Bytes whole = encoded_sample(arena);
    for (size_t length = 0; length < whole.length; length++) {
        Wire wire = {.in = {whole.data, length}, .arena = arena};
        Message message = {0};
        describe(&wire, &message);
        assert_true(wire.failed);
        assert_null(message.items);
    }
}

static void a_count_past_the_end_or_open_text_fails(void **state) {
    (void)state;
    Wire count = {.in = {"\011ab", 3}}, text = {.in = {"\002ab", 3}};
    assert_int_equal(wire_count(&count, 0), 0);
    assert_null(wire_text(&text, NULL));
    assert_true(count.failed && text.failed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_message_comes_back_as_it_went),
        SCRATCH_TEST(a_message_cut_anywhere_fails),
        cmocka_unit_test(a_count_past_the_end_or_open_text_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
