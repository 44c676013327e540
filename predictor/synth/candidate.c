#include "predictor/synth/candidate.h"

#include "base/file.h"
#include "base/hash.h"
#include "features/measured.h"
#include "features/table/totals.h"
#include "kernels/synth/random.h"

#include <string.h>

enum { TRIES_PER_OUTLINE = 40, MOST_TRIES = 10 * TRIES_PER_OUTLINE, MOST_LAUNCHES = 2000 };

/* What a row may cost. It gets the largest size that stays within all of it. */
typedef struct {
    double cpu_s, gpu_s, bytes;
    int steps;
} Budget;

/* Each row draws its budget from a band, so that every program runs from launch-bound to past the caches. */
static const struct {
    double least_cpu_s, most_cpu_s, least_bytes, most_bytes;
    int steps;
} bands[SIZES_PER_PROGRAM] = {
    {9e-6, 3e-4, 0.5e6, 2e6, 12},
    {5e-4, 2.5e-3, 4e6, 12e6, 40},
    {3.5e-3, 10e-3, 20e6, 40e6, 60},
    {17e-3, 28e-3, 56e6, 64e6, 100},
};

/* In place of the last band, where one thread is quick enough: data that no GPU's cache holds. */
static const double dram_cpu_s = 58e-3, dram_least_bytes = 100e6, dram_most_bytes = 200e6;
enum { DRAM_TRIES = 4, DRAM_STEPS = 3 };

static const double least_cpu_s = 4e-6, least_growth = 1.8;

/* A kernel of few threads may take this many times as long as one CPU thread, up to a limit. */
static const double gpu_slowdown = 30, most_gpu_s = 25e-3;

typedef struct {
    const Drawing *drawing;
    const SynthProgram *program;
    const char *path;
    MeasuredSources *sources;
    bool is_refused; /* by the analyser */
} Sizing;

/* Our data is random, so a branch on it can cost more than the model expects. */
static double mispredictions_s(const Workload *work) {
    double branches = 0;
    for (size_t i = 0; i < work->loop_count; i++)
        branches += loop_iterations(&work->loops[i]) * work->loops[i].data_branches;
    return branches * 2e-9;
}

static bool fits(Sizing *sizing, const SynthSize *size, const Budget *budget, SizedRow *row) {
    const double bytes = synth_bytes(sizing->program, size);
    if (bytes > budget->bytes || sizing->is_refused)
        return false;
    Arena arena = {0};
    Workload work = {0};
    sizing->is_refused =
        !measured_workload(sizing->sources, sizing->path, sizing->program->function,
                           synth_params(sizing->program, size, &arena), &arena, &work, &(Diag){0}) ||
        !work.has_port;
    bool is_within = false;
    if (!sizing->is_refused) {
        const Prediction cost =
            predict(sizing->drawing->model, &sizing->drawing->machine, &work, &(PredictOptions){0}, &arena);
        is_within = cost.cpu_s.value + mispredictions_s(&work) <= budget->cpu_s &&
                    cost.gpu_kernel_s.value <= budget->gpu_s && cost.cpu_threads_s.value <= dram_cpu_s &&
                    cost.launches <= MOST_LAUNCHES;
        if (is_within)
            *row = (SizedRow){*size, cost.cpu_s.value, cost.gpu_kernel_s.value, bytes, spread_point(&work)};
    }
    arena_free(&arena);
    return is_within;
}

static bool largest_size(Sizing *sizing, uint64_t seed, Budget budget, SizedRow *row) {
    budget.gpu_s = gpu_slowdown * budget.cpu_s < most_gpu_s ? gpu_slowdown * budget.cpu_s : most_gpu_s;
    int fitting = -1, too_large = SYNTH_TOP_LEVEL + 1;
    while (fitting + 1 < too_large) {
        const int level = (fitting + too_large) / 2;
        const SynthSize size = synth_size(sizing->program, seed, level, budget.steps);
        *(fits(sizing, &size, &budget, row) ? &fitting : &too_large) = level;
    }
    return fitting >= 0;
}

/* Small values are likelier than large ones, roughly as on a logarithmic scale. */
static double draw_between(Random *random, double least, double most) {
    const double share = random_below(random, 1001) / 1000.0;
    return least + (most - least) * share * share;
}

static bool size_for_dram(Sizing *sizing, Random *random, SizedRow *row) {
    for (int i = 0; i < DRAM_TRIES; i++) {
        const Budget budget = {.cpu_s = dram_cpu_s,
                               .bytes = draw_between(random, 1.15 * dram_least_bytes, dram_most_bytes),
                               .steps = DRAM_STEPS};
        if (largest_size(sizing, random_next(random), budget, row) && row->bytes >= dram_least_bytes)
            return true;
    }
    return false;
}

/* `shrink` scales the middle bands. */
static bool size_row(Sizing *sizing, Random *random, int band, double shrink, SizedRow *row) {
    const bool is_last = band == SIZES_PER_PROGRAM - 1;
    if (is_last && size_for_dram(sizing, random, row))
        return true;
    Budget budget = {.cpu_s = draw_between(random, bands[band].least_cpu_s, bands[band].most_cpu_s),
                     .steps = bands[band].steps};
    budget.bytes = draw_between(random, bands[band].least_bytes, bands[band].most_bytes);
    if (band > 0 && !is_last)
        budget.cpu_s *= shrink;
    return largest_size(sizing, random_next(random), budget, row);
}

/* Each row must take clearly longer than the one before. Where a limit on dims, launches or GPU time stops
   the growth early, later rounds move the rows closer together. */
static bool choose_sizes(Sizing *sizing, Random *random, SizedRow rows[SIZES_PER_PROGRAM]) {
    static const double shrinks[] = {1, 1, 1, 0.5, 0.3, 0.2, 0.1, 0.05};
    for (size_t round = 0; round < COUNT_OF(shrinks); round++) {
        int band = 0;
        while (band < SIZES_PER_PROGRAM && size_row(sizing, random, band, shrinks[round], &rows[band]) &&
               rows[band].cpu_s >= (band ? least_growth * rows[band - 1].cpu_s : least_cpu_s))
            band++;
        if (band == SIZES_PER_PROGRAM)
            return true;
    }
    return false;
}

bool candidate_draw(const Drawing *drawing, int number, int index, Candidate *candidate, Diag *diag) {
    const uint64_t place = hash_word(hash_word(HASH_SEED, drawing->seed), (uint64_t)number);
    bool is_found = false, is_written = true;
    for (uint64_t attempt = 0; attempt < MOST_TRIES && is_written && !is_found; attempt++) {
        *candidate = (Candidate){.outline_seed = hash_word(place, attempt / TRIES_PER_OUTLINE)};
        candidate->detail_seed = hash_word(hash_word(candidate->outline_seed, (uint64_t)index), attempt);
        Arena arena = {0};
        SynthProgram program;
        if (synth_draw(candidate->outline_seed, candidate->detail_seed, number, &arena, &program)) {
            Sizing sizing = {drawing, &program, arena_printf(&arena, "%s/%d.c", drawing->folder, number),
                             measured_open(), false};
            is_written = file_write_atomic(sizing.path, program.text, strlen(program.text), diag);
            is_found =
                is_written && choose_sizes(&sizing, &(Random){~candidate->detail_seed}, candidate->rows);
            measured_close(sizing.sources);
        }
        arena_free(&arena);
    }
    return is_found ||
           (is_written &&
            DIAG_FAIL(diag, "none of %d draws fits the budgets; is the model sound?", MOST_TRIES));
}
