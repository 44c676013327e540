#include "kernels/rows/mishap.h"

#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Handlers take no context, so this is global. */
static struct {
    void (*report)(const RowResult *result);
    const Gpu *gpu;
    const char *who;
    const Buffers *buffers;
    RowResult result;
    sigjmp_buf escape;
} scene;

static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

/* The process is lost anyway, so the handlers may use calls that aren't safe in one. */
// NOLINTBEGIN(bugprone-signal-handler)
static _Noreturn void report_and_end(RowCheck check) {
    scene.result.check = check;
    scene.report(&scene.result);
    _exit(1);
}

static void on_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    static atomic_flag is_taken = ATOMIC_FLAG_INIT;
    if (!scene.who) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    while (atomic_flag_test_and_set(&is_taken)) /* by another OpenMP thread */
        pause();
    diag_set(&scene.result.note, "%s: %s", scene.who, strsignal(number));
    EACH_BUFFER(buffer, scene.buffers) {
        if (number == SIGSEGV && pool_guard_holds(&buffer->block, info->si_addr))
            diag_set(&scene.result.note, "%s: it went past the end of '%s', which has %zu elements",
                     scene.who, buffer->shape->name, buffer->shape->count);
    }
    report_and_end(ROW_CRASHED);
}
// NOLINTEND(bugprone-signal-handler)

/* A port that a CUDA call fails prints a message and exits. */
static void on_leaving(int code, void *context) {
    (void)context;
    if (!scene.who)
        return;
    if (gpu_ok(scene.gpu, &scene.result.note))
        diag_set(&scene.result.note, "%s: it called exit(%d)", scene.who, code);
    report_and_end(ROW_ERROR);
}

void mishap_catch(void (*report)(const RowResult *result), const Gpu *gpu) {
    static char stack[1 << 17]; /* for when the fault is a full stack */
    scene.report = report;
    scene.gpu = gpu;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaction(faults[i],
                  &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK}, NULL);
    on_exit(on_leaving, NULL);
}

void mishap_scene(const char *who, const Buffers *buffers) {
    scene.who = who;
    scene.buffers = buffers;
}

static void escape(int number) {
    siglongjmp(scene.escape, number);
}

static bool run_or_escape(Load load) {
    if (sigsetjmp(scene.escape, true) != 0)
        return false;
    load.run(load.context, 1);
    return true;
}

bool mishap_survives(Load load) {
    struct sigaction before[COUNT_OF(faults)];
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaction(faults[i], &(struct sigaction){.sa_handler = escape, .sa_flags = SA_ONSTACK}, &before[i]);
    const bool has_survived = run_or_escape(load);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaction(faults[i], &before[i], NULL);
    return has_survived;
}
