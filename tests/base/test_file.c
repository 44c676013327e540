#include "tests/base/scratch.h"

#include <sys/stat.h>

static void reading_refuses_missing_and_oversized_files(void **state) {
    Scratch *scratch = *state;
    const char *path = scratch_write(scratch, "five", "12345");
    Bytes contents;
    Diag diag;
    assert_true(file_read(&scratch->arena, path, 5, &contents, &diag));
    assert_string_equal(contents.data, "12345");
    assert_false(file_read(&scratch->arena, path, 4, &contents, &diag));
    assert_contains(diag.text, "larger than the limit");
    assert_false(file_read(&scratch->arena, scratch_path(scratch, "none"), 5, &contents, &diag));
    assert_contains(diag.text, "none: cannot read: No such file");
    assert_false(file_read(&scratch->arena, scratch->directory, 5, &contents, &diag));
    assert_contains(diag.text, "Is a directory");
}

static void replacing_keeps_links_and_permissions(void **state) {
    Scratch *scratch = *state;
    const char *path = scratch_write(scratch, "file", "old");
    assert_int_equal(chmod(path, 0640), 0);
    assert_int_equal(symlink(path, scratch_path(scratch, "link")), 0);
    scratch_write(scratch, "link", "new");
    assert_string_equal(scratch_read(scratch, path), "new");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

static void writing_needs_its_directory(void **state) {
    Scratch *scratch = *state;
    const char *path = scratch_path(scratch, "a/b/file");
    Diag diag;
    assert_false(file_write_atomic(path, "x", 1, &diag));
    assert_contains(diag.text, "cannot write");
    assert_true(file_make_directories(path_directory(&scratch->arena, path), &diag));
    assert_true(file_write_atomic(path, "x", 1, &diag));
    assert_true(file_is_regular(path));
    assert_false(file_make_directories(path, &diag));
}

static void paths_split_and_join(void **state) {
    Arena *arena = &((Scratch *)*state)->arena;
    assert_string_equal(path_join(arena, "a/", "b"), "a/b");
    assert_string_equal(path_join(arena, "a", "/b"), "/b");
    assert_string_equal(path_join(arena, ".", "b"), "b");
    assert_string_equal(path_directory(arena, "b.c"), ".");
    assert_string_equal(path_base_name("a/b.c"), "b.c");
    assert_string_equal(path_extension("a.d/b"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(reading_refuses_missing_and_oversized_files),
        SCRATCH_TEST(replacing_keeps_links_and_permissions),
        SCRATCH_TEST(writing_needs_its_directory),
        SCRATCH_TEST(paths_split_and_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
