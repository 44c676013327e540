#include "kernels/timing/parallel.h"

#include "kernels/timing/threads.h"

#include <pthread.h>
#include <string.h>

/* An item takes a nanosecond or two, and starting a thread tens of microseconds. */
enum { MIN_ITEMS_IN_PART = 1 << 17, BYTES_IN_ITEM = 16 };

typedef struct {
    ParallelJob *job;
    void *context;
    size_t number, first, end;
    pthread_t thread;
    bool has_thread;
} Part;

static void *run_part(void *context) {
    const Part *part = context;
    part->job(part->context, part->number, part->first, part->end);
    return NULL;
}

void parallel_run(ParallelJob *job, void *context, size_t count) {
    size_t part_count = count / MIN_ITEMS_IN_PART;
    if (part_count < 2) {
        job(context, 0, 0, count);
        return;
    }
    const size_t threads = (size_t)threads_available();
    part_count = part_count < threads ? part_count : threads;
    part_count = part_count < PARALLEL_MAX_PARTS ? part_count : PARALLEL_MAX_PARTS;
    Part parts[PARALLEL_MAX_PARTS];
    for (size_t i = 0; i < part_count; i++) {
        parts[i] = (Part){.job = job,
                          .context = context,
                          .number = i,
                          .first = count * i / part_count,
                          .end = count * (i + 1) / part_count};
        parts[i].has_thread = i > 0 && pthread_create(&parts[i].thread, NULL, run_part, &parts[i]) == 0;
    }
    for (size_t i = 0; i < part_count; i++) {
        if (parts[i].has_thread)
            pthread_join(parts[i].thread, NULL);
        else
            run_part(&parts[i]);
    }
}

typedef struct {
    char *to;
    const char *from;
} Copy;

static void copy_part(void *context, size_t part, size_t first, size_t end) {
    (void)part;
    const Copy *copy = context;
    memcpy(copy->to + first * BYTES_IN_ITEM, copy->from + first * BYTES_IN_ITEM,
           (end - first) * BYTES_IN_ITEM);
}

void parallel_copy(void *to, const void *from, size_t bytes) {
    const size_t whole = bytes - bytes % BYTES_IN_ITEM;
    parallel_run(copy_part, &(Copy){to, from}, bytes / BYTES_IN_ITEM);
    memcpy((char *)to + whole, (const char *)from + whole, bytes - whole);
}
