/* The vocabulary of a .host.c file. The macros expect its SuiteRun to be called `run`. */
#ifndef KERNELS_SUITE_HOST_H
#define KERNELS_SUITE_HOST_H

#include "suite.h"

#define ZERO ((SuiteFill){.kind = SUITE_FILL_ZERO})
#define UNIFORM(from, to) ((SuiteFill){.kind = SUITE_FILL_UNIFORM, .low = (from), .high = (to)})
#define BELL(from, to) ((SuiteFill){.kind = SUITE_FILL_BELL, .low = (from), .high = (to)})
#define SORTED(from, to) ((SuiteFill){.kind = SUITE_FILL_SORTED, .low = (from), .high = (to)})
#define OFFSETS(mean, within) ((SuiteFill){.kind = SUITE_FILL_OFFSETS, .width = (mean), .spread = (within)})
#define NEARBY(each, within) ((SuiteFill){.kind = SUITE_FILL_NEARBY, .width = (each), .spread = (within)})
#define DOMINANT(order) ((SuiteFill){.kind = SUITE_FILL_DOMINANT, .width = (order)})
#define PERMUTATION ((SuiteFill){.kind = SUITE_FILL_PERMUTATION})

/* Past the limits only the counts rise, and the harness refuses the driver. */
static inline void *next_buffer(SuiteRun *run, const char *name, SuiteDirection direction, SuiteType type,
                                long long count, SuiteFill fill, void *place, size_t struct_bytes) {
    const size_t i = run->buffer_count++;
    if (i >= SUITE_MAX_BUFFERS)
        return NULL;
    if (run->mode == SUITE_DESCRIBE)
        run->buffers[i] = (SuiteBuffer){name, direction, type,         count > 0 ? (size_t)count : 0,
                                        fill, place,     struct_bytes, run->fields + run->field_count,
                                        0};
    return run->data[i];
}

static inline void next_field(SuiteRun *run, SuiteField field) {
    if (run->mode != SUITE_DESCRIBE || run->field_count++ >= SUITE_MAX_FIELDS ||
        run->buffer_count > SUITE_MAX_BUFFERS)
        return;
    run->fields[run->field_count - 1] = field;
    run->buffers[run->buffer_count - 1].field_count++;
}

/* The address of the next buffer. `name` is a string, `direction` IN, OUT, INOUT or PRIVATE, `type` F32 or
   the like, and `place` NULL or the address of a global. */
#define SUITE_BUFFER(name, direction, type, count, fill, place)                                              \
    next_buffer(run, name, SUITE_##direction, SUITE_##type, (long long)(count), fill, place, 0)
/* The same for structs of `bytes` each. A SUITE_FIELD follows for each of their numeric members. */
#define SUITE_STRUCTS(name, direction, bytes, count, place)                                                  \
    next_buffer(run, name, SUITE_##direction, SUITE_STRUCT, (long long)(count), ZERO, place, bytes)
#define SUITE_FIELD(name, type, offset, count, fill)                                                         \
    next_field(run, (SuiteField){name, SUITE_##type, offset, count, fill})

/* A table of pointers to `rows` rows that lie one after another in `data`. */
static inline void *suite_rows(SuiteRun *run, const char *name, void *data, long long rows,
                               size_t row_bytes) {
    void **table = next_buffer(run, name, SUITE_PRIVATE, SUITE_U64, rows, ZERO, NULL, 0);
    for (long long i = 0; run->mode == SUITE_BIND && i < rows; i++)
        table[i] = (char *)data + (size_t)i * row_bytes;
    return table;
}

/* Each declares `void *name`: the buffer's address on the side that is running. */
#define INPUT(name, type, count, fill) void *name = SUITE_BUFFER(#name, IN, type, count, fill, NULL)
#define INOUT(name, type, count, fill) void *name = SUITE_BUFFER(#name, INOUT, type, count, fill, NULL)
#define OUTPUT(name, type, count) void *name = SUITE_BUFFER(#name, OUT, type, count, ZERO, NULL)

static inline unsigned blocks_for(int iterations, int threads) {
    return iterations > 0 ? (unsigned)((iterations + threads - 1) / threads) : 0;
}

/* Grids of at least one thread per iteration; x is the most contiguous loop. */
static inline SuiteGrid grid1(int x) {
    return (SuiteGrid){{blocks_for(x, 256), 1, 1}, {256, 1, 1}};
}

static inline SuiteGrid grid3(int x, int y, int z) {
    return (SuiteGrid){{blocks_for(x, 32), blocks_for(y, 8), blocks_for(z, 1)}, {32, 8, 1}};
}

static inline SuiteGrid grid2(int x, int y) {
    return grid3(x, y, 1);
}

static inline SuiteArg int_arg(int value) {
    return (SuiteArg){.as_int = value};
}

static inline SuiteArg float_arg(float value) {
    return (SuiteArg){.as_float = value};
}

static inline SuiteArg double_arg(double value) {
    return (SuiteArg){.as_double = value};
}

static inline SuiteArg pointer_arg(void *value) {
    return (SuiteArg){.as_pointer = value};
}

#define KERNEL_ARG(x)                                                                                        \
    _Generic((x), int: int_arg, float: float_arg, double: double_arg, void *: pointer_arg)(x)

/* MAP(f, a, b) is f(a), f(b), for up to SUITE_MAX_ARGS arguments. */
#define MAP1(f, x) f(x)
#define MAP2(f, x, ...) f(x), MAP1(f, __VA_ARGS__)
#define MAP3(f, x, ...) f(x), MAP2(f, __VA_ARGS__)
#define MAP4(f, x, ...) f(x), MAP3(f, __VA_ARGS__)
#define MAP5(f, x, ...) f(x), MAP4(f, __VA_ARGS__)
#define MAP6(f, x, ...) f(x), MAP5(f, __VA_ARGS__)
#define MAP7(f, x, ...) f(x), MAP6(f, __VA_ARGS__)
#define MAP8(f, x, ...) f(x), MAP7(f, __VA_ARGS__)
#define MAP9(f, x, ...) f(x), MAP8(f, __VA_ARGS__)
#define MAP10(f, x, ...) f(x), MAP9(f, __VA_ARGS__)
#define MAP11(f, x, ...) f(x), MAP10(f, __VA_ARGS__)
#define MAP12(f, x, ...) f(x), MAP11(f, __VA_ARGS__)
#define MAP_PICK(a, b, c, d, e, f, g, h, i, j, k, l, map, ...) map
#define MAP(f, ...)                                                                                          \
    MAP_PICK(__VA_ARGS__, MAP12, MAP11, MAP10, MAP9, MAP8, MAP7, MAP6, MAP5, MAP4, MAP3, MAP2,               \
             MAP1, )(f, __VA_ARGS__)

static inline void launch_unless_empty(const SuiteGpu *gpu, const char *kernel, SuiteGrid grid,
                                       SuiteArg *args, size_t bytes) {
    if (grid.blocks[0] && grid.blocks[1] && grid.blocks[2])
        gpu->launch(gpu->context, kernel, grid, args, bytes / sizeof *args);
}

/* Arguments must have exactly the types of the kernel's parameters. The tests bring their own LAUNCH. */
#ifndef LAUNCH
#define LAUNCH(kernel, grid, ...)                                                                            \
    launch_unless_empty(&run->gpu, #kernel, grid, (SuiteArg[]){MAP(KERNEL_ARG, __VA_ARGS__)},                \
                        sizeof((SuiteArg[]){MAP(KERNEL_ARG, __VA_ARGS__)}))
#endif

#define CLEAR(device, type, count) run->gpu.clear(run->gpu.context, device, sizeof(type) * (size_t)(count))
#define READ(variable, device) run->gpu.read(run->gpu.context, &(variable), device, sizeof(variable))

#endif
