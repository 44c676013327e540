/* The generator of synthetic programs, without the analyser. */
#include "base/hash.h"
#include "base/process.h"
#include "base/strbuf.h"
#include "kernels/synth/synth.h"
#include "tests/base/scratch.h"

#include <inttypes.h>
#include <string.h>

enum { REPEATS = 300 };

/* GPUWORTH_PROGRAMS=2000 runs more. */
static int program_count(void) {
    const char *wanted = getenv("GPUWORTH_PROGRAMS");
    return wanted ? (int)strtol(wanted, NULL, 10) : 80;
}

static SynthProgram draw(int number, Arena *arena) {
    SynthProgram program = {0};
    for (uint64_t attempt = 0; !synth_draw((uint64_t)number + attempt / 50 * 77777,
                                           (uint64_t)number << 20 | attempt, number, arena, &program);)
        attempt++;
    return program;
}

static const char checks[] =
    "#include <math.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
    "#define IS_REAL(T) ((T)0.5 != 0)\n"
    "#define FILL(T, p, bytes) for (size_t e = 0; e < (bytes) / sizeof(T); e++) \\\n"
    "    ((T *)p)[e] = IS_REAL(T) ? (T)(0.5 + rand() % 1001 / 1000.0) : (T)(rand() % 256)\n"
    "#define CHECK(T, p, bytes) for (size_t e = 0; e < (bytes) / sizeof(T); e++) \\\n"
    "    check(__func__, (double)((T *)p)[e])\n"
    "static void check(const char *name, double x) {\n"
    "    if (x != 0 && !(x > 1e-30 && x < 1e36))\n"
    "        fprintf(stderr, \"%s gives %g\\n\", name, x), exit(1);\n"
    "}\n";

/* The program, with its file's own names made unique, and a function that runs it on exact buffers. */
static void add_trial(StrBuf *out, const SynthProgram *program, int number, Arena *arena) {
    static const char *const own_names[] = {"Particle", "scramble", "response_of",
                                            "shape",    "mix",      "transfer"};
    for (size_t i = 0; i < COUNT_OF(own_names); i++)
        strbuf_printf(out, "#undef %s\n#define %s %s_%d\n", own_names[i], own_names[i], own_names[i], number);
    strbuf_printf(out, "%sstatic void try_%s(void) {\n", program->text, program->function);
    SynthSize size = {0};
    for (int level = 6 * SYNTH_LEVELS_PER_DOUBLING;
         level >= 0 && (!size.values[0] || synth_bytes(program, &size) > 2000); level -= 4)
        size = synth_size(program, (uint64_t)number, level, 3);
    const char *arguments = "";
    for (int i = 0; i < program->dim_count; i++) {
        if (synth_dim_is_parameter(program->dims[i])) {
            strbuf_printf(out, "int %s = %d;\n", program->dims[i]->name, size.values[i]);
            arguments = arena_printf(arena, "%s, %s", arguments, program->dims[i]->name);
        }
    }
    if (program->has_alpha)
        arguments = arena_printf(arena, "%s, %d", arguments, SYNTH_ALPHA);
    for (int i = 0; i < program->buffer_count; i++) {
        const SynthBuffer *buffer = &program->buffers[i];
        strbuf_printf(
            out, "size_t bytes%d = sizeof(%s) * (%s); void *p%d = malloc(bytes%d); FILL(%s, p%d, bytes%d);\n",
            i, buffer->type, buffer->length, i, i, buffer->scalar_type, i, i);
        arguments = arena_printf(arena, "%s, p%d", arguments, i);
    }
    if (program->setup)
        strbuf_printf(out, "%s(%s);\n", program->setup, arguments + 2);
    strbuf_printf(out, "for (int repeat = 0; repeat < %d; repeat++) %s%s(%s));\n",
                  synth_bytes(program, &size) > 4000 ? 5 : REPEATS,
                  program->has_result ? "check(__func__, (double)" : "(", program->function, arguments + 2);
    for (int i = 0; i < program->buffer_count; i++)
        strbuf_printf(out, "CHECK(%s, p%d, bytes%d); free(p%d);\n", program->buffers[i].scalar_type, i, i, i);
    strbuf_puts(out, "}\n");
    for (int i = 0; i < program->dim_count; i++)
        if (program->dims[i]->kind == DIM_CONSTANT)
            strbuf_printf(out, "#undef %s\n", program->dims[i]->name);
}

static void run(Arena *arena, const char *const *argv) {
    Diag diag;
    if (!process_run(arena, &(Process){.argv = argv, .timeout_s = 500}, &diag))
        fail_msg("%s", diag.text);
}

static void programs_compile_cleanly_and_stay_in_bounds(void **state) {
    Scratch *scratch = *state;
    Arena *arena = &scratch->arena;
    StrBuf source = {0}, calls = {0};
    strbuf_puts(&source, checks);
    for (int number = 1; number <= program_count(); number++) {
        const SynthProgram program = draw(number, arena);
        add_trial(&source, &program, number, arena);
        strbuf_printf(&calls, "try_%s();\n", program.function);
    }
    strbuf_printf(&source, "int main(void) {\n%s}\n", strbuf_finish(&calls, arena));
    const char *path = scratch_write(scratch, "trial.c", strbuf_finish(&source, arena)),
               *trial = scratch_path(scratch, "trial");
    run(arena, (const char *[]){"gcc", "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror",
                                "-fsanitize=address,undefined", "-fno-sanitize-recover=all", path, "-o",
                                trial, "-lm", NULL});
    run(arena, (const char *[]){trial, NULL});
}

static void sizes_grow_with_the_level_and_keep_to_their_limits(void **state) {
    Scratch *scratch = *state;
    for (int number = 1; number <= 200; number++) {
        const SynthProgram program = draw(number, &scratch->arena);
        double bytes = 0;
        for (int level = 0; level <= SYNTH_TOP_LEVEL; level++) {
            const SynthSize size = synth_size(&program, 5, level, 10);
            for (int i = 0; i < program.dim_count; i++)
                assert_in_range(size.values[i], program.dims[i]->least, program.dims[i]->most);
            assert_true(synth_bytes(&program, &size) >= bytes);
            bytes = synth_bytes(&program, &size);
        }
    }
}

/* The hash changes with the generator, but must not with the compiler or the machine. */
static void the_same_seeds_give_the_same_bytes_everywhere(void **state) {
    Scratch *scratch = *state;
    uint64_t hash = HASH_SEED;
    for (int number = 1; number <= 2000; number++) {
        const SynthProgram program = draw(number, &scratch->arena);
        const SynthSize size = synth_size(&program, (uint64_t)number, 60, 10);
        hash = hash_text(hash_text(hash, program.text), synth_params(&program, &size, &scratch->arena));
    }
    assert_string_equal(arena_printf(&scratch->arena, "%016" PRIx64, hash), "baeebabd450f244e");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_same_seeds_give_the_same_bytes_everywhere),
        SCRATCH_TEST(programs_compile_cleanly_and_stay_in_bounds),
        SCRATCH_TEST(sizes_grow_with_the_level_and_keep_to_their_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
