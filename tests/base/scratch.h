/* Temporary files, and capturing what a function prints. */
#ifndef TESTS_BASE_SCRATCH_H
#define TESTS_BASE_SCRATCH_H

#include "base/file.h"
#include "tests/unit.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A test's state: a folder and an arena, both released after it. */
typedef struct {
    Arena arena;
    const char *directory;
    int saved_stdout, saved_stderr;
    const char *out, *err; /* set by capture_end */
} Scratch;

static inline int scratch_setup(void **state) {
    Scratch *scratch = checked_realloc(NULL, sizeof *scratch);
    *scratch = (Scratch){0};
    scratch->directory = mkdtemp(arena_strdup(&scratch->arena, P_tmpdir "/gpuworth-test-XXXXXX"));
    *state = scratch;
    return scratch->directory ? 0 : -1;
}

static inline int scratch_remove(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static inline int scratch_teardown(void **state) {
    Scratch *scratch = *state;
    const int result = nftw(scratch->directory, scratch_remove, 8, FTW_DEPTH | FTW_PHYS);
    arena_free(&scratch->arena);
    free(scratch);
    return result;
}

#define SCRATCH_TEST(function) cmocka_unit_test_setup_teardown(function, scratch_setup, scratch_teardown)

static inline const char *scratch_path(Scratch *scratch, const char *name) {
    return path_join(&scratch->arena, scratch->directory, name);
}

/* Returns the file's path. */
static inline const char *scratch_write(Scratch *scratch, const char *name, const char *text) {
    const char *path = scratch_path(scratch, name);
    Diag diag;
    if (!file_write_atomic(path, text, strlen(text), &diag))
        fail_msg("%s", diag.text);
    return path;
}

static inline const char *scratch_read(Scratch *scratch, const char *path) {
    Bytes contents = {"", 0};
    Diag diag;
    if (!file_read(&scratch->arena, path, 1 << 28, &contents, &diag))
        fail_msg("%s", diag.text);
    return contents.data;
}

/* `text` with the first `old` replaced. */
static inline const char *scratch_replace(Scratch *scratch, const char *text, const char *old,
                                          const char *new) {
    const char *at = strstr(text, old);
    assert_contains(text, old);
    return at ? arena_printf(&scratch->arena, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old))
              : text;
}

static inline void redirect(int descriptor, int to) {
    fflush(NULL);
    if (to < 0)
        abort();
    dup2(to, descriptor);
    close(to);
}

static inline void capture_begin(Scratch *scratch) {
    scratch->saved_stdout = dup(STDOUT_FILENO);
    scratch->saved_stderr = dup(STDERR_FILENO);
    redirect(STDOUT_FILENO, creat(scratch_path(scratch, "stdout"), 0600));
    redirect(STDERR_FILENO, creat(scratch_path(scratch, "stderr"), 0600));
}

static inline void capture_end(Scratch *scratch) {
    redirect(STDOUT_FILENO, scratch->saved_stdout);
    redirect(STDERR_FILENO, scratch->saved_stderr);
    scratch->out = scratch_read(scratch, scratch_path(scratch, "stdout"));
    scratch->err = scratch_read(scratch, scratch_path(scratch, "stderr"));
}

/* Splits `line` at spaces into an argument vector and returns its length. */
static inline int scratch_arguments(Scratch *scratch, const char *line, char ***argv) {
    *argv = ARENA_ARRAY(&scratch->arena, char *, strlen(line) + 1);
    int argc = 0;
    for (char *rest = arena_strdup(&scratch->arena, line); rest;)
        (*argv)[argc++] = strsep(&rest, " ");
    return argc;
}

#endif
