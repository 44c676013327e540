/* No wrong `yes` or `reduction` on random nests, as judged by brute force.
   GPUWORTH_NESTS sets their number, and GPUWORTH_FIRST_NEST the seed of the first. */
#include "tests/features/nest.h"
#include "tests/features/support.h"
#include "tests/unit.h"

#include <stdlib.h>

enum { DEFAULT_NESTS = 1000, NESTS_PER_FILE = 50 };

typedef struct {
    size_t loops, answers[PARALLEL_YES + 1];
    size_t confirmed, wrong;        /* of `yes` and `reduction` */
    size_t refusals, refusals_just; /* `no` answers that could be tried, and those that the oracle shares */
} Tally;

static uint64_t setting(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

static void mark_named(bool *flags, const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        flags[i] |= strcmp(names[i], name) == 0;
}

static Claim claim_of(Arena *arena, const Stmt *statement, const Trace *trace, const LoopAnswer *answer) {
    Claim claim = {.loop = statement};
    for (size_t i = 0; i < trace->loops.count; i++) {
        const Loop *loop = trace->loops.items[i];
        for (size_t k = 0; loop->site.pos.line == statement->line && k < loop->carried.count; k++)
            if (loop->carried.items[k]->formula)
                mark_named(claim.has_formula, nest_variable_names, VAR_COUNT,
                           loop->carried.items[k]->var->name);
    }
    for (size_t i = 0; i < answer->reductions.count; i++) {
        const Reduction *reduction = &answer->reductions.items[i];
        if (reduction->scalar) {
            mark_named(claim.is_reduced, nest_variable_names, VAR_COUNT, reduction->name);
            continue;
        }
        const char *array = sym_array_name(arena, sym_base(reduction->update->address));
        mark_named(claim.is_accumulated, nest_array_names, ARRAY_COUNT,
                   strcmp(array, "p") == 0 ? "a" : array);
    }
    for (size_t i = 0; i < answer->scratch_arrays.count; i++)
        mark_named(claim.is_scratch, nest_array_names, ARRAY_COUNT,
                   sym_array_name(arena, answer->scratch_arrays.items[i]));
    return claim;
}

static Trial try_sizes(const Nest *nest, const Claim *claim) {
    static const int sizes[][2] = {{0, 3},  {1, 1}, {2, 5}, {3, 0}, {3, -1},
                                   {-2, 2}, {4, 4}, {5, 2}, {6, 7}, {8, 3}};
    Trial worst = TRIAL_VOID;
    for (size_t i = 0; i < COUNT_OF(sizes) && worst != TRIAL_REFUTED; i++) {
        const Trial trial = nest_try(nest, claim, sizes[i][0], sizes[i][1]);
        worst = trial > worst ? trial : worst;
    }
    return worst;
}

static void report_wrong(Arena *arena, uint64_t seed, size_t loop, const LoopAnswer *answer) {
    const Nest nest = nest_generate(arena, seed);
    Listing listing = {0};
    nest_print(&listing, &nest, "nest");
    print_error("nest %llu, line %d: wrongly %s: %s\n", (unsigned long long)seed,
                nest.loops.items[loop]->line, parallel_name(answer->parallel), answer->reason);
    for (char *rest = strbuf_finish(&listing.text, arena); rest;)
        print_error("%s\n", strsep(&rest, "\n"));
}

static const LoopAnswer *answer_at(const Analysis *analysis, int line) {
    size_t i = 0;
    while (i + 1 < analysis->loops.count && analysis->loops.items[i].pos.line != line)
        i++;
    assert_int_equal(analysis->loops.items[i].pos.line, line);
    return analysis->loops.items[i].answer;
}

static void judge_nest(Analysis *analysis, const Nest *nest, uint64_t seed, const char *name, Tally *tally) {
    Program *program = analysis->callers.program;
    const Trace *trace = callers_trace(&analysis->callers, program_function(program, NULL, name));
    for (size_t i = 0; i < nest->loops.count; i++) {
        const LoopAnswer *answer = answer_at(analysis, nest->loops.items[i]->line);
        tally->loops++;
        tally->answers[answer->parallel]++;
        if (answer->parallel == PARALLEL_UNKNOWN || answer->parallel == PARALLEL_ASSUMED)
            continue;
        const Claim claim = claim_of(&analysis->arena, nest->loops.items[i], trace, answer);
        const Trial trial = try_sizes(nest, &claim);
        if (answer->parallel == PARALLEL_NO) {
            tally->refusals += trial != TRIAL_VOID;
            tally->refusals_just += trial == TRIAL_REFUTED;
        } else if (trial == TRIAL_REFUTED) {
            tally->wrong++;
            report_wrong(&analysis->arena, seed, i, answer);
        } else {
            tally->confirmed += trial == TRIAL_HELD;
        }
    }
}

static void judge_file(uint64_t first_seed, size_t count, Tally *tally) {
    Arena arena = {0};
    Listing listing = {0};
    Nest nests[NESTS_PER_FILE];
    for (size_t i = 0; i < count; i++) {
        nests[i] = nest_generate(&arena, first_seed + i);
        nest_print(&listing, &nests[i], arena_printf(&arena, "nest%zu", i));
    }
    Analysis *analysis = support_analyse_text(&arena, strbuf_finish(&listing.text, &arena));
    assert_false(analysis->is_incomplete);
    for (size_t i = 0; i < count; i++)
        judge_nest(analysis, &nests[i], first_seed + i, arena_printf(&arena, "nest%zu", i), tally);
    analysis_free(analysis);
    arena_free(&arena);
}

static void no_dependent_loop_is_called_parallel(void **state) {
    (void)state;
    const uint64_t count = setting("GPUWORTH_NESTS", DEFAULT_NESTS),
                   first = setting("GPUWORTH_FIRST_NEST", 0);
    Tally tally = {0};
    for (uint64_t done = 0; done < count; done += NESTS_PER_FILE)
        judge_file(first + done, count - done < NESTS_PER_FILE ? count - done : NESTS_PER_FILE, &tally);
    for (Parallel answer = PARALLEL_UNKNOWN; answer <= PARALLEL_YES; answer++)
        print_message("%zu %s, ", tally.answers[answer], parallel_name(answer));
    print_message("of %zu loops; %zu confirmed, %zu wrong; the oracle shares %zu of %zu refusals\n",
                  tally.loops, tally.confirmed, tally.wrong, tally.refusals_just, tally.refusals);
    assert_int_equal(tally.wrong, 0);
    /* The test means something only if many loops are accepted, and if the oracle can tell them from the
     * rest. */
    assert_true(tally.confirmed * 8 > tally.loops);
    assert_true(tally.answers[PARALLEL_REDUCTION] * 40 > tally.loops);
    assert_true(tally.refusals_just * 10 > tally.refusals * 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_dependent_loop_is_called_parallel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
