/* The values of a program's size parameters. */
#include "base/strbuf.h"
#include "kernels/synth/mix.h"

/* 2^(level / 8) in integers, since libm's last bit differs between machines. */
static int64_t extent_at(int level) {
    static const int64_t thousandths[SYNTH_LEVELS_PER_DOUBLING] = {1000, 1091, 1189, 1297,
                                                                   1414, 1542, 1682, 1834};
    if (level < 0)
        return 1;
    return (thousandths[level % SYNTH_LEVELS_PER_DOUBLING] << (level / SYNTH_LEVELS_PER_DOUBLING)) / 1000;
}

static int64_t rounded(int64_t extent, Rounding rounding) {
    int64_t unit = 1;
    switch (rounding) {
    case ROUND_POWER_OF_TWO:
        while (2 * unit <= extent)
            unit *= 2;
        break;
    case ROUND_BINARY:
        while (8 * unit <= extent)
            unit *= 2;
        break;
    case ROUND_DECIMAL:
        while (100 * unit <= extent)
            unit *= 10;
        break;
    case ROUND_ODD:
    case ROUNDING_COUNT:
        return extent | 1;
    }
    return extent / unit * unit;
}

static int level_of(int extent) {
    int level = 0;
    while (extent_at(level) < extent)
        level++;
    return level;
}

static int64_t draw_value(const SynthDim *dim, Random *random, int level, Rounding rounding, int most_steps) {
    switch (dim->kind) {
    case DIM_GROWING:
        return rounded(extent_at(level + dim->lead_levels + random_between(random, -3, 3)), rounding);
    case DIM_SHORT:
        return rounded(extent_at(random_between(random, level_of(dim->least), level_of(dim->most))),
                       rounding);
    case DIM_STEPS:
        return rounded(extent_at(random_between(random, level_of(dim->least), level_of(most_steps))),
                       ROUND_DECIMAL);
    case DIM_CONSTANT:
    case DIM_DERIVED:
        break;
    }
    return dim->most;
}

SynthSize synth_size(const SynthProgram *program, uint64_t seed, int level, int most_steps) {
    Random random = {seed};
    const Rounding rounding = (Rounding)RANDOM_INDEX(&random, synth_mix.roundings);
    SynthSize size = {0};
    for (int i = 0; i < program->dim_count; i++) {
        const SynthDim *dim = program->dims[i];
        const int64_t value = draw_value(dim, &random, level, rounding, most_steps);
        size.values[i] = dim->kind == DIM_DERIVED ? size.values[dim->base->index] * dim->factor + dim->extra
                         : value < dim->least     ? dim->least
                         : value > dim->most      ? dim->most
                                                  : (int)value;
    }
    return size;
}

double synth_bytes(const SynthProgram *program, const SynthSize *size) {
    double total = 0;
    for (int i = 0; i < program->buffer_count; i++) {
        const SynthBuffer *buffer = &program->buffers[i];
        double bytes = buffer->element_bytes * buffer->interleaved;
        for (int axis = 0; axis < buffer->rank; axis++)
            bytes *= size->values[buffer->dims[axis]->index];
        total += bytes;
    }
    return total;
}

const char *synth_params(const SynthProgram *program, const SynthSize *size, Arena *arena) {
    StrBuf text = {0};
    for (int i = 0; i < program->dim_count; i++)
        if (synth_dim_is_parameter(program->dims[i]))
            strbuf_printf(&text, "%s%s=%d", text.length ? " " : "", program->dims[i]->name, size->values[i]);
    if (program->has_alpha)
        strbuf_printf(&text, " alpha=%d", SYNTH_ALPHA);
    return strbuf_finish(&text, arena);
}
