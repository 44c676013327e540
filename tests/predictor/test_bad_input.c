/* Bad input gets one message and its exit code, and costs no other file its advice. */
#include "base/strbuf.h"
#include "tests/predictor/cli.h"

/* Advises on bad.c and a sound file, and returns the report. */
static json_t *beside_a_sound_file(Cli *cli, int code, const char *options, const char *status) {
    write_file(cli, "sound.c", matrix_product);
    json_t *report = run_json(cli, code, "advise", "%s bad.c sound.c --param n=2048", options);
    assert_string_equal(text_at(report, "files/0/status"), status);
    assert_contains(cli->err, text_at(report, "files/0/messages/0"));
    assert_string_equal(text_at(report, "files/1/status"), "complete");
    assert_string_equal(text_at(region_of(report, "multiply"), "verdict"), "port");
    return report;
}

static void assert_fails_alone(Cli *cli, const char *message) {
    beside_a_sound_file(cli, 2, "-j1", "failed");
    assert_one_message(cli, message);
    assert_contains(cli->err, "gpuworth: error: bad.c");
}

static void a_missing_file(void **state) {
    assert_fails_alone(*state, "No such file");
}

static void a_binary_file(void **state) {
    static const char program[] = "\177ELF\2\1\1\0\0\0";
    write_bytes(*state, "bad.c", program, sizeof program);
    assert_fails_alone(*state, "binary file");
}

static void a_file_past_the_size_limit(void **state) {
    enum { LIMIT_BYTES = 16 << 20 };
    Cli *cli = *state;
    write_bytes(cli, "bad.c", memset(arena_alloc(cli->arena, LIMIT_BYTES + 1, 1), ' ', LIMIT_BYTES + 1),
                LIMIT_BYTES + 1);
    assert_fails_alone(cli, "limit");
}

static void a_syntax_error_costs_its_function(void **state) {
    Cli *cli = *state;
    write_file(cli, "bad.c",
               arena_printf(cli->arena,
                            "void broken(int n, float *a) {\n"
                            "    for (int i = 0; i < n; i++) a[i] = 1 +;\n"
                            "}\n%s",
                            vector_add));
    const json_t *report = beside_a_sound_file(cli, 0, "-j1", "incomplete");
    assert_one_message(cli, "gpuworth: warning: bad.c:2:43: expected expression");
    assert_string_equal(text_at(report, "loops/0/parallel"), "unknown");
    assert_string_equal(text_at(report, "loops/0/cause"), "parse_error");
    assert_string_equal(text_at(report, "loops/1/parallel"), "yes");
    beside_a_sound_file(cli, 3, "--strict", "incomplete");
    run(cli, 0, "advise --strict sound.c");
    run(cli, 2, "advise --strict bad.c missing.c");
}

/* Whether libclang's stack lasts depends on its build, so the file may fail or be incomplete. */
static void a_chain_of_20000_else_ifs(void **state) {
    Cli *cli = *state;
    StrBuf text = {0};
    strbuf_puts(&text, "void chain(int n, int *a) {\n    for (int i = 0; i < n; i++)\n");
    for (int arm = 0; arm < 20000; arm++)
        strbuf_printf(&text, "        if (a[i] == %d) a[i] = 1; else\n", arm);
    strbuf_puts(&text, "        a[i] = 0;\n}\n");
    write_file(cli, "bad.c", strbuf_finish(&text, cli->arena));
    const json_t *report = beside_a_sound_file(cli, 2, "-j1", "failed");
    assert_int_equal(count_at(report, "files/0/messages"), 1);
    assert_contains(text_at(report, "files/0/messages/0"), "nested");
}

static void a_nest_past_the_depth_limit(void **state) {
    Cli *cli = *state;
    StrBuf text = {0};
    strbuf_puts(&text, "void deep(int *a) {\n");
    for (int level = 0; level < 21; level++)
        strbuf_printf(&text, "for (int i%d = 0; i%d < 2; i%d++)\n", level, level, level);
    strbuf_puts(&text, "a[i0] = 1;\n}\n");
    write_file(cli, "bad.c", strbuf_finish(&text, cli->arena));
    const json_t *report = beside_a_sound_file(cli, 3, "--strict", "incomplete");
    assert_one_message(cli, "20");
    assert_string_equal(text_at(report, "loops/20/cause"), "analysis");
}

static void bad_command_lines(void **state) {
    static const char *const cases[][2] = {
        {"advice add.c", "there is no command 'advice'"},
        {"advise", "PATH"},
        {"advise add.c --fromat json", "--fromat"},
        {"advise add.c --format xml", "'xml'"},
        {"advise add.c --goal money", "'money'"},
        {"advise add.c --min-gain fast", "'fast'"},
        {"advise add.c --min-gain 0.5", "--min-gain"},
        {"advise add.c --min-gain nan", "--min-gain"},
        {"advise add.c --min-gain", "--min-gain"},
        {"advise add.c -j 0", "--jobs"},
        {"advise add.c --param n", "NAME=VALUE"},
        {"advise add.c --param n=-1", "'n=-1'"},
        {"advise add.c --param n=10k", "'n=10k'"},
        {"advise add.c --param n=1.5", "whole number"},
        {"advise add.c --param n=1,000", "--param"},
        {"advise add.c --cpu-watts 200", "IDLE,FULL"},
        {"advise add.c --cpu-watts 200,40", "IDLE,FULL"},
        {"advise add.c --machine abacus", "abacus"},
        {"advise add.c --model none.model", "none.model"},
        {"advise add.c --function subtract", "no function 'subtract'"},
        {"advise add.c -p nowhere", "nowhere"},
        {"advise add.c --coverage .", "no .gcda file"},
        {"advise notes", "no C files"},
        {"features add.c --goal time", "--goal"},
    };
    Cli *cli = *state;
    write_file(cli, "add.c", vector_add);
    write_file(cli, "notes/todo.txt", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run(cli, 2, "%s", cases[i][0]);
        assert_one_message(cli, cases[i][1]);
        assert_string_equal(cli->out, "");
    }
}

static void a_damaged_model(void **state) {
    Cli *cli = *state;
    char *model =
        arena_strdup(cli->arena, scratch_read(cli->scratch, SOURCE_DIR "/datasets/models/builtin.model"));
    const size_t length = strlen(model);
    write_file(cli, "add.c", vector_add);
    write_file(cli, "sound.model", model);
    assert_true(json_equal(ADVISE(cli, "add.c --model sound.model"), ADVISE(cli, "add.c")));
    write_bytes(cli, "cut.model", model, length / 2);
    model[length / 2] ^= 1;
    write_file(cli, "flipped.model", model);
    static const char *const names[] = {"cut.model", "flipped.model", "add.c"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        run(cli, 2, "advise add.c --model %s", names[i]);
        assert_one_message(cli, names[i]);
        assert_string_equal(cli->out, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_missing_file),
        CLI_TEST(a_binary_file),
        CLI_TEST(a_file_past_the_size_limit),
        CLI_TEST(a_syntax_error_costs_its_function),
        CLI_TEST(a_chain_of_20000_else_ifs),
        CLI_TEST(a_nest_past_the_depth_limit),
        CLI_TEST(bad_command_lines),
        CLI_TEST(a_damaged_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
