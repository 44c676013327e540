#include "kernels/rows/buffers.h"

#include "base/clock.h"
#include "base/hash.h"
#include "kernels/suite/lanes.h"
#include "kernels/timing/parallel.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Lane lane;
    void *data;
} Filling;

static void fill_part(void *context, size_t part, size_t first, size_t end) {
    (void)part;
    const Filling *filling = context;
    lane_fill(&filling->lane, filling->data, (LanePart){first, end});
}

static void fill_lane(Lane lane, void *data) {
    Filling filling = {lane, data};
    parallel_run(fill_part, &filling, lane.count);
    lane_finish_fill(&lane, data);
}

static void fill(const HostBuffer *buffer) {
    const SuiteBuffer *shape = buffer->shape;
    if (shape->type == SUITE_STRUCT || !(shape->direction & SUITE_IN))
        memset(buffer->work, 0, buffer->bytes);
    for (size_t i = 0; (shape->direction & SUITE_IN) && i < lane_count_of(shape); i++)
        fill_lane(lane_of(shape, i), buffer->work);
}

static bool allocate(HostBuffer *buffer, Pool *pool, bool has_setup, bool is_tight) {
    const SuiteBuffer *shape = buffer->shape;
    if (shape->count > 0 &&
        buffer->bytes / shape->count !=
            suite_bytes(&(SuiteBuffer){.type = shape->type, .count = 1, .struct_bytes = shape->struct_bytes}))
        return false;
    if (!shape->place)
        buffer->block = pool_take_fenced(pool, buffer->bytes, is_tight);
    buffer->work = shape->place ? shape->place : buffer->block.start;
    const bool may_change =
        (shape->direction & SUITE_IN) && ((shape->direction & SUITE_OUT) || shape->place || has_setup);
    buffer->initial = buffer->work && may_change ? pool_take(pool, buffer->bytes) : NULL;
    buffer->expected = buffer->work && (shape->direction & SUITE_OUT) ? pool_take(pool, buffer->bytes) : NULL;
    return buffer->work && (buffer->initial || !may_change) &&
           (buffer->expected || !(shape->direction & SUITE_OUT));
}

/* Every version's set-up and checked call see the same random numbers. */
static void run_seeded(Buffers *buffers, SuiteMode mode) {
    srand(1); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    suite_run(buffers->driver, &buffers->run, mode);
}

static void set_up(Buffers *buffers) {
    suite_run(buffers->driver, &buffers->run, SUITE_BIND);
    if (buffers->driver->has_setup)
        run_seeded(buffers, SUITE_SETUP);
}

static void keep_as_initial(const Buffers *buffers) {
    EACH_BUFFER(buffer, buffers) {
        if (buffer->initial)
            parallel_copy(buffer->initial, buffer->work, buffer->bytes);
    }
}

bool buffers_open(Buffers *buffers, Pool *pool, const SuiteKernel *driver, size_t size_index, bool is_tight,
                  Diag *diag) {
    SuiteRun *run = &buffers->run;
    *buffers = (Buffers){
        .driver = driver,
        .run = {.size_index = size_index, .size = driver->cases ? NULL : driver->sizes[size_index]}};
    suite_run(driver, run, SUITE_DESCRIBE);
    if (run->buffer_count > SUITE_MAX_BUFFERS || run->field_count > SUITE_MAX_FIELDS)
        return DIAG_FAIL(diag, "it has %zu arrays with %zu fields, and the limits are %d and %d",
                         run->buffer_count, run->field_count, SUITE_MAX_BUFFERS, SUITE_MAX_FIELDS);
    for (size_t i = 0; i < run->buffer_count; i++) {
        HostBuffer *buffer = &buffers->items[buffers->count++];
        *buffer = (HostBuffer){.shape = &run->buffers[i], .bytes = suite_bytes(&run->buffers[i])};
        if (!allocate(buffer, pool, driver->has_setup, is_tight))
            return DIAG_FAIL(diag, "no memory for '%s' (%zu elements)", buffer->shape->name,
                             buffer->shape->count);
        run->data[i] = buffer->work;
        fill(buffer);
    }
    set_up(buffers);
    keep_as_initial(buffers);
    return buffers_are_intact(buffers, "the set-up", diag);
}

bool buffers_spread_reals(Buffers *buffers, double bound) {
    bool has_reals = false;
    EACH_BUFFER(buffer, buffers) {
        for (size_t i = 0; (buffer->shape->direction & SUITE_IN) && i < lane_count_of(buffer->shape); i++) {
            Lane lane = lane_of(buffer->shape, i);
            if (!lane_is_floating(&lane) || lane.fill.kind != SUITE_FILL_UNIFORM)
                continue;
            lane.fill.low = -bound;
            lane.fill.high = bound;
            fill_lane(lane, buffer->work);
            has_reals = true;
        }
    }
    set_up(buffers);
    keep_as_initial(buffers);
    return has_reals;
}

static void copy_initial(const Buffers *buffers) {
    EACH_BUFFER(buffer, buffers) {
        if (buffer->initial)
            parallel_copy(buffer->work, buffer->initial, buffer->bytes);
    }
}

void buffers_hand_to(Buffers *buffers, const SuiteKernel *driver) {
    if (driver != buffers->driver) {
        buffers->driver = driver;
        suite_run(driver, &buffers->run, SUITE_DESCRIBE);
        for (size_t i = 0; i < buffers->count; i++)
            if (buffers->items[i].shape->place)
                buffers->run.data[i] = buffers->items[i].work = buffers->items[i].shape->place;
        /* Only for what it does to this library's other globals. */
        if (driver->has_setup) {
            copy_initial(buffers);
            set_up(buffers);
        }
    }
    copy_initial(buffers);
    EACH_BUFFER(buffer, buffers) {
        if (buffer->shape->direction == SUITE_OUT)
            memset(buffer->work, POOL_POISON, buffer->bytes);
    }
    suite_run(driver, &buffers->run, SUITE_BIND);
}

void buffers_restore(Buffers *buffers) {
    EACH_BUFFER(buffer, buffers) {
        if (buffer->shape->direction == SUITE_INOUT)
            memcpy(buffer->work, buffer->initial, buffer->bytes);
    }
    suite_run(buffers->driver, &buffers->run, SUITE_BIND);
}

void buffers_keep_as_expected(Buffers *buffers) {
    EACH_BUFFER(buffer, buffers) {
        if (buffer->expected)
            parallel_copy(buffer->expected, buffer->work, buffer->bytes);
    }
}

/* Of a sample of a pure input. Structs are left out, since a function may exchange their pointers. */
static uint64_t fingerprint(const HostBuffer *buffer) {
    enum { SAMPLES = 251 };
    uint64_t hash = HASH_SEED;
    if (buffer->shape->direction != SUITE_IN || buffer->shape->type == SUITE_STRUCT)
        return hash;
    const size_t bytes = lane_type_bytes(buffer->shape->type);
    for (size_t i = 0; i < buffer->shape->count; i += buffer->shape->count / SAMPLES + 1)
        hash = hash_bytes(hash, (const char *)buffer->work + i * bytes, bytes);
    return hash;
}

bool buffers_call(Buffers *buffers, const char *who, double *seconds, Diag *diag) {
    uint64_t before[SUITE_MAX_BUFFERS] = {0};
    for (size_t i = 0; i < buffers->count; i++)
        before[i] = fingerprint(&buffers->items[i]);
    const double start_s = clock_now_s();
    run_seeded(buffers, SUITE_CPU);
    *seconds = clock_now_s() - start_s;
    for (size_t i = 0; i < buffers->count; i++)
        if (before[i] != fingerprint(&buffers->items[i]))
            return DIAG_FAIL(diag, "%s: it changed '%s', which is only an input", who,
                             buffers->items[i].shape->name);
    return buffers_are_intact(buffers, who, diag);
}

bool buffers_are_intact(const Buffers *buffers, const char *who, Diag *diag) {
    EACH_BUFFER(buffer, buffers) {
        if (!pool_fence_is_intact(&buffer->block))
            return DIAG_FAIL(diag, "%s: it wrote outside '%s', which has %zu elements", who,
                             buffer->shape->name, buffer->shape->count);
    }
    return true;
}

bool buffers_have_state(const Buffers *buffers) {
    EACH_BUFFER(buffer, buffers) {
        if (buffer->shape->direction == SUITE_INOUT)
            return true;
    }
    return false;
}

/* Drift affects whole lanes, so a sample is enough. */
static bool is_steady(const Lane *lane, const void *data) {
    enum { SAMPLES = 1021, TOLERATED_ONE_IN = 200 };
    const double smallest = lane->type == SUITE_F32 ? 0x1p-126 : 0x1p-1022;
    size_t seen = 0, odd = 0;
    for (size_t i = 0; i < lane->count; i += lane->count / SAMPLES + 1) {
        const double magnitude = fabs(lane_value(lane, data, i));
        seen++;
        odd += !isfinite(magnitude) || (magnitude > 0 && magnitude < smallest);
    }
    return odd * TOLERATED_ONE_IN <= seen;
}

bool buffers_are_steady(const Buffers *buffers) {
    EACH_BUFFER(buffer, buffers) {
        for (size_t i = 0; buffer->shape->direction == SUITE_INOUT && i < lane_count_of(buffer->shape); i++) {
            const Lane lane = lane_of(buffer->shape, i);
            if (lane_is_floating(&lane) && !is_steady(&lane, buffer->work))
                return false;
        }
    }
    return true;
}
