/* Runs functions on small sizes, and compares the elements that they really touch with their ranges. They are
   compiled for the thread sanitizer, but call the hooks below in place of its library. Prints each fault, and
   then how many trials ran. */
#include "tests/features/extent_probe.h"

#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The arrays lie far apart, and their pointers are in the middle. */
enum { ARRAYS = 5, INDICES = 3, CELLS = 1024, ORIGIN = 300, SPACING = 1 << 22, MAX_STEPS = 100000 };
enum { UNDEFINED = 1, REFUSED };
typedef enum { UNTOUCHED, READ_FIRST, WRITTEN_FIRST } Touch;

typedef struct {
    long long first, end;
    bool is_overwritten;
} Claim;

static int memory[ARRAYS][SPACING];
static Touch touches[ARRAYS][CELLS];
static Claim claims[ARRAYS];
static sigjmp_buf escape;
static long steps;

static void touch(const void *address, size_t bytes, Touch how) {
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)memory, stack = (uintptr_t)&how;
    if ((uintptr_t)address - stack < SPACING)
        return;
    for (size_t cell = offset / sizeof(int); cell * sizeof(int) < offset + bytes; cell++) {
        if (cell / SPACING >= ARRAYS || cell % SPACING >= CELLS)
            siglongjmp(escape, UNDEFINED);
        Touch *first = &touches[cell / SPACING][cell % SPACING];
        *first = *first ? *first : how;
    }
}

static void step(void) {
    if (++steps > MAX_STEPS)
        siglongjmp(escape, UNDEFINED);
}

#define HOOK(name, parameters, action)                                                                       \
    void hook_##name parameters __asm__("__" #name);                                                         \
    void hook_##name parameters {                                                                            \
        action;                                                                                              \
    }
HOOK(tsan_init, (void), )
HOOK(tsan_func_entry, (void), )
HOOK(tsan_func_exit, (void), )
HOOK(tsan_read4, (void *at), touch(at, 4, READ_FIRST))
HOOK(tsan_write4, (void *at), touch(at, 4, WRITTEN_FIRST))
HOOK(tsan_read8, (void *at), touch(at, 8, READ_FIRST))
HOOK(tsan_write8, (void *at), touch(at, 8, WRITTEN_FIRST))
HOOK(tsan_read_range, (void *at, size_t bytes), touch(at, bytes, READ_FIRST))
HOOK(tsan_write_range, (void *at, size_t bytes), touch(at, bytes, WRITTEN_FIRST))
HOOK(sanitizer_cov_trace_pc, (void), step())

static void on_fault(int signal_number) {
    (void)signal_number;
    siglongjmp(escape, UNDEFINED);
}

void probe_range(const void *array, long long first, long long end, bool is_overwritten) {
    claims[((const int *)array - memory[0]) / SPACING] =
        (Claim){first + ORIGIN, end + ORIGIN, is_overwritten};
}

void probe_give_up(void) {
    siglongjmp(escape, REFUSED);
}

static int attempt(ProbedFunction *function, int n, int m) {
    uint32_t noise = (uint32_t)(31 * n + m);
    for (int array = 0; array < ARRAYS; array++)
        for (int cell = 0; cell < CELLS; cell++) {
            noise = noise * 1664525U + 1013904223U;
            memory[array][cell] = (int)(noise >> 29) - (array == INDICES ? 1 : 3);
        }
    steps = 0;
    switch (sigsetjmp(escape, 1)) {
    case 0:
        function(n, m, memory[0] + ORIGIN, memory[1] + ORIGIN, (int(*)[12])(memory[2] + ORIGIN),
                 memory[3] + ORIGIN, (unsigned *)memory[4] + ORIGIN);
        return 0;
    case REFUSED:
        return REFUSED;
    default:
        return UNDEFINED;
    }
}

static const char *fault_in(int array, Promise promise) {
    const Claim claim = claims[array];
    long long first = CELLS, end = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        const bool is_claimed = cell >= claim.first && cell < claim.end;
        if (touches[array][cell] && !is_claimed)
            return "misses an element";
        if (is_claimed && claim.is_overwritten && touches[array][cell] != WRITTEN_FIRST)
            return "is not all written first";
        first = touches[array][cell] ? min64(first, cell) : first;
        end = touches[array][cell] ? cell + 1 : end;
    }
    const bool is_exact = promise == PROMISE_EXACT || (promise == PROMISE_TIGHT && end);
    return is_exact && claim.first < claim.end && (claim.first != first || claim.end != end) ? "is too long"
                                                                                             : NULL;
}

/* Returns whether the trial counts. */
static bool try_sizes(const Probed *function, int n, int m) {
    memset(touches, 0, sizeof touches);
    memset(claims, 0, sizeof claims);
    if (attempt(function->run, n, m))
        return false;
    const int outcome = attempt(function->find_ranges, n, m);
    if (outcome == UNDEFINED)
        printf("%s n=%d m=%d: finding the ranges crashes, overflows or doesn't end\n", function->name, n, m);
    for (int array = 0; !outcome && array < ARRAYS; array++)
        if (fault_in(array, function->promise))
            printf("%s n=%d m=%d: the range %lld..%lld of %c %s\n", function->name, n, m,
                   claims[array].first - ORIGIN, claims[array].end - ORIGIN, "abgxo"[array],
                   fault_in(array, function->promise));
    return !outcome;
}

int main(void) {
    static const int sizes[] = {-2, 0, 1, 2, 3, 5, 8, 11},
                     signals[] = {SIGILL, SIGTRAP, SIGFPE, SIGSEGV, SIGBUS};
    const size_t size_count = sizeof sizes / sizeof *sizes;
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = on_fault}, NULL);
    long trials = 0;
    for (size_t i = 0; i < probed_count; i++)
        for (size_t k = 0; k < size_count * size_count; k++)
            trials += try_sizes(&probed[i], sizes[k / size_count], sizes[k % size_count]);
    printf("%ld trials\n", trials);
    return 0;
}
