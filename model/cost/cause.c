#include "model/cost/cause.h"

static const struct {
    const char *name, *phrase;
} causes[CAUSE_COUNT] = {
    [CAUSE_ARITHMETIC] = {"arithmetic", "arithmetic"},
    [CAUSE_MATH_CALLS] = {"math_calls", "calls of maths functions"},
    [CAUSE_CHAIN] = {"dependence_chain", "waiting for the previous iteration's result"},
    [CAUSE_BRANCHES] = {"branches", "branches on data"},
    [CAUSE_CACHE] = {"cache", "cache traffic"},
    [CAUSE_MEMORY] = {"memory", "memory traffic"},
    [CAUSE_SCATTERED] = {"scattered_access", "strided or indirect memory accesses"},
    [CAUSE_FEW_THREADS] = {"few_threads", "having too few threads to fill the GPU"},
    [CAUSE_ATOMICS] = {"atomics", "atomic updates"},
    [CAUSE_LAUNCHES] = {"launches", "starting and waiting for many short parallel loops"},
    [CAUSE_TRANSFER] = {"transfer", "copying data to and from the GPU"},
};

const char *cause_name(Cause cause) {
    return causes[cause].name;
}

const char *cause_phrase(Cause cause) {
    return causes[cause].phrase;
}
