/* Which files of device code may share a module. */
#include "tests/kernels/compile/support.h"

#define KERNEL_TEXT(name) "extern \"C\" __global__ void " name "(float *x) {}\n"

static Batches group(Scratch *scratch, const DeviceUnits *units, size_t size) {
    for (size_t i = 0; i < units->count; i++)
        unit_survey(&scratch->arena, units->items[i]);
    return batch_group(&scratch->arena, units, size);
}

static void comments_and_strings_hold_no_directives(void **state) {
    Scratch *scratch = *state;
    const Directives found =
        directives_scan(&scratch->arena, "/*\n#include <no.h>\n*/\n"
                                         "// #define NO\n"
                                         "  # include \"a b.h\" // first\r\n"
                                         "const char *s = \"\\\" /* __global__ void no\";\n"
                                         "#define QUOTE(x) #x\n"
                                         "#include <late.h>\n"
                                         "#pragma unroll 4\n"
                                         "__global__ /* ours */ void\nyes() {}");
    assert_int_equal(found.includes.count, 2);
    assert_string_equal(found.includes.items[0].name, "a b.h");
    assert_true(found.includes.items[0].is_quoted && found.includes.items[0].is_leading);
    assert_false(found.includes.items[1].is_quoted || found.includes.items[1].is_leading);
    assert_int_equal(found.macros.count, 1);
    assert_string_equal(found.macros.items[0], "QUOTE");
    assert_int_equal(found.kernels.count, 1);
    assert_string_equal(found.kernels.items[0], "yes");
    assert_false(found.has_pragmas || found.hides_includes);
}

static void text_may_end_anywhere(void **state) {
    Scratch *scratch = *state;
    static const char text[] = "#include \"a.h\"\n#define A '\\''\n/* b */ \"c\\\"\" __global__ void k";
    for (size_t length = 0; length < sizeof text; length++) {
        char *start = strndup(text, length);
        assert_in_range(directives_scan(&scratch->arena, start).kernels.count, 0, length == strlen(text));
        free(start);
    }
}

static void batches_fill_up_to_their_size(void **state) {
    DeviceUnits units = {0};
    add_unit(*state, &units, "a.cu", KERNEL_TEXT("a"));
    add_unit(*state, &units, "b.cu", KERNEL_TEXT("b"));
    add_unit(*state, &units, "c.cu", KERNEL_TEXT("c"));
    assert_int_equal(group(*state, &units, 3).count, 1);
    const Batches pairs = group(*state, &units, 2);
    assert_int_equal(pairs.count, 2);
    assert_int_equal(pairs.items[0].count, 2);
}

static void what_could_clash_is_kept_apart(void **state) {
    static const char *const others[] = {
        KERNEL_TEXT("b") KERNEL_TEXT("a"),     "#include \"guarded.h\"\n" KERNEL_TEXT("b"),
        "#include <cmath>\n" KERNEL_TEXT("b"), "#define H \"guarded.h\"\n#include H\n" KERNEL_TEXT("b"),
        "#pragma pack(1)\n" KERNEL_TEXT("b"),  "int no_kernel;\n",
    };
    scratch_write(*state, "guarded.h", "#pragma once\n");
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        DeviceUnits units = {0};
        add_unit(*state, &units, "a.cu", KERNEL_TEXT("a"));
        add_unit(*state, &units, "b.cu", others[i]);
        assert_int_equal(group(*state, &units, 8).count, 2);
    }
}

static void a_units_hash_covers_headers_of_headers(void **state) {
    Scratch *scratch = *state;
    DeviceUnits units = {0};
    add_unit(scratch, &units, "a.cu", "#include \"outer.h\"\n" KERNEL_TEXT("a"));
    scratch_write(scratch, "outer.h", "#pragma once\n#include \"inner.h\"\n");
    scratch_write(scratch, "inner.h", "#pragma once\n#include \"outer.h\"\nint one;\n");
    unit_survey(&scratch->arena, units.items[0]);
    assert_true(units.items[0]->hash != 0 && unit_is_unchanged(units.items[0]));
    scratch_write(scratch, "inner.h", "#pragma once\n#include \"outer.h\"\nint two;\n");
    assert_false(unit_is_unchanged(units.items[0]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(comments_and_strings_hold_no_directives), SCRATCH_TEST(text_may_end_anywhere),
        SCRATCH_TEST(batches_fill_up_to_their_size), SCRATCH_TEST(what_could_clash_is_kept_apart),
        SCRATCH_TEST(a_units_hash_covers_headers_of_headers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
