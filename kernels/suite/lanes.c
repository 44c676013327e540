#include "lanes.h"

#include <math.h>
#include <string.h>

size_t lane_count_of(const SuiteBuffer *buffer) {
    return buffer->type == SUITE_STRUCT ? buffer->field_count : 1;
}

Lane lane_of(const SuiteBuffer *buffer, size_t index) {
    Lane lane = {.buffer = buffer->name,
                 .field = "",
                 .type = buffer->type,
                 .count = buffer->count,
                 .fill = buffer->fill};
    if (buffer->type == SUITE_STRUCT) {
        const SuiteField *field = &buffer->fields[index];
        lane.field = field->name;
        lane.type = field->type;
        lane.count *= field->count;
        lane.offset_bytes = field->offset_bytes;
        lane.adjacent = field->count;
        lane.stride_bytes = buffer->struct_bytes;
        lane.fill = field->fill;
    }
    return lane;
}

size_t lane_type_bytes(SuiteType type) {
    static const size_t bytes[] = {[SUITE_I8] = 1,  [SUITE_U8] = 1,  [SUITE_I16] = 2,   [SUITE_U16] = 2,
                                   [SUITE_I32] = 4, [SUITE_U32] = 4, [SUITE_I64] = 8,   [SUITE_U64] = 8,
                                   [SUITE_F32] = 4, [SUITE_F64] = 8, [SUITE_STRUCT] = 0};
    return bytes[type];
}

bool lane_is_floating(const Lane *lane) {
    return lane->type == SUITE_F32 || lane->type == SUITE_F64;
}

/* Fields of packed structs needn't be aligned, so numbers are moved with memcpy. */
static inline size_t offset_of(const Lane *lane, size_t i) {
    const size_t bytes = lane_type_bytes(lane->type);
    return lane->adjacent == 0 ? i * bytes
           : lane->adjacent == 1
               ? lane->offset_bytes + i * lane->stride_bytes
               : lane->offset_bytes + i / lane->adjacent * lane->stride_bytes + i % lane->adjacent * bytes;
}

static inline double load(const Lane *lane, const void *data, size_t i) {
    const char *place = (const char *)data + offset_of(lane, i);
    if (lane->type == SUITE_F32) {
        float narrow;
        memcpy(&narrow, place, sizeof narrow);
        return narrow;
    }
    double wide;
    memcpy(&wide, place, sizeof wide);
    return wide;
}

double lane_value(const Lane *lane, const void *data, size_t i) {
    return load(lane, data, i);
}

/* SplitMix64. Its state only counts, so a part can start anywhere. */
static const uint64_t random_step = 0x9e3779b97f4a7c15u;

static uint64_t random_bits(uint64_t *state) {
    uint64_t z = *state += random_step;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9u;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebu;
    return z ^ (z >> 31);
}

/* From [0, 1). */
static double random_unit(uint64_t *state) {
    return (double)(int64_t)(random_bits(state) >> 11) * 0x1p-53;
}

enum { BELL_DRAWS = 4 };

static uint64_t state_before(const Lane *lane, size_t i) {
    uint64_t state = 0;
    for (const char *c = lane->buffer; *c; c++)
        state = random_bits(&state) ^ (unsigned char)*c;
    for (const char *c = lane->field; *c; c++)
        state = random_bits(&state) ^ (unsigned char)*c;
    return state + random_step * i * (lane->fill.kind == SUITE_FILL_BELL ? BELL_DRAWS : 1);
}

static int64_t round_down(double value) {
    const int64_t truncated = (int64_t)value;
    return truncated - ((double)truncated > value);
}

#define STORE(Type, value) memcpy(place, &(Type){(Type)(value)}, sizeof(Type))

static void store(SuiteType type, char *place, double value) {
    switch (type) {
    case SUITE_I8:
    case SUITE_U8:
        STORE(uint8_t, round_down(value));
        break;
    case SUITE_I16:
    case SUITE_U16:
        STORE(uint16_t, round_down(value));
        break;
    case SUITE_I32:
    case SUITE_U32:
        STORE(uint32_t, round_down(value));
        break;
    case SUITE_I64:
        STORE(int64_t, round_down(value));
        break;
    case SUITE_U64:
        STORE(uint64_t, value);
        break;
    case SUITE_F32:
        STORE(float, value);
        break;
    case SUITE_F64:
        STORE(double, value);
        break;
    case SUITE_STRUCT:
        break;
    }
}

static double draw(const Lane *lane, size_t i, uint64_t *state) {
    const SuiteFill *fill = &lane->fill;
    const double range = fill->high - fill->low;
    const size_t width = fill->width > 0 ? (size_t)fill->width : 1;
    double unit = random_unit(state);
    switch (fill->kind) {
    case SUITE_FILL_ZERO:
        break;
    case SUITE_FILL_UNIFORM:
        return fill->low + range * unit;
    case SUITE_FILL_BELL:
        for (int more = 1; more < BELL_DRAWS; more++)
            unit += random_unit(state);
        return fill->low + range * unit / BELL_DRAWS;
    case SUITE_FILL_SORTED:
        return fill->low + range * ((double)i + unit / 2) / (double)lane->count;
    case SUITE_FILL_OFFSETS:
        return (double)i * fill->width + (i == 0 || i + 1 == lane->count ? 0 : unit * (fill->spread + 1));
    case SUITE_FILL_NEARBY: {
        const int64_t rows = lane->count > width ? (int64_t)(lane->count / width) : 1;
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

void lane_fill(const Lane *lane, void *data, LanePart part) {
    const Lane own = *lane; /* which the stores can't change */
    uint64_t state = state_before(&own, part.first);
    for (size_t i = part.first; i < part.end; i++)
        store(own.type, (char *)data + offset_of(&own, i), draw(&own, i, &state));
}

void lane_finish_fill(const Lane *lane, void *data) {
    if (lane->fill.kind != SUITE_FILL_PERMUTATION)
        return;
    uint64_t state = state_before(lane, lane->count);
    const size_t bytes = lane_type_bytes(lane->type);
    for (size_t left = lane->count; left > 1; left--) {
        char *last = (char *)data + offset_of(lane, left - 1);
        char *other = (char *)data + offset_of(lane, random_bits(&state) % left);
        uint64_t held = 0;
        memcpy(&held, last, bytes);
        memmove(last, other, bytes);
        memcpy(other, &held, bytes);
    }
}

double lane_sum_magnitudes(const Lane *lane, const void *data, LanePart part) {
    double sum = 0;
    for (size_t i = part.first; i < part.end; i++)
        sum += fabs(load(lane, data, i));
    return sum;
}

static LaneDifference compare_floating(const Lane *lane, const void *expected, const void *actual,
                                       LaneLimits limits, LanePart part) {
    LaneDifference result = {0};
    for (size_t i = part.first; i < part.end; i++) {
        const double want = load(lane, expected, i), got = load(lane, actual, i);
        if (got - want == 0) /* equal and finite */
            continue;
        const double error =
            isfinite(want) && isfinite(got) ? fabs(got - want) / (fabs(want) + limits.scale) : INFINITY;
        if (error > result.worst_error)
            result.worst_error = error;
        if (error <= limits.tolerance)
            result.worst_tolerated = error > result.worst_tolerated ? error : result.worst_tolerated;
        else if (result.differing++ == 0)
            result.first_differing = i;
    }
    return result;
}

static LaneDifference compare_integers(const Lane *lane, const char *expected, const char *actual,
                                       LanePart part) {
    LaneDifference result = {0};
    const size_t bytes = lane_type_bytes(lane->type), start = part.first * bytes;
    if (lane->adjacent == 0 && memcmp(expected + start, actual + start, part.end * bytes - start) == 0)
        return result;
    for (size_t i = part.first; i < part.end; i++) {
        const size_t offset = offset_of(lane, i);
        if (memcmp(expected + offset, actual + offset, bytes) != 0 && result.differing++ == 0)
            result.first_differing = i;
    }
    return result;
}

LaneDifference lane_compare(const Lane *lane, const void *expected, const void *actual, LaneLimits limits,
                            LanePart part) {
    return lane_is_floating(lane) ? compare_floating(lane, expected, actual, limits, part)
                                  : compare_integers(lane, expected, actual, part);
}

void lane_add_difference(LaneDifference *total, LaneDifference later) {
    if (total->differing == 0)
        total->first_differing = later.first_differing;
    total->differing += later.differing;
    total->worst_error = fmax(total->worst_error, later.worst_error);
    total->worst_tolerated = fmax(total->worst_tolerated, later.worst_tolerated);
}
