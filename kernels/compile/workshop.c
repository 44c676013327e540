#include "kernels/compile/workshop.h"

#include "base/clock.h"
#include "base/workers.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

const char *workshop_new_file(Workshop *workshop, const char *extension) {
    return arena_printf(workshop->arena, "%s/%zu%s", workshop->folder, workshop->file_count++, extension);
}

bool workshop_write(const char *path, Bytes contents, Diag *diag) {
    FILE *file = fopen(path, "wbe");
    const bool is_written = file && fwrite(contents.data, 1, contents.length, file) == contents.length;
    return (file && fclose(file) == 0 && is_written) ||
           DIAG_FAIL(diag, "%s: cannot write: %s", path, strerror(errno));
}

typedef struct {
    const Jobs *jobs;
    const Workshop *workshop;
} Shift;

/* The answer is a JobResult, and then the text of its failure. */
static void answer(const Jobs *jobs, size_t index, StrBuf *out) {
    Arena scratch = {0};
    Diag diag = {""};
    const double start_s = clock_now_s();
    JobResult result = {.outcome = jobs->run(jobs->context, index, &scratch, &diag)};
    result.seconds = clock_now_s() - start_s;
    strbuf_append(out, &result, sizeof result);
    strbuf_puts(out, diag.text);
    arena_free(&scratch);
}

static JobResult read_answer(const char *data) {
    JobResult result;
    memcpy(&result, data, sizeof result);
    result.failure = result.outcome == STAGE_FAILED ? data + sizeof result : NULL;
    return result;
}

static void work(size_t index, StrBuf *out, void *context) {
    const Shift *shift = context;
    /* A worker that outlived a killed run would hold its lock on the results. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setenv("TMPDIR", shift->workshop->folder, true); /* absolute, and removed with the rest */
    if (chdir(shift->workshop->bundle) == 0) {
        answer(shift->jobs, index, out);
    } else {
        strbuf_append(out, &(JobResult){.outcome = STAGE_FAILED}, sizeof(JobResult));
        strbuf_printf(out, "%s: cannot enter: %s", shift->workshop->bundle, strerror(errno));
    }
}

const JobResult *workshop_run(Workshop *workshop, const Jobs *jobs) {
    Arena *arena = workshop->arena;
    JobResult *results = ARENA_ARRAY(arena, JobResult, jobs->count);
    Progress progress = progress_start(workshop->log, jobs->title, jobs->count);
    if (jobs->is_in_process) {
        for (size_t i = 0; i < jobs->count; i++) {
            StrBuf out = {0};
            answer(jobs, i, &out);
            results[i] = read_answer(strbuf_finish(&out, arena));
            progress_advance(&progress);
        }
        progress_clear(&progress);
        return results;
    }
    /* A job may run two commands, whose own time limits give the better message. */
    const Tasks tasks = {work, &(Shift){jobs, workshop}, jobs->count, workshop->workers,
                         2 * WORKSHOP_TIMEOUT_S + 10};
    const TaskResult *answers = workers_run(arena, &tasks, &progress);
    for (size_t i = 0; i < jobs->count; i++)
        results[i] =
            answers[i].failure
                ? (JobResult){STAGE_FAILED, NAN, arena_printf(arena, "the compiler %s", answers[i].failure)}
                : read_answer(answers[i].output.data);
    return results;
}
