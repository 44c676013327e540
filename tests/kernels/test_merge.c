/* Splitting a manifest, and merging results folders that the tests write themselves. */
#include "base/process.h"
#include "kernels/cluster/merge.h"
#include "kernels/cluster/shard.h"
#include "tests/kernels/support.h"

#include <jansson.h>
#include <sys/file.h>

#define HEADER "version,source_hash,function,params,port_hash,method,profile,check,cpu_s,note\n"
#define ROW(function, check, seconds)                                                                        \
    "1,00ab," function ",n=1,p1,suite-1,../profiles/m.ini," check "," seconds ",\n"
#define TRACE_HEADER "source_hash,function,params,port_hash,task,seconds\n"
#define TRACE(function, seconds) "00ab," function ",n=1,p1,kernel," seconds "\n"

enum { PROGRAMS = 23 };

static const char runner[] = BINARY_DIR "/gpuworth-measure";

static Manifest programs(Arena *arena, bool is_reversed) {
    Manifest manifest = {0};
    for (int i = 0; i < PROGRAMS; i++)
        VEC_PUSH(arena, &manifest,
                 (BundleEntry){.function = arena_printf(arena, "%d", is_reversed ? PROGRAMS - 1 - i : i),
                               .method = METHOD_SUITE,
                               .source = "f.c"});
    return manifest;
}

/* A bit for each program. */
static unsigned share_of(Arena *arena, size_t number, size_t count, bool is_reversed) {
    Manifest manifest = programs(arena, is_reversed);
    shard_select(&(Shard){.number = number, .count = count}, &manifest);
    unsigned share = 0;
    for (size_t i = 0; i < manifest.count; i++)
        share |= 1U << strtol(manifest.items[i].function, NULL, 10);
    return share;
}

static void shards_are_even_and_cover_every_program_once(void **state) {
    Arena *arena = &((Scratch *)*state)->arena;
    for (size_t count = 1; count <= PROGRAMS + 2; count++) {
        unsigned all = 0;
        for (size_t number = 1; number <= count; number++) {
            const unsigned share = share_of(arena, number, count, false);
            assert_in_range(__builtin_popcount(share), PROGRAMS / count, (PROGRAMS + count - 1) / count);
            assert_int_equal(share, share_of(arena, number, count, true));
            assert_int_equal(all & share, 0);
            all |= share;
        }
        assert_int_equal(all, (1U << PROGRAMS) - 1);
    }
}

static void a_shard_is_written_as_k_of_n(void **state) {
    (void)state;
    static const char *const bad[] = {"",     "2",    "0/4",   "5/4",     "1/0",
                                      "-1/4", "1/4x", "1 / 4", "1/10001", "1/18446744073709551617"};
    Shard shard;
    require(shard_parse("08/10", &shard, &cause));
    assert_true(shard.number == 8 && shard.count == 10);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(shard_parse(bad[i], &shard, &cause));
        assert_contains(cause.text, "write K/N");
    }
}

/* Its profile holds the folder's name. */
static void write_results(Scratch *scratch, const char *folder, const char *table, const char *traces) {
    Arena *arena = &scratch->arena;
    write_with_folders(scratch, path_join(arena, folder, "measurements/m.csv"), table);
    write_with_folders(scratch, path_join(arena, folder, "measurements/traces/m.csv"), traces);
    write_with_folders(scratch, path_join(arena, folder, "profiles/m.ini"), folder);
}

static void write_shard(Scratch *scratch, size_t number, const char *split, bool is_finished,
                        const char *table) {
    const ShardStatus status = {{.number = number, .count = 6}, split, "m", is_finished, 1};
    const char *folder = shard_folder(&scratch->arena, &status.shard, "out [1]");
    write_results(scratch, folder, table, "");
    require(shard_write_status(scratch_path(scratch, folder), &status, &cause));
}

#define MERGE(scratch, code, ...)                                                                            \
    run_merge(scratch, code, (const char *const[]){runner, "merge", __VA_ARGS__, NULL})

static Process run_merge(Scratch *scratch, int exit_code, const char *const *argv) {
    assert_int_equal(chdir(scratch->directory), 0);
    Process process = {.argv = argv, .timeout_s = 60};
    process_run(&scratch->arena, &process, &cause);
    require(process.end == PROCESS_EXITED && process.code == exit_code);
    return process;
}

static void rows_keep_their_own_profiles_and_traces(void **state) {
    Scratch *scratch = *state;
    write_results(scratch, "a", HEADER ROW("f", "ok", "1"),
                  TRACE_HEADER TRACE("f", "1") TRACE("unfinished", "9"));
    write_results(scratch, "b", HEADER ROW("g", "ok", "2"), TRACE_HEADER TRACE("g", "2"));
    write_with_folders(scratch, "a/stages/m.csv", "stage,program\ngenerate,f\nrun,f\nrun,f\n");
    write_with_folders(scratch, "b/stages/m.csv", "stage,program\ngenerate,f\nrun,g\n");
    for (int again = 0; again < 2; again++) {
        const Process merge = MERGE(scratch, 0, "a", "b", "./a/", "-o", "all", "--strict");
        assert_contains(merge.out, again ? "2 rows, of which 0 are new. Seen twice: 2 equal"
                                         : "2 rows, of which 2 are new. Seen twice: 0 equal");
        assert_contains(merge.out, again ? "Profiles copied: 0" : "Profiles copied: 2");
        assert_string_equal(read_text(scratch, "all/measurements/m.csv"),
                            HEADER ROW("f", "ok", "1") "1,00ab,g,n=1,p1,suite-1,../profiles/m-2.ini,ok,2,\n");
        assert_string_equal(read_text(scratch, "all/profiles/m.ini"), "a");
        assert_string_equal(read_text(scratch, "all/profiles/m-2.ini"), "b");
        assert_string_equal(read_text(scratch, "all/measurements/traces/m.csv"),
                            TRACE_HEADER TRACE("f", "1") TRACE("g", "2"));
        assert_string_equal(read_text(scratch, "all/stages/m.csv"),
                            "stage,program\ngenerate,f\nrun,f\nrun,f\nrun,g\n");
    }
}

static void two_measurements_of_a_row_conflict(void **state) {
    Scratch *scratch = *state;
    write_results(scratch, "old", HEADER ROW("f", "ok", "1"), TRACE_HEADER TRACE("f", "1"));
    write_results(scratch, "new", HEADER ROW("f", "ok", "2"), TRACE_HEADER TRACE("f", "2"));
    assert_contains(MERGE(scratch, STATUS_INCOMPLETE, "new", "-o", "old", "--strict").err,
                    "f(n=1) was measured twice: kept old/measurements/m.csv: row 2, left out "
                    "new/measurements/m.csv: row 2");
    assert_string_equal(read_text(scratch, "old/measurements/m.csv"), HEADER ROW("f", "ok", "1"));
    assert_false(file_is_regular("old/profiles/m-2.ini"));

    MERGE(scratch, 0, "new", "-o", "old", "--keep", "new");
    assert_string_equal(read_text(scratch, "old/measurements/m.csv"),
                        HEADER "1,00ab,f,n=1,p1,suite-1,../profiles/m-2.ini,ok,2,\n");
    assert_string_equal(read_text(scratch, "old/measurements/traces/m.csv"), TRACE_HEADER TRACE("f", "2"));
}

static void a_measurement_replaces_a_failure_and_never_the_reverse(void **state) {
    Scratch *scratch = *state;
    write_results(scratch, "old", HEADER ROW("f", "timeout", "") ROW("g", "ok", "1"), "");
    write_results(scratch, "new", HEADER ROW("f", "ok", "2") ROW("g", "crashed", ""), "");
    MERGE(scratch, 0, "old", "new", "-o", "first", "--strict");
    MERGE(scratch, 0, "old", "new", "-o", "second", "--strict", "--keep", "new");
    const CsvTable table = read_table(scratch, "first/measurements/m.csv");
    assert_true(table.row_count == 2 && count_cells(&table, "check", "ok") == 2);
    assert_string_equal(read_text(scratch, "first/measurements/m.csv"),
                        read_text(scratch, "second/measurements/m.csv"));
}

static void an_older_table_gains_columns_and_knows_its_rows(void **state) {
    Scratch *scratch = *state;
    write_results(scratch, "data",
                  "\ufeffOur rows\r\nVersion;Source "
                  "Hash;Function;Params;Method;Check;CPU_s;Mine\r\n1;00ab;f;n=1;suite-1;ok;0,5;\"=a;b\"",
                  "");
    write_results(scratch, "new",
                  HEADER ROW("f", "ok", "2") "1,00ab,f,n=1,p2,port-1,,ok,3,\n1,00ab,f,n=1,p3,port-1,,ok,4,\n",
                  "");
    assert_contains(MERGE(scratch, 0, "new", "-o", "data").out, "3 rows, of which 2 are new");
    assert_string_equal(read_text(scratch, "data/measurements/m.csv"),
                        "version,source_hash,function,params,method,check,cpu_s,mine,port_hash,profile,note\n"
                        "1,00ab,f,n=1,suite-1,ok,0.5,\"'=a;b\",,,\n1,00ab,f,n=1,port-1,ok,3,,p2,,\n1,00ab,f,"
                        "n=1,port-1,ok,4,,p3,,\n");
}

static void our_own_dataset_comes_through_unchanged(void **state) {
    Scratch *scratch = *state;
    static const char datasets[] = SOURCE_DIR "/datasets";
    MERGE(scratch, 0, datasets, "-o", "copy");
    assert_string_equal(read_text(scratch, "copy/measurements/h100-second-host.csv"),
                        read_text(scratch, SOURCE_DIR "/datasets/measurements/h100-second-host.csv"));
}

static void a_table_that_is_cut_anywhere_gives_its_whole_rows(void **state) {
    Scratch *scratch = *state;
    static const char whole[] = HEADER ROW("f", "ok", "1") "1,00ab,g,n=1,p1,suite-1,,error,,\"a, b\"\n";
    const size_t first_end = strlen(HEADER ROW("f", "ok", "1"));
    write_results(scratch, "cut", "", "");
    for (size_t length = 0; length < sizeof whole; length++) {
        scratch_write(scratch, "cut/measurements/m.csv", arena_strndup(&scratch->arena, whole, length));
        const char *folder = scratch_path(scratch, "cut");
        const MergeRequest request = {
            {&folder, 1, 1}, scratch_path(scratch, arena_printf(&scratch->arena, "%zu", length)), KEEP_OLD};
        MergeReport report;
        require(merge_folders(&scratch->arena, &request, &report, &cause));
        const bool lacks_only_the_note =
            length == (size_t)(strchr(whole, '"') - whole); /* as a whole row may */
        assert_int_equal(report.tables.items[0].rows,
                         (length + 1 >= first_end) + (length + 2 >= sizeof whole || lacks_only_the_note));
    }
}

static void a_workload_that_is_cut_at_a_quote_is_not_whole(void **state) {
    Scratch *scratch = *state;
    static const char start[] =
        "version,source_hash,function,params,check,workload\n1,00ab,f,n=1,ok,\"{\"\"n\"";
    write_results(scratch, "cut", start, "");
    assert_contains(MERGE(scratch, 0, "cut", "-o", "all").err,
                    "the last line is cut short, and was left out");
    write_results(scratch, "cut", arena_printf(&scratch->arena, "%s\":1}\"", start), "");
    assert_contains(MERGE(scratch, 0, "cut", "-o", "all", "--strict").out, "1 rows, of which 1 are new");
}

static void missing_and_unfinished_shards_are_named(void **state) {
    Scratch *scratch = *state;
    write_shard(scratch, 1, "s", true, HEADER ROW("f", "ok", "1"));
    write_shard(scratch, 3, "s", false, HEADER ROW("g", "ok", "1"));
    write_shard(scratch, 4, "s", true, HEADER); /* it has lost its row */
    const Process merge = MERGE(scratch, STATUS_INCOMPLETE, "out [1]", "--strict", "--format", "json");
    assert_contains(merge.err, "m: shards 2,5-6 of 6 are missing");
    assert_contains(merge.err, "m: shards 3-4 of 6 are unfinished");
    assert_contains(merge.out, "\"shards\": 6, \"missing\": [2, 5, 6], \"unfinished\": [3, 4]");
    assert_int_equal(read_table(scratch, "out [1]/measurements/m.csv").row_count, 2);

    write_shard(scratch, 2, "of another bundle", true, HEADER ROW("h", "ok", "1"));
    assert_contains(MERGE(scratch, 0, "out [1]").err, "shards 2,5-6 of 6 are missing");
}

static void assert_documented(Arena *arena, const char *page, json_t *object) {
    const char *key = NULL;
    json_t *value = NULL;
    assert_true(json_object_size(object) > 0);
    json_object_foreach(object, key, value) {
        assert_contains(page, arena_printf(arena, "`%s`", key));
        if (json_is_object(json_array_get(value, 0)))
            assert_documented(arena, page, json_array_get(value, 0));
    }
}

static void the_report_is_json_whatever_the_names_and_is_documented(void **state) {
    Scratch *scratch = *state;
    write_shard(scratch, 1, "s", true, HEADER ROW("f", "ok", "1") ROW("f", "ok", "2"));
    json_t *report =
        json_loads(MERGE(scratch, 0, "out [1]", "-o", "\"\u00e9\\\xff\n", "--format", "json").out, 0, NULL);
    const char *path = NULL, *function = NULL;
    assert_int_equal(json_unpack(report, "{s:[{s:s}], s:[{s:s}]}", "tables", "path", &path, "conflicts",
                                 "function", &function),
                     0);
    assert_string_equal(path, "\"\u00e9\\\ufffd\n/measurements/m.csv");
    assert_documented(&scratch->arena, read_text(scratch, SOURCE_DIR "/docs/clusters.md"), report);
    json_decref(report);
}

static void bad_input_changes_nothing(void **state) {
    Scratch *scratch = *state;
    static const char *const cases[][2] = {
        {HEADER "2,00ab,g,n=1,p1,suite-1,,ok,1,\n",
         "row 2, column 'version': version 2 needs a newer gpuworth"},
        {HEADER "1,00ab,g,n=1,p1,suite-1,gone.ini,ok,1,\n",
         "row 2, column 'profile': bad/measurements/gone.ini: cannot read"},
        {HEADER "1,00ab,,n=1,p1,suite-1,,ok,1,\n", "column 'function': the cell is empty"},
        {"function,x,x\nf,1,2\n", "the header names it twice"},
        {"function,,x\nf,1,2\n", "row 2: column 2 has no name"},
        {"function;a;b;c\nf;1.5;2,5;119,121\n",
         "'119,121' could hold a decimal mark or a thousands separator"},
        {"something else\n", "no header row"}};
    write_results(scratch, "good", HEADER ROW("f", "ok", "1"), "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_results(scratch, "bad", cases[i][0], "");
        assert_contains(MERGE(scratch, STATUS_BAD_INPUT, "good", "bad", "-o", "all").err, cases[i][1]);
        assert_false(file_is_directory("all/measurements") || file_is_directory("all/profiles"));
    }
    assert_contains(MERGE(scratch, STATUS_BAD_INPUT, "good", "bad").err,
                    "name the folder to merge into with -o");
    assert_contains(MERGE(scratch, STATUS_BAD_INPUT, "good").err, "good: it holds no shards");
    assert_contains(MERGE(scratch, STATUS_BAD_INPUT, "good/profiles").err, "not a results folder");
    assert_contains(MERGE(scratch, STATUS_BAD_INPUT, "none").err, "none: No such file");
    write_results(scratch, "bad", HEADER "1,00ab,g", "");
    assert_contains(MERGE(scratch, STATUS_BAD_INPUT, "good", "-o", "bad").err, "the last line is cut short");
}

static void a_table_that_a_run_is_writing_is_not_replaced(void **state) {
    Scratch *scratch = *state;
    write_results(scratch, "a", HEADER ROW("f", "ok", "1"), "");
    write_results(scratch, "busy", HEADER, "");
    const int held = open(scratch_path(scratch, "busy/measurements/m.csv"), O_WRONLY | O_CLOEXEC);
    assert_int_equal(flock(held, LOCK_EX), 0);
    assert_contains(MERGE(scratch, STATUS_BAD_INPUT, "a", "-o", "busy").err, "is writing it");
    MERGE(scratch, 0, "busy", "-o", "a");
    close(held);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(shards_are_even_and_cover_every_program_once),
                                       cmocka_unit_test(a_shard_is_written_as_k_of_n),
                                       SCRATCH_TEST(rows_keep_their_own_profiles_and_traces),
                                       SCRATCH_TEST(two_measurements_of_a_row_conflict),
                                       SCRATCH_TEST(a_measurement_replaces_a_failure_and_never_the_reverse),
                                       SCRATCH_TEST(an_older_table_gains_columns_and_knows_its_rows),
                                       SCRATCH_TEST(our_own_dataset_comes_through_unchanged),
                                       SCRATCH_TEST(a_table_that_is_cut_anywhere_gives_its_whole_rows),
                                       SCRATCH_TEST(a_workload_that_is_cut_at_a_quote_is_not_whole),
                                       SCRATCH_TEST(missing_and_unfinished_shards_are_named),
                                       SCRATCH_TEST(the_report_is_json_whatever_the_names_and_is_documented),
                                       SCRATCH_TEST(bad_input_changes_nothing),
                                       SCRATCH_TEST(a_table_that_a_run_is_writing_is_not_replaced)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
