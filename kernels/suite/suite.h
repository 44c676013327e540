/* The contract between a driver, which describes a function's buffers and calls it, and the harness.

   In our suite (docs/suite.md), <group>/<name>.c holds the function, <name>.cu its port and <name>.host.c the
   driver. For each size, the harness:
     1. calls suite_run in SUITE_DESCRIBE mode, which lists the buffers and touches no memory;
     2. allocates each (suite_bytes), fills it (suite_fill) and stores its address in `data`;
     3. calls it in SUITE_BIND mode and, if `has_setup`, in SUITE_SETUP mode: the result is the fresh input;
     4. calls it in SUITE_CPU mode with host addresses, linked against F, F_openmp or F_gpu. Only our suite's
        own ports use SUITE_GPU mode: device addresses, with every SUITE_IN buffer uploaded before and every
        SUITE_OUT buffer downloaded after;
     5. compares every SUITE_OUT buffer (suite_compare), after one run of each version from fresh inputs.
   Each version is a library with its own globals, so steps 1 and 3 take place in each. */
#ifndef KERNELS_SUITE_SUITE_H
#define KERNELS_SUITE_SUITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SUITE_SIZE_COUNT = 5,
    SUITE_MAX_PARAMS = 6,
    SUITE_MAX_BUFFERS = 64,
    SUITE_MAX_FIELDS = 256, /* of all buffers together */
    SUITE_MAX_ARGS = 12,
};

typedef enum {
    SUITE_I8,
    SUITE_U8,
    SUITE_I16,
    SUITE_U16,
    SUITE_I32,
    SUITE_U32,
    SUITE_I64,
    SUITE_U64,
    SUITE_F32,
    SUITE_F64,
    SUITE_STRUCT, /* see SuiteField */
} SuiteType;

/* Bit flags. A buffer that is only partly written is SUITE_INOUT, so that the rest survives the download.
   SUITE_PRIVATE memory starts as zeros and is the driver's own, as for a table of row pointers. */
typedef enum {
    SUITE_PRIVATE = 0,
    SUITE_IN = 1,
    SUITE_OUT = 2,
    SUITE_INOUT = SUITE_IN | SUITE_OUT
} SuiteDirection;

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

/* `count` adjacent numbers in each struct of a buffer. Over all structs, they are filled and compared as one
   array would be. Bytes in no field start as zeros and aren't compared. */
typedef struct {
    const char *name;
    SuiteType type;
    size_t offset_bytes, count;
    SuiteFill fill;
} SuiteField;

typedef struct {
    const char *name;
    SuiteDirection direction;
    SuiteType type;
    size_t count; /* may be 0 */
    SuiteFill fill;
    void *place;              /* where it already lies, as a global does; NULL to have it allocated */
    size_t struct_bytes;      /* the rest is for SUITE_STRUCT */
    const SuiteField *fields; /* in the SuiteRun that described it */
    size_t field_count;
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

typedef enum {
    SUITE_DESCRIBE,
    SUITE_BIND,  /* store pointers and scalars in tables, structs and globals. Untimed; follows every restore
                  */
    SUITE_SETUP, /* overwrite the default inputs. Untimed */
    SUITE_CPU,
    SUITE_GPU,
} SuiteMode;

typedef struct {
    SuiteMode mode;
    size_t size_index;                      /* in SuiteKernel.sizes or .cases */
    const int *size;                        /* that row of SuiteKernel.sizes; NULL with .cases */
    void *data[SUITE_MAX_BUFFERS];          /* host or device addresses, in the order of `buffers` */
    SuiteGpu gpu;                           /* for SUITE_GPU */
    SuiteBuffer buffers[SUITE_MAX_BUFFERS]; /* written by SUITE_DESCRIBE */
    size_t buffer_count;                    /* written by every mode */
    SuiteField fields[SUITE_MAX_FIELDS];    /* written by SUITE_DESCRIBE */
    size_t field_count;
} SuiteRun;

/* One size, whose values the driver keeps for itself and finds by `size_index`. */
typedef struct {
    const char *params;   /* "n=1024 dt=0.5" */
    const char *workload; /* one line of text for the row's column of that name, or NULL */
} SuiteCase;

typedef struct {
    const char *name;                     /* of the files and of the C function */
    const char *family;                   /* shared by variants of one algorithm */
    const char *params[SUITE_MAX_PARAMS]; /* the function's size parameters; unused entries are NULL */
    int sizes[SUITE_SIZE_COUNT][SUITE_MAX_PARAMS]; /* their values, from least work to most */
    const SuiteCase *cases;                        /* any number of sizes, in place of `params` and `sizes` */
    size_t case_count;
    bool has_setup;
    /* Of a floating element, relative to its magnitude plus its buffer's mean magnitude. With `cases`, 0 lets
       the harness find out how much rounding matters to the function. */
    double tolerance;
    double outliers; /* share of a buffer that may differ, where rounding can flip a decision */
    void (*run)(SuiteRun *run);
    bool takes_any_reals; /* whatever its arrays of reals hold, it ends and its behaviour is defined */
} SuiteKernel;

/* ---- For the runner ---- */

/* Each .host.c defines one; find it with dlsym. */
extern const SuiteKernel suite_kernel;

static inline void suite_run(const SuiteKernel *kernel, SuiteRun *run, SuiteMode mode) {
    run->mode = mode;
    run->buffer_count = 0;
    run->field_count = 0;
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
