/* The contract between a calibration kernel and the program that runs it (docs/suite.md).

   <group>/<name>.c holds the function, <name>.cu its port and <name>.host.c a `suite_kernel`. The .c and
   .host.c link into a shared object that needs only libm; the .cu includes only "../device.cuh".
   The runner links suite.c and, for each size:
     1. calls suite_run in SUITE_DESCRIBE mode, which lists the buffers and touches no memory;
     2. allocates each (suite_bytes), fills it (suite_fill) and stores its address in `data`;
     3. calls suite_run in SUITE_CPU mode with host addresses, or in SUITE_GPU mode with device addresses,
        uploading every SUITE_IN buffer before and downloading every SUITE_OUT buffer after;
     4. compares every SUITE_OUT buffer (suite_compare), after one run of each side from fresh inputs.
   Step 3 may be repeated without refilling: values stay finite and normal, and the work stays the same. */
#ifndef KERNELS_SUITE_SUITE_H
#define KERNELS_SUITE_SUITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SUITE_SIZE_COUNT = 5, SUITE_MAX_PARAMS = 6, SUITE_MAX_BUFFERS = 12, SUITE_MAX_ARGS = 12 };

/* An array of structs is described by the one type of its fields. */
typedef enum { SUITE_U8, SUITE_I16, SUITE_I32, SUITE_U32, SUITE_U64, SUITE_F32, SUITE_F64 } SuiteType;

/* Bit flags. A buffer that is only partly written is SUITE_INOUT, so that the rest survives the download. */
typedef enum { SUITE_IN = 1, SUITE_OUT = 2, SUITE_INOUT = SUITE_IN | SUITE_OUT } SuiteDirection;

typedef enum {
    SUITE_FILL_ZERO,
    SUITE_FILL_UNIFORM,     /* from [low, high), rounded down for integers */
    SUITE_FILL_BELL,        /* the mean of four such draws */
    SUITE_FILL_SORTED,      /* strictly rising from low to high, in uneven steps */
    SUITE_FILL_OFFSETS,     /* row starts from 0 to (count - 1) * mean: lengths within `spread` of the mean */
    SUITE_FILL_NEARBY,      /* `width` indices per row, each within `spread` of the row's number (cyclic) */
    SUITE_FILL_DOMINANT,    /* matrices of order `width`: entries from [-1, 1), `width` more on diagonals */
    SUITE_FILL_PERMUTATION, /* 0 to count - 1, shuffled */
} SuiteFillKind;

typedef struct {
    SuiteFillKind kind;
    double low, high;
    int width, spread; /* `width` is the mean for SUITE_FILL_OFFSETS */
} SuiteFill;

typedef struct {
    const char *name;
    SuiteDirection direction;
    SuiteType type;
    size_t count;
    SuiteFill fill;
} SuiteBuffer;

typedef struct {
    unsigned blocks[3], threads[3];
} SuiteGrid;

/* One kernel argument. Its address is what cuLaunchKernel wants in `kernelParams`. */
typedef union {
    int as_int;
    float as_float;
    double as_double;
    void *as_pointer;
} SuiteArg;

/* What the runner provides. Calls are ordered as on one stream; the runner remembers any failure. */
typedef struct {
    void *context;
    /* `kernel` is a string literal, and the grid is never empty. */
    void (*launch)(void *context, const char *kernel, SuiteGrid grid, SuiteArg *args, size_t arg_count);
    /* Sets device memory to zero, without waiting. */
    void (*clear)(void *context, void *device, size_t bytes);
    /* Waits for earlier launches, then copies a scalar to the host. */
    void (*read)(void *context, void *host, const void *device, size_t bytes);
} SuiteGpu;

typedef enum { SUITE_DESCRIBE, SUITE_CPU, SUITE_GPU } SuiteMode;

typedef struct {
    SuiteMode mode;
    const int *size;                        /* one row of SuiteKernel.sizes */
    void *data[SUITE_MAX_BUFFERS];          /* host or device addresses, in the order of `buffers` */
    SuiteGpu gpu;                           /* for SUITE_GPU */
    SuiteBuffer buffers[SUITE_MAX_BUFFERS]; /* written by SUITE_DESCRIBE */
    size_t buffer_count;                    /* written by every mode */
} SuiteRun;

typedef struct {
    const char *name;                     /* of the files and of the C function */
    const char *family;                   /* shared by variants of one algorithm */
    const char *params[SUITE_MAX_PARAMS]; /* the function's size parameters; unused entries are NULL */
    int sizes[SUITE_SIZE_COUNT][SUITE_MAX_PARAMS]; /* their values, from least work to most */
    double tolerance; /* of a floating element, relative to its magnitude plus its buffer's mean magnitude */
    double outliers;  /* share of a buffer that may differ, where rounding can flip a decision */
    void (*run)(SuiteRun *run);
} SuiteKernel;

/* ---- For the runner ---- */

/* Each .host.c defines one; find it with dlsym. */
extern const SuiteKernel suite_kernel;

static inline void suite_run(const SuiteKernel *kernel, SuiteRun *run, SuiteMode mode) {
    run->mode = mode;
    run->buffer_count = 0;
    kernel->run(run);
}

size_t suite_bytes(const SuiteBuffer *buffer);

/* The contents depend only on the description, whose name seeds the generator. */
void suite_fill(const SuiteBuffer *buffer, void *data);

typedef struct {
    bool matches;
    size_t differing;   /* elements: integers must be equal, floating ones within the tolerance */
    double worst_error; /* in the tolerance's unit; infinite, and no match, if any element isn't finite */
} SuiteComparison;

SuiteComparison suite_compare(const SuiteKernel *kernel, const SuiteBuffer *buffer, const void *expected,
                              const void *actual);

#endif
