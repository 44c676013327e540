/* Reading what the harness wrote into a test's scratch folder. */
#ifndef TESTS_KERNELS_SUPPORT_H
#define TESTS_KERNELS_SUPPORT_H

#include "base/csv_table.h"
#include "tests/base/scratch.h"

#define FAKE_NVCC BINARY_DIR "/tests/kernels/fake/nvcc"

/* `require(call(..., &cause))` fails the test with the call's own message. */
static Diag cause;

static inline void require(bool ok) {
    if (!ok) {
        fail_msg("%s", cause.text);
        abort(); /* not reached, which the static analyser can't tell */
    }
}

static inline void write_with_folders(Scratch *scratch, const char *name, const char *text) {
    require(file_make_directories(path_directory(&scratch->arena, scratch_path(scratch, name)), &cause));
    scratch_write(scratch, name, text);
}

static inline const char *read_text(Scratch *scratch, const char *name) {
    return scratch_read(scratch, scratch_path(scratch, name));
}

static inline CsvTable read_table(Scratch *scratch, const char *name) {
    CsvTable table = {0};
    const char *const columns[] = {"function", "params", NULL};
    require(csv_table_read(&scratch->arena, scratch_path(scratch, name), columns, &table, &cause));
    return table;
}

static inline size_t count_cells(const CsvTable *table, const char *column, const char *text) {
    size_t count = 0;
    for (size_t i = 0; i < table->row_count; i++)
        count += strcmp(csv_cell(table, &table->rows[i], column), text) == 0;
    return count;
}

#endif
