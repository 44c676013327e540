#include "kernels/rows/buffers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 64 };

/* Aligned, so that a row's time doesn't depend on where the allocator happened to be. */
static bool allocate(void **memory, size_t bytes) {
    return posix_memalign(memory, LINE_BYTES, bytes) == 0;
}

bool buffers_open(Buffers *buffers, const SuiteKernel *kernel, const int *size, Diag *diag) {
    SuiteRun run = {.size = size};
    suite_run(kernel, &run, SUITE_DESCRIBE);
    *buffers = (Buffers){.kernel = kernel, .count = run.buffer_count};
    for (size_t i = 0; i < buffers->count; i++) {
        HostBuffer *buffer = &buffers->items[i];
        *buffer = (HostBuffer){.shape = run.buffers[i], .bytes = suite_bytes(&run.buffers[i])};
        const SuiteDirection direction = buffer->shape.direction;
        if (!allocate(&buffer->work, buffer->bytes) ||
            (direction == SUITE_INOUT && !allocate(&buffer->initial, buffer->bytes)) ||
            ((direction & SUITE_OUT) && !allocate(&buffer->expected, buffer->bytes)))
            return DIAG_FAIL(diag, "no memory for '%s' (%zu bytes)", buffer->shape.name, buffer->bytes);
        if (direction & SUITE_IN)
            suite_fill(&buffer->shape, buffer->initial ? buffer->initial : buffer->work);
    }
    return true;
}

void buffers_close(Buffers *buffers) {
    for (size_t i = 0; i < buffers->count; i++) {
        free(buffers->items[i].work);
        free(buffers->items[i].initial);
        free(buffers->items[i].expected);
    }
    buffers->count = 0;
}

#define EACH_OUTPUT(buffer, buffers)                                                                         \
    for (const HostBuffer *buffer = (buffers)->items; buffer < (buffers)->items + (buffers)->count;          \
         buffer++)                                                                                           \
        if (buffer->expected)

void buffers_restore(Buffers *buffers) {
    EACH_OUTPUT(buffer, buffers) {
        if (buffer->initial)
            memcpy(buffer->work, buffer->initial, buffer->bytes);
        else
            memset(buffer->work, BUFFER_POISON, buffer->bytes);
    }
}

void buffers_keep_as_expected(Buffers *buffers) {
    EACH_OUTPUT(buffer, buffers) {
        memcpy(buffer->expected, buffer->work, buffer->bytes);
    }
}

bool buffers_match(const Buffers *buffers, const char *who, double *max_error, Diag *diag) {
    EACH_OUTPUT(buffer, buffers) {
        const SuiteComparison found =
            suite_compare(buffers->kernel, &buffer->shape, buffer->expected, buffer->work);
        *max_error = fmax(*max_error, found.worst_error);
        if (!found.matches)
            return DIAG_FAIL(diag, "%s: %zu of the %zu elements of '%s' differ from the C function's%s", who,
                             found.differing, buffer->shape.count, buffer->shape.name,
                             isfinite(found.worst_error) ? "" : ", or aren't finite");
    }
    return true;
}

static bool is_ordinary(const HostBuffer *buffer, size_t i) {
    const int kind = buffer->shape.type == SUITE_F32   ? fpclassify(((const float *)buffer->work)[i])
                     : buffer->shape.type == SUITE_F64 ? fpclassify(((const double *)buffer->work)[i])
                                                       : FP_NORMAL;
    return kind == FP_NORMAL || kind == FP_ZERO;
}

/* Drift affects whole buffers, so a sample of each is enough. */
bool buffers_are_steady(const Buffers *buffers, const char *who, Diag *diag) {
    enum { SAMPLES = 4099, TOLERATED_ONE_IN = 200 };
    EACH_OUTPUT(buffer, buffers) {
        size_t seen = 0, odd = 0;
        for (size_t i = 0; buffer->initial && i < buffer->shape.count;
             i += buffer->shape.count / SAMPLES + 1) {
            seen++;
            odd += !is_ordinary(buffer, i);
        }
        if (odd * TOLERATED_ONE_IN > seen)
            return DIAG_FAIL(diag,
                             "%s: '%s' drifts to subnormal or non-finite values when the kernel is repeated",
                             who, buffer->shape.name);
    }
    return true;
}
