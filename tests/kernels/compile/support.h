/* Units of device code, and the stage log, in a test's scratch folder. */
#ifndef TESTS_KERNELS_COMPILE_SUPPORT_H
#define TESTS_KERNELS_COMPILE_SUPPORT_H

#include "base/process.h"
#include "kernels/compile/batch.h"
#include "kernels/compile/stages.h"
#include "tests/kernels/support.h"

#include <jansson.h>

#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

static inline void add_unit(Scratch *scratch, DeviceUnits *units, const char *name, const char *text) {
    DeviceUnit *unit = ARENA_NEW(&scratch->arena, DeviceUnit);
    *unit = (DeviceUnit){.program = name, .path = scratch_write(scratch, name, text)};
    VEC_PUSH(&scratch->arena, units, unit);
}

static inline const char *new_folder(Scratch *scratch) {
    const char *folder = mkdtemp(arena_printf(&scratch->arena, "%s/built-XXXXXX", scratch->directory));
    assert_non_null(folder);
    return path_real(&scratch->arena, folder);
}

static inline StageLog *new_stage_log(Scratch *scratch) {
    StageLog *log = ARENA_NEW(&scratch->arena, StageLog);
    require(stage_log_open(&scratch->arena, path_join(&scratch->arena, new_folder(scratch), "stages.csv"),
                           log, &cause));
    return log;
}

static inline CsvTable close_stage_log(Scratch *scratch, StageLog *log) {
    CsvTable table = {0};
    require(csv_table_read(&scratch->arena, log->path, ARGV("stage", "seconds"), &table, &cause) &&
            stage_log_close(log, &cause));
    return table;
}

static inline size_t count_stages(const CsvTable *table, const char *detail, const char *outcome) {
    size_t count = 0;
    for (size_t i = 0; i < table->row_count; i++)
        count += strcmp(csv_cell(table, &table->rows[i], "detail"), detail) == 0 &&
                 strcmp(csv_cell(table, &table->rows[i], "outcome"), outcome) == 0;
    return count;
}

static inline Process run_program(Scratch *scratch, int exit_code, const char *const *argv) {
    assert_int_equal(chdir(scratch->directory), 0);
    Process process = {.argv = argv, .timeout_s = 300};
    process_run(&scratch->arena, &process, &cause);
    require(process.end == PROCESS_EXITED && process.code == exit_code);
    return process;
}

static inline void assert_keys_documented(Scratch *scratch, json_t *object) {
    const char *page = scratch_read(scratch, SOURCE_DIR "/docs/commands.md"), *key = NULL;
    json_t *value = NULL;
    assert_true(json_object_size(object) > 0);
    json_object_foreach(object, key, value) {
        assert_contains(page, arena_printf(&scratch->arena, "`%s`", key));
        if (json_is_object(value))
            assert_keys_documented(scratch, value);
    }
}

#endif
