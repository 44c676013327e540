/* Runs a case's three versions at several sizes. It is compiled with each case, by test_ports.c. */
#include "tests/kernels/generate/case.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { PAGE_BYTES = 4096, MAX_BUFFERS = 4096 };

typedef enum { DOUBLES, FLOATS, INTS, BYTES } Sort;

typedef struct {
    Sort sort;
    long count;
    void *data;
} Buffer;

typedef struct {
    Buffer buffers[MAX_BUFFERS];
    int count;
} Run;

void subject(void), subject_gpu(void), subject_openmp(void);

static Run *run;
static unsigned seed;

static int draw(int limit) {
    seed = seed * 1664525U + 1013904223U;
    return (int)(seed >> 8) % (limit > 0 ? limit : 1);
}

static void *add_buffer(Sort sort, long count, size_t item_bytes) {
    const size_t used = (count > 0 ? (size_t)count : 0) * item_bytes,
                 mapped = (used / PAGE_BYTES + 1) * PAGE_BYTES;
    char *memory =
        mmap(NULL, mapped + PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory + mapped, PAGE_BYTES, PROT_NONE) != 0 ||
        run->count == MAX_BUFFERS)
        abort();
    run->buffers[run->count++] = (Buffer){sort, count, memory + mapped - used};
    return memory + mapped - used;
}

double *doubles(long count) {
    double *data = add_buffer(DOUBLES, count, sizeof *data);
    for (long i = 0; i < count; i++)
        data[i] = (1 + draw(32)) / 8.0;
    return data;
}

float *floats(long count) {
    float *data = add_buffer(FLOATS, count, sizeof *data);
    for (long i = 0; i < count; i++)
        data[i] = (float)(1 + draw(32)) / 8;
    return data;
}

int *ints(long count, int limit) {
    int *data = add_buffer(INTS, count, sizeof *data);
    for (long i = 0; i < count; i++)
        data[i] = draw(limit);
    return data;
}

unsigned char *bytes(long count) {
    unsigned char *data = add_buffer(BYTES, count, 1);
    for (long i = 0; i < count; i++)
        data[i] = (unsigned char)draw(256);
    return data;
}

void keep(double value) {
    *doubles(1) = value;
}

static double element(const Buffer *buffer, long i) {
    return buffer->sort == DOUBLES  ? ((const double *)buffer->data)[i]
           : buffer->sort == FLOATS ? (double)((const float *)buffer->data)[i]
           : buffer->sort == INTS   ? (double)((const int *)buffer->data)[i]
                                    : (double)((const unsigned char *)buffer->data)[i];
}

static Run *run_version(void (*version)(void), int n) {
    run = calloc(1, sizeof *run);
    if (!run)
        abort();
    seed = (unsigned)n;
    exercise(version, n);
    return run;
}

static int count_differences(const Run *expected, const Run *actual, const char *name, int n) {
    int differences = expected->count != actual->count;
    for (int b = 0; b < expected->count && b < actual->count; b++)
        for (long i = 0; i < expected->buffers[b].count; i++) {
            const double wanted = element(&expected->buffers[b], i), got = element(&actual->buffers[b], i);
            const Sort sort = expected->buffers[b].sort;
            if (fabs(wanted - got) <= (sort == DOUBLES  ? 1e-11
                                       : sort == FLOATS ? 1e-5
                                                        : 0) *
                                          (1 + fabs(wanted)))
                continue;
            printf("%s, n=%d: element %ld of buffer %d is %.17g, not %.17g\n", name, n, i, b, got, wanted);
            differences++;
            break;
        }
    return differences;
}

int main(void) {
    static const int sizes[] = {0, 1, 2, 7, 40, 300};
    int differences = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        Run *expected = run_version(subject, sizes[i]), *on_gpu = run_version(subject_gpu, sizes[i]),
            *on_threads = run_version(subject_openmp, sizes[i]);
        differences += count_differences(expected, on_gpu, "CUDA", sizes[i]);
        differences += count_differences(expected, on_threads, "OpenMP", sizes[i]);
        free(expected);
        free(on_gpu);
        free(on_threads);
    }
    return differences > 0;
}
