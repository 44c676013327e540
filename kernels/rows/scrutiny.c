#include "kernels/rows/scrutiny.h"

#include "kernels/rows/mishap.h"

/* Wide enough to reach clamps and cut-offs near 1, and narrow enough for exp. */
static const double signed_bound = 4;
static const double notable_tolerance = 1e-3;

typedef struct {
    Buffers *buffers;
    bool is_sound;
} Trial;

static void call_c(void *context, long repeats) {
    (void)repeats;
    Trial *trial = context;
    trial->is_sound = buffers_call(trial->buffers, "C", &(double){0}, &(Diag){0});
}

/* False if the C function itself has no answer for such inputs, as when it takes their logarithms. */
static bool expect_signed(Row *row, Judge *judge) {
    Buffers *buffers = &row->buffers;
    Trial trial = {.buffers = buffers};
    mishap_scene("C", buffers);
    buffers_hand_to(buffers, row->judge.reference);
    if (!buffers_spread_reals(buffers, signed_bound))
        return false;
    if (mishap_survives((Load){call_c, &trial}) && trial.is_sound)
        return judge_open(judge, buffers, &(Diag){0});
    EACH_BUFFER(buffer, buffers) {
        pool_mend_fence(&buffer->block);
    }
    return false;
}

static bool passes_signed(Row *row, Judge *judge, const SuiteKernel *port) {
    Diag *note = &row->result->note, cause = {0};
    mishap_scene("CUDA, on inputs of both signs", &row->buffers);
    buffers_hand_to(&row->buffers, port);
    const bool is_sound = buffers_call(&row->buffers, "CUDA", &(double){0}, &cause);
    gpu_synchronise(&row->rig->gpu);
    return (is_sound && judge_accepts_roughly(judge, "CUDA", &cause)) ||
           DIAG_FAIL(note,
                     "%s, on inputs from -%g to %g; if yours are never negative, make them with --setup",
                     cause.text, signed_bound, signed_bound);
}

static void add_caveat(Diag *note, const Diag *caveat) {
    diag_set(note, "%s%s%s", note->text, *note->text ? "; " : "", caveat->text);
}

static void note_weak_checks(Row *row, BufferSet idle) {
    const Judge *judge = &row->judge;
    Diag caveat = {0};
    for (const JudgedLane *judged = judge->lanes; judged < judge->lanes + judge->lane_count; judged++) {
        if (idle >> judged->buffer & 1)
            diag_set(
                &caveat,
                "a port that left '%s' as it was would pass too, since these inputs hardly change it; give "
                "others with --param or --setup",
                judged->lane.buffer);
        else if (judged->limits.tolerance >= notable_tolerance)
            diag_set(
                &caveat,
                "rounding alone moves the C function's '%s', so errors of up to %.2g%% pass; a smaller size "
                "is checked more strictly",
                judged->lane.buffer, 100 * judged->limits.tolerance);
        else
            continue;
        add_caveat(&row->result->note, &caveat);
        return;
    }
}

bool scrutinise(Row *row, const SuiteKernel *port) {
    BufferSet idle = judge_idle_buffers(&row->judge);
    Judge signed_judge;
    if (row->judge.reference->takes_any_reals && expect_signed(row, &signed_judge)) {
        if (!passes_signed(row, &signed_judge, port)) {
            row->judge.max_error = signed_judge.max_error;
            return false;
        }
        idle &= judge_idle_buffers(&signed_judge);
    }
    note_weak_checks(row, idle);
    return true;
}
