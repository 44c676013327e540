/* Inputs and comparisons for the suite's buffers. */
#include "suite.h"

#include <math.h>
#include <string.h>

static size_t element_bytes(SuiteType type) {
    static const size_t bytes[] = {[SUITE_U8] = 1,  [SUITE_I16] = 2, [SUITE_I32] = 4, [SUITE_U32] = 4,
                                   [SUITE_U64] = 8, [SUITE_F32] = 4, [SUITE_F64] = 8};
    return bytes[type];
}

size_t suite_bytes(const SuiteBuffer *buffer) {
    return buffer->count * element_bytes(buffer->type);
}

/* SplitMix64. */
static uint64_t random_bits(uint64_t *state) {
    uint64_t z = *state += 0x9e3779b97f4a7c15u;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9u;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebu;
    return z ^ (z >> 31);
}

/* From [0, 1). */
static double random_unit(uint64_t *state) {
    return (double)(int64_t)(random_bits(state) >> 11) * 0x1p-53;
}

static int64_t round_down(double value) {
    const int64_t truncated = (int64_t)value;
    return truncated - ((double)truncated > value);
}

static void store(SuiteType type, void *data, size_t i, double value) {
    switch (type) {
    case SUITE_U8:
        ((uint8_t *)data)[i] = (uint8_t)value;
        break;
    case SUITE_I16:
        ((int16_t *)data)[i] = (int16_t)round_down(value);
        break;
    case SUITE_I32:
        ((int32_t *)data)[i] = (int32_t)round_down(value);
        break;
    case SUITE_U32:
        ((uint32_t *)data)[i] = (uint32_t)value;
        break;
    case SUITE_U64:
        ((uint64_t *)data)[i] = (uint64_t)value;
        break;
    case SUITE_F32:
        ((float *)data)[i] = (float)value;
        break;
    case SUITE_F64:
        ((double *)data)[i] = value;
        break;
    }
}

static double draw(const SuiteBuffer *buffer, size_t i, uint64_t *state) {
    const SuiteFill *fill = &buffer->fill;
    const double range = fill->high - fill->low;
    const size_t width = (size_t)fill->width;
    double unit = random_unit(state);
    switch (fill->kind) {
    case SUITE_FILL_ZERO:
        break;
    case SUITE_FILL_UNIFORM:
        return fill->low + range * unit;
    case SUITE_FILL_BELL:
        for (int more = 0; more < 3; more++)
            unit += random_unit(state);
        return fill->low + range * unit / 4;
    case SUITE_FILL_SORTED:
        return fill->low + range * ((double)i + unit / 2) / (double)buffer->count;
    case SUITE_FILL_OFFSETS:
        return (double)(i * width) + (i == 0 || i + 1 == buffer->count ? 0 : unit * (fill->spread + 1));
    case SUITE_FILL_NEARBY: {
        const int64_t rows = (int64_t)(buffer->count / width);
        const int64_t index = (int64_t)(i / width) + (int64_t)(unit * (2 * fill->spread + 1)) - fill->spread;
        return (double)(index >= 0 && index < rows ? index : (index % rows + rows) % rows);
    }
    case SUITE_FILL_DOMINANT:
        return 2 * unit - 1 + (i / width % width == i % width ? fill->width : 0);
    case SUITE_FILL_PERMUTATION:
        return (double)i;
    }
    return 0;
}

static void shuffle(int32_t *values, size_t count, uint64_t *state) {
    for (size_t left = count; left > 1; left--) {
        const size_t other = random_bits(state) % left;
        const int32_t last = values[left - 1];
        values[left - 1] = values[other];
        values[other] = last;
    }
}

void suite_fill(const SuiteBuffer *buffer, void *data) {
    if (buffer->fill.kind == SUITE_FILL_ZERO) {
        memset(data, 0, suite_bytes(buffer));
        return;
    }
    uint64_t state = 0;
    for (const char *c = buffer->name; *c; c++)
        state = random_bits(&state) ^ (unsigned char)*c;
    for (size_t i = 0; i < buffer->count; i++)
        store(buffer->type, data, i, draw(buffer, i, &state));
    if (buffer->fill.kind == SUITE_FILL_PERMUTATION)
        shuffle(data, buffer->count, &state);
}

static double load_floating(SuiteType type, const void *data, size_t i) {
    return type == SUITE_F32 ? ((const float *)data)[i] : ((const double *)data)[i];
}

static SuiteComparison compare_floating(const SuiteBuffer *buffer, const void *expected, const void *actual,
                                        double tolerance) {
    double mean = 0;
    for (size_t i = 0; i < buffer->count; i++)
        mean += fabs(load_floating(buffer->type, expected, i));
    mean /= (double)buffer->count;

    SuiteComparison result = {0};
    for (size_t i = 0; i < buffer->count; i++) {
        const double want = load_floating(buffer->type, expected, i);
        const double got = load_floating(buffer->type, actual, i);
        double error = INFINITY;
        if (isfinite(want) && isfinite(got))
            error = want == got ? 0 : fabs(got - want) / (fabs(want) + mean);
        result.differing += !(error <= tolerance);
        if (error > result.worst_error)
            result.worst_error = error;
    }
    return result;
}

static SuiteComparison compare_integers(const SuiteBuffer *buffer, const char *expected, const char *actual) {
    SuiteComparison result = {0};
    if (memcmp(expected, actual, suite_bytes(buffer)) == 0)
        return result;
    const size_t bytes = element_bytes(buffer->type);
    for (size_t i = 0; i < buffer->count; i++)
        result.differing += memcmp(expected + i * bytes, actual + i * bytes, bytes) != 0;
    return result;
}

SuiteComparison suite_compare(const SuiteKernel *kernel, const SuiteBuffer *buffer, const void *expected,
                              const void *actual) {
    SuiteComparison result = buffer->type == SUITE_F32 || buffer->type == SUITE_F64
                                 ? compare_floating(buffer, expected, actual, kernel->tolerance)
                                 : compare_integers(buffer, expected, actual);
    result.matches =
        isfinite(result.worst_error) && (double)result.differing <= kernel->outliers * (double)buffer->count;
    return result;
}
