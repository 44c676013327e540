#include "kernels/synth/builder.h"

#include <ctype.h>
#include <string.h>

const TypeDef synth_types[TYPE_COUNT] = {
    [TYPE_F32] = {"float", 4, TYPE_F32, .is_real = true, .low = 0.5, .high = 1.5},
    [TYPE_F64] = {"double", 8, TYPE_F64, .is_real = true, .low = 0.5, .high = 1.5},
    [TYPE_U8] = {"uint8_t", 1, TYPE_I32, .high = 255},
    [TYPE_I32] = {"int", 4, TYPE_I32, .high = 1023},
    [TYPE_I64] = {"int64_t", 8, TYPE_I64, .high = 1023},
    [TYPE_U32] = {"uint32_t", 4, TYPE_U32, .wraps = true},
    [TYPE_U64] = {"uint64_t", 8, TYPE_U64, .wraps = true},
};

/* ---- Text and names ---- */

const char *synth_text(Builder *b, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(b->arena, format, args);
    va_end(args);
    return text;
}

void synth_emit(Builder *b, const char *format, ...) {
    va_list args;
    va_start(args, format);
    strbuf_printf(&b->body, "%*s%s\n", 4 * (b->depth + 1), "", arena_vprintf(b->arena, format, args));
    va_end(args);
}

static bool holds(const Words *words, const char *word) {
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return true;
    return false;
}

void synth_note_trait(Builder *b, const char *trait) {
    if (!holds(&b->traits, trait))
        VEC_PUSH(b->arena, &b->traits, trait);
}

static bool is_taken(const Builder *b, const char *name) {
    for (size_t i = 0; i < b->dims.count; i++)
        if (strcmp(b->dims.items[i]->name, name) == 0)
            return true;
    for (size_t i = 0; i < b->arrays.count; i++)
        if (strcmp(b->arrays.items[i]->name, name) == 0)
            return true;
    return holds(&b->names, name);
}

static const char *unused_name(Builder *b, const char *wish) {
    const char *name = wish;
    for (int number = 2; is_taken(b, name); number++)
        name = synth_text(b, "%s%d", wish, number);
    return name;
}

const char *synth_fresh_name(Builder *b, const char *wish) {
    const char *name = unused_name(b, wish);
    VEC_PUSH(b->arena, &b->names, name);
    return name;
}

static const char *first_unused(Builder *b, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_taken(b, names[i]))
            return names[i];
    return unused_name(b, names[0]);
}

/* None is a name in C's, C++'s or CUDA's libraries, or one of our local variables. */
static const char *data_name(Builder *b) {
    static const char *const real_names[][SYNTH_MAX_BUFFERS] = {
        {"density", "pressure", "flux", "energy", "velocity", "viscosity", "heat", "stress", "drag",
         "vorticity"},
        {"input", "weights", "hidden", "bias", "output", "scales", "gradient", "moment", "gate", "loss"},
        {"price", "rate", "volume", "yield", "spread", "exposure", "payoff", "margin", "hedge", "risk"},
        {"samples", "response", "spectrum", "envelope", "level", "echo", "power", "phase", "carrier", "tone"},
        {"a", "b", "c", "d", "e", "f", "g", "h", "v", "w"},
        {"field", "charge", "potential", "current", "force", "mass", "spin", "strain", "torque", "dipole"},
        {"rain", "soil", "runoff", "slope", "moisture", "wind", "snow", "cloud", "frost", "river"},
    };
    static const char *const integer_names[][SYNTH_MAX_BUFFERS] = {
        {"image", "overlay", "shade", "edges", "frame", "texture", "glow", "canvas", "tint", "sprite"},
        {"costs", "scores", "votes", "ranks", "stock", "demand", "credits", "bonus", "quota", "tally"},
        {"keys", "salts", "digests", "words", "tags", "codes", "seeds", "tokens", "stamps", "checks"},
    };
    const int row = b->type->wraps ? 2 : data_type(b) != TYPE_U8;
    return first_unused(
        b, b->type->is_real ? real_names[b->vocabulary % (int)COUNT_OF(real_names)] : integer_names[row],
        SYNTH_MAX_BUFFERS);
}

/* ---- Dims ---- */

SynthDim *dim_new(Builder *b, const char *name, SynthDimKind kind, int least, int most) {
    SynthDim *dim = ARENA_NEW(b->arena, SynthDim);
    *dim = (SynthDim){.name = unused_name(b, name),
                      .kind = kind,
                      .index = (int)b->dims.count,
                      .least = least,
                      .most = most};
    VEC_PUSH(b->arena, &b->dims, dim);
    return dim;
}

SynthDim *dim_growing(Builder *b) {
    static const char *const names[][4] = {
        {"n", "m", "p", "q"}, {"ni", "nj", "nk", "nl"}, {"rows", "cols", "depth", "layers"}};
    SynthDim *dim =
        dim_new(b, first_unused(b, names[b->dim_style], COUNT_OF(names[0])), DIM_GROWING, 4, 1 << 27);
    const int reach = chance(b, 25) ? 3 * SYNTH_LEVELS_PER_DOUBLING : 2;
    dim->lead_levels = random_between(&b->random, -reach, reach);
    return dim;
}

SynthDim *dim_constant(Builder *b, const char *name, int value) {
    char *capitals = arena_strdup(b->arena, name);
    for (char *letter = capitals; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return dim_new(b, capitals, DIM_CONSTANT, value, value);
}

SynthDim *dim_short(Builder *b, const char *name, int least, int most) {
    if (chance(b, 55))
        return dim_new(b, name, DIM_SHORT, least, most);
    static const int usual[] = {2, 3,  3,  4,  4,  5,  5,  6,  7,   8,   8,
                                9, 12, 16, 16, 20, 32, 50, 64, 100, 128, 256};
    int value = 0;
    while (value < least || value > most)
        value = RANDOM_ITEM(&b->random, usual);
    return dim_constant(b, name, value);
}

SynthDim *dim_derived(Builder *b, SynthDim *base, int factor, int extra) {
    dim_allows(b, base, (1 << 29) / factor);
    const char *name =
        extra ? synth_text(b, "%s + %d", base->name, extra) : synth_text(b, "%d * %s", factor, base->name);
    SynthDim *dim = dim_new(b, "derived", DIM_DERIVED, 1, 1 << 30);
    dim->name = name;
    dim->base = base;
    dim->factor = factor;
    dim->extra = extra;
    return dim;
}

void dim_needs(Builder *b, SynthDim *dim, int least) {
    b->is_spoilt |= least > dim->most;
    if (least > dim->least && least <= dim->most)
        dim->least = least;
}

void dim_allows(Builder *b, SynthDim *dim, int most) {
    b->is_spoilt |= most < dim->least;
    if (most < dim->most && most >= dim->least)
        dim->most = most;
}

/* ---- Places ---- */

Place place_of(SynthDim *dim, const char *at) {
    return (Place){1, {dim}, {at}};
}

Place place_join(Builder *b, Place first, Place second) {
    b->is_spoilt |= first.rank + second.rank > SYNTH_MAX_RANK;
    for (int axis = 0; axis < second.rank && first.rank < SYNTH_MAX_RANK; axis++) {
        first.dims[first.rank] = second.dims[axis];
        first.at[first.rank++] = second.at[axis];
    }
    return first;
}

Place place_axis(Place place, int axis) {
    return place_of(place.dims[axis], place.at[axis]);
}

Place place_without(Place place, int axis) {
    for (place.rank--; axis < place.rank; axis++) {
        place.dims[axis] = place.dims[axis + 1];
        place.at[axis] = place.at[axis + 1];
    }
    return place;
}

Place place_swapped(Place place, int axis, int other) {
    Place swapped = place;
    swapped.dims[axis] = place.dims[other];
    swapped.at[axis] = place.at[other];
    swapped.dims[other] = place.dims[axis];
    swapped.at[other] = place.at[axis];
    return swapped;
}

const char *place_count(Builder *b, Place place) {
    const char *count = place.rank ? place.dims[0]->name : "1";
    for (int axis = 1; axis < place.rank; axis++)
        count = synth_text(b, "%s * %s", count, place.dims[axis]->name);
    return count;
}

/* ---- Arrays ---- */

Array *array_new(Builder *b, const char *name, Type type, Place shape) {
    Array *array = ARENA_NEW(b->arena, Array);
    *array = (Array){.name = name ? unused_name(b, name) : data_name(b),
                     .type = type,
                     .shape = shape,
                     .fields = 1,
                     .low = synth_types[type].low,
                     .high = synth_types[type].high,
                     .is_data = !name};
    VEC_PUSH(b->arena, &b->arrays, array);
    return array;
}

bool array_has_shape(const Array *array, Place place) {
    bool same = array->shape.rank == place.rank;
    for (int axis = 0; same && axis < place.rank; axis++)
        same = array->shape.dims[axis] == place.dims[axis];
    return same;
}

/* In brackets, unless all of its operators are in brackets already. */
static const char *grouped(Builder *b, const char *text) {
    int open = 0;
    for (const char *letter = text; *letter; letter++) {
        open += (*letter == '(' || *letter == '[') - (*letter == ')' || *letter == ']');
        if (*letter == ' ' && open == 0)
            return synth_text(b, "(%s)", text);
    }
    return text;
}

const char *array_field_name(int field) {
    static const char *const names[MAX_FIELDS] = {"x", "y", "z", "vx", "vy", "vz", "radius", "age"};
    return names[field];
}

static const char *flat_index(Builder *b, Place place) {
    const char *flat = place.at[0];
    for (int axis = 1; axis < place.rank; axis++) {
        const char *at = strpbrk(place.at[axis], "&?") ? grouped(b, place.at[axis]) : place.at[axis];
        flat = synth_text(b, "%s * %s + %s", grouped(b, flat), place.dims[axis]->name, at);
    }
    return flat;
}

void place_name_index(Builder *b, Place place) {
    if (place.rank < 2 || (place.rank == 2 && chance(b, 65)))
        return;
    b->nest.named_index = flat_index(b, place);
    synth_emit(b, "const int at = %s;", b->nest.named_index);
}

const char *array_element(Builder *b, const Array *array, Place place, int field) {
    const char *flat = flat_index(b, place);
    if (b->nest.named_index && strcmp(flat, b->nest.named_index) == 0)
        flat = "at";
    if (array->is_struct)
        return synth_text(b, "%s[%s].%s", array->name, flat, array_field_name(field));
    if (array->fields > 1)
        flat = synth_text(b, "%d * %s%s", array->fields, grouped(b, flat),
                          field ? synth_text(b, " + %d", field) : "");
    return synth_text(b, "%s[%s]", array->name, flat);
}

Value array_load(Builder *b, const Array *array, Place place, int field) {
    return (Value){array_element(b, array, place, field), BINDS_TIGHTLY, array->low, array->high,
                   array->is_written};
}

/* ---- Blocks and loops ---- */

void block_open(Builder *b, const char *format, ...) {
    va_list args;
    va_start(args, format);
    synth_emit(b, "%s {", arena_vprintf(b->arena, format, args));
    va_end(args);
    assert((size_t)b->depth < COUNT_OF(b->blocks));
    b->blocks[b->depth].counter = NULL;
    b->blocks[b->depth].dim = NULL;
    b->blocks[b->depth++].names_before = b->names.count;
}

void block_else(Builder *b) {
    b->names.count = b->blocks[--b->depth].names_before;
    block_open(b, "} else");
}

void block_close(Builder *b) {
    b->names.count = b->blocks[--b->depth].names_before;
    synth_emit(b, "}");
}

void block_close_to(Builder *b, int depth) {
    while (b->depth > depth)
        block_close(b);
}

static Place open_counted(Builder *b, SynthDim *dim, const char *counter, const char *first,
                          const char *test) {
    static const char *const counters[] = {"i", "j", "k", "l", "r"};
    counter = counter ? unused_name(b, counter) : first_unused(b, counters, COUNT_OF(counters));
    block_open(b, "for (int %s = %s; %s %s; %s++)", counter, first, counter, test, counter);
    b->blocks[b->depth - 1].counter = synth_fresh_name(b, counter);
    b->blocks[b->depth - 1].dim = dim;
    return place_of(dim, counter);
}

Place loop_open_range(Builder *b, SynthDim *dim, const char *counter, const char *first, const char *end) {
    return open_counted(b, dim, counter, first, synth_text(b, "< %s", end));
}

Place loop_open(Builder *b, SynthDim *dim) {
    for (int depth = 0; b->nest.is_triangular && depth < b->depth; depth++) {
        if (b->blocks[depth].dim != dim)
            continue;
        const char *outer = b->blocks[depth].counter;
        b->nest.is_triangular = false;
        b->nest.is_partial = true;
        synth_note_trait(b, "triangular loop");
        return chance(b, 60) ? open_counted(b, dim, NULL, "0", synth_text(b, "<= %s", outer))
                             : loop_open_range(b, dim, NULL, outer, dim->name);
    }
    return loop_open_range(b, dim, NULL, "0", dim->name);
}

Place loop_open_all(Builder *b, Place shape) {
    for (int axis = 0; axis < shape.rank; axis++)
        shape.at[axis] = loop_open(b, shape.dims[axis]).at[0];
    return shape;
}
