/* The IR's text and binary forms. With GPUWORTH_REFRESH_GOLDEN set, the golden dump is rewritten first. */
#include "features/front/front.h"
#include "tests/features/support.h"
#include "tests/unit.h"

#include <glob.h>
#include <stdlib.h>

#define TOUR SOURCE_DIR "/tests/features/golden/tour"

static const char *dump_of(Arena *arena, const IrUnit *unit) {
    StrBuf text = {0};
    ir_dump(unit, &text);
    return strbuf_finish(&text, arena);
}

static Bytes encoding_of(Arena *arena, const IrUnit *unit) {
    StrBuf out = {0};
    ir_encode(unit, &out);
    const Bytes bytes = {arena_copy(arena, out.data, out.length + 1, 1), out.length};
    strbuf_free(&out);
    return bytes;
}

static const char *answers_of(Arena *arena, const IrUnit *unit) {
    Program program = {.arena = arena};
    program_add(&program, unit);
    Analysis *analysis = analysis_run(&program, unit, NULL);
    StrBuf text = {0};
    for (size_t i = 0; i < analysis->loops.count; i++)
        strbuf_printf(&text, "%d %s\n", analysis->loops.items[i].pos.line,
                      analysis->loops.items[i].answer->reason);
    analysis_free(analysis);
    return strbuf_finish(&text, arena);
}

static void the_dump_matches_its_golden_file(void **state) {
    Arena *arena = *state;
    const char *dump = dump_of(arena, support_parse(arena, TOUR ".c"));
    Diag diag;
    if (getenv("GPUWORTH_REFRESH_GOLDEN"))
        assert_true(file_write_atomic(TOUR ".ir", dump, strlen(dump), &diag));
    assert_string_equal(dump, support_read(arena, TOUR ".ir"));
}

static void every_case_survives_encoding(void **state) {
    Arena *arena = *state;
    glob_t cases = {0};
    assert_int_equal(glob(SOURCE_DIR "/tests/features/*/*.c", 0, NULL, &cases), 0);
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        const IrUnit *unit = support_parse(arena, cases.gl_pathv[i]);
        const Bytes bytes = encoding_of(arena, unit);
        const IrUnit *copy = ir_decode(arena, bytes);
        assert_non_null(copy);
        const Bytes again = encoding_of(arena, copy);
        assert_int_equal(again.length, bytes.length);
        assert_memory_equal(again.data, bytes.data, bytes.length);
        assert_string_equal(dump_of(arena, copy), dump_of(arena, unit));
        assert_string_equal(answers_of(arena, copy), answers_of(arena, unit));
    }
    globfree(&cases);
}

static void bytes_of_any_other_length_are_refused(void **state) {
    Arena *arena = *state;
    const Bytes bytes = encoding_of(arena, support_parse(arena, TOUR ".c"));
    for (size_t length = 0; length <= bytes.length + 1; length++) {
        Arena scratch = {0};
        const IrUnit *unit =
            ir_decode(&scratch, (Bytes){arena_copy(&scratch, bytes.data, length, 1), length});
        assert_int_equal(unit != NULL, length == bytes.length);
        arena_free(&scratch);
    }
}

static void the_verifier_finds_a_malformed_node(void **state) {
    const IrUnit *unit = support_parse_text(*state, "void f(int n) {\n    while (n) n--;\n}\n");
    ((IrNode *)unit->functions.items[0]->body->kids[0]->kids[0])->count--;
    Diag diag;
    assert_false(ir_verify(unit, &diag));
    assert_contains(diag.text, ":2: malformed IR node");
}

static void only_flags_that_bear_on_parsing_are_kept(void **state) {
    Arena *arena = *state;
    const char *const args[] = {"-O2",           "-Iinclude", "-MD", "-D",       "N=4",      "-Xclang",
                                "-DHIDDEN",      "-o",        "a.o", "-fopenmp", "-std=c99", "-Wall",
                                "-fplugin=x.so", "-I"};
    FlagList kept = {0};
    front_keep_flags(arena, args, COUNT_OF(args), "/project", &kept);
    const char *joined = "";
    for (size_t i = 0; i < kept.count; i++)
        joined = arena_printf(arena, "%s %s", joined, kept.items[i]);
    assert_string_equal(joined, " -I /project/include -D N=4 -D_OPENMP=201511 -std=c99");
}

int main(void) {
    Arena arena = {0};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_dump_matches_its_golden_file, &arena),
        cmocka_unit_test_prestate(every_case_survives_encoding, &arena),
        cmocka_unit_test_prestate(bytes_of_any_other_length_are_refused, &arena),
        cmocka_unit_test_prestate(the_verifier_finds_a_malformed_node, &arena),
        cmocka_unit_test_prestate(only_flags_that_bear_on_parsing_are_kept, &arena),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
