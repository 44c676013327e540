#include "kernels/driver/driver.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const DriverPlan *plan;
    const Layout *layout;
    Arena *arena;
    StrBuf out;
    size_t buffer_count, field_count;
} Printer;

static const char preamble[] =
    "/* Written by gpuworth calibrate. */\n"
    "#include \"kernels/suite/host.h\"\n\n"
    "#include <string.h>\n\n"
    "/* A value for each case. */\n"
    "#define PICK(...) ((const double[]){__VA_ARGS__})[run->size_index]\n"
    "#define FILL(kind, ...) ((SuiteFill){SUITE_FILL_##kind, __VA_ARGS__})\n"
    "#define STORE(type, place, value) memcpy(place, &(type){(type)(value)}, sizeof(type))\n\n"
    "void gpuworth_call(void (*port)(void), const double *numbers, void *const *pointers, void *result);\n"
    "void gpuworth_setup(const double *numbers, void *const *pointers);\n\n"
    "/* In each of `owners` elements, sets `count` adjacent pointers, each to a row of its own. */\n"
    "static inline void point(char *first, size_t owners, size_t owner_bytes, size_t count, char *row, "
    "size_t row_bytes) {\n"
    "    for (size_t i = 0; i < owners * count; i++, row += row_bytes)\n"
    "        STORE(char *, first + i / count * owner_bytes + i % count * sizeof row, row);\n"
    "}\n\n";

static void put_string(StrBuf *out, const char *text) {
    strbuf_puts(out, text ? "\"" : "NULL");
    for (const unsigned char *c = (const unsigned char *)text; c && *c; c++)
        strbuf_printf(out,
                      *c == '"' || *c == '\\' || *c == '?' ? "\\%c"
                      : *c < ' ' || *c > '~'               ? "\\%03o"
                                                           : "%c",
                      *c);
    strbuf_puts(out, text ? "\"" : "");
}

static const char *number_text(Arena *arena, double value) {
    const char *brief = arena_printf(arena, "%.15g", value);
    return strtod(brief, NULL) == value ? brief : arena_printf(arena, "%.17g", value);
}

static const char *pick(const Printer *p, const double *values) {
    StrBuf text = {0};
    bool varies = false;
    for (size_t i = 0; i < p->plan->cases.count; i++) {
        strbuf_printf(&text, "%s%s", i ? ", " : "PICK(", number_text(p->arena, values[i]));
        varies |= values[i] != values[0];
    }
    strbuf_puts(&text, ")");
    const char *all = strbuf_finish(&text, p->arena);
    return varies ? all : number_text(p->arena, values[0]);
}

/* Declares `name`: C for the value of `expression`, which speaks of `inputs`, in the case that is running. */
#define EACH_CASE(p, name, expression)                                                                       \
    double *name##_values = ARENA_ARRAY((p)->arena, double, (p)->plan->cases.count);                         \
    for (size_t c = 0; c < (p)->plan->cases.count; c++) {                                                    \
        const Inputs *inputs = &(p)->plan->cases.items[c].inputs;                                            \
        name##_values[c] = (expression);                                                                     \
    }                                                                                                        \
    const char *name = pick(p, name##_values)

static const char *type_name(const Printer *p, const IrType *type) {
    return arena_printf(p->arena, "%c%" PRId64,
                        type->kind == TYPE_FLOAT                       ? 'F'
                        : type->kind == TYPE_INT && !type->is_unsigned ? 'I'
                                                                       : 'U',
                        8 * type->bytes);
}

static const char *c_type(const Printer *p, const IrType *type) {
    if (type->kind == TYPE_FLOAT)
        return type->bytes == sizeof(float) ? "float" : "double";
    return arena_printf(p->arena, "%sint%" PRId64 "_t", type->is_unsigned ? "u" : "", 8 * type->bytes);
}

static const char *fill_text(const Printer *p, const Slot *slot) {
    static const char *const kinds[] = {[SUITE_FILL_ZERO] = "ZERO",
                                        [SUITE_FILL_UNIFORM] = "UNIFORM",
                                        [SUITE_FILL_OFFSETS] = "OFFSETS",
                                        [SUITE_FILL_DOMINANT] = "DOMINANT",
                                        [SUITE_FILL_PERMUTATION] = "PERMUTATION"};
    StrBuf text = {0};
    const char *previous = NULL;
    bool varies = false;
    for (size_t i = 0; i < p->plan->cases.count; i++) {
        const SuiteFill *fill = &p->plan->cases.items[i].inputs.fills[slot->id];
        const char *one = arena_printf(p->arena, "FILL(%s, %.15g, %.15g, %d, %d)", kinds[fill->kind],
                                       fill->low, fill->high, fill->width, fill->spread);
        strbuf_printf(&text, "%s%s", i ? ", " : "((const SuiteFill[]){", one);
        varies |= previous && strcmp(previous, one) != 0;
        previous = one;
    }
    strbuf_puts(&text, "})[run->size_index]");
    const char *all = strbuf_finish(&text, p->arena);
    return varies ? all : previous;
}

static bool needs_memory(const Block *block) {
    return !block->is_local && !block_is_argument(block);
}

static void put_buffer(Printer *p, const Block *block) {
    const Slot *only = block->element->kind == TYPE_RECORD ? NULL : block->slots.items[0];
    const char *place =
        block_is_global(block) ? arena_printf(p->arena, "gpuworth_global_%zu", block->id) : "NULL";
    const char *direction = block == p->layout->result ? "OUT" : block->is_written ? "INOUT" : "IN";
    EACH_CASE(p, count, inputs_total(inputs, block) * (only ? (double)only->count : 1));
    strbuf_printf(&p->out, "    char *block_%zu = ", block->id);
    if (only && only->type->kind == TYPE_POINTER && block_is_global(block)) {
        strbuf_printf(&p->out, "%s;\n", place);
        return;
    }
    p->buffer_count++;
    strbuf_puts(&p->out, only ? "SUITE_BUFFER(" : "SUITE_STRUCTS(");
    put_string(&p->out, block->name);
    if (!only)
        strbuf_printf(&p->out, ", %s, %" PRId64 ", %s, %s);\n", direction, block->element->bytes, count,
                      place);
    else if (only->type->kind == TYPE_POINTER)
        strbuf_printf(&p->out, ", PRIVATE, U64, %s, ZERO, NULL);\n", count);
    else
        strbuf_printf(&p->out, ", %s, %s, %s, %s, %s);\n", direction, type_name(p, only->type), count,
                      fill_text(p, only), place);
    for (size_t i = 0; block->element->kind == TYPE_RECORD && i < block->slots.count; i++) {
        const Slot *slot = block->slots.items[i];
        if (!slot->is_used || slot->type->kind == TYPE_POINTER)
            continue;
        p->field_count++;
        strbuf_puts(&p->out, "    SUITE_FIELD(");
        put_string(&p->out, slot->name + strlen(block->name) + (slot->name[strlen(block->name)] == '.'));
        strbuf_printf(&p->out, ", %s, %" PRId64 ", %" PRId64 ", %s);\n", type_name(p, slot->type),
                      slot->offset_bytes, slot->count, fill_text(p, slot));
    }
}

/* Where the first pointer to the block points. */
static const char *start_of(const Printer *p, const Block *block) {
    EACH_CASE(p, lead_bytes, inputs->leads[block->id] * (double)block->element->bytes);
    return arena_printf(p->arena, strcmp(lead_bytes, "0") == 0 ? "block_%zu%.0s" : "block_%zu + (size_t)%s",
                        block->id, lead_bytes);
}

static void put_binding(Printer *p, const Block *block) {
    const Slot *parent = block->parent;
    EACH_CASE(p, owners, inputs_total(inputs, parent->block));
    EACH_CASE(p, row_bytes, inputs->lengths[block->id] * (double)block->element->bytes);
    strbuf_printf(&p->out, "        point(block_%zu + %" PRId64 ", %s, %" PRId64 ", %" PRId64 ", %s, %s);\n",
                  parent->block->id, parent->offset_bytes, owners, parent->block->element->bytes,
                  parent->count, start_of(p, block), row_bytes);
}

/* A later case may have named a setting that an earlier one hadn't. */
static double setting_value(const Inputs *inputs, size_t index) {
    return index < inputs->setting_count ? inputs->settings[index] : NAN;
}

static const char *setting_text(const Printer *p, size_t index) {
    EACH_CASE(p, value, isnan(setting_value(inputs, index)) ? 0 : setting_value(inputs, index));
    return value;
}

static void put_store(Printer *p, size_t index) {
    const Setting *setting = &p->layout->settings.items[index];
    EACH_CASE(p, is_set, !isnan(setting_value(inputs, index)));
    if (!needs_memory(setting->slot->block) || strcmp(is_set, "0") == 0)
        return;
    if (strcmp(is_set, "1") != 0)
        strbuf_printf(&p->out, "        if (%s)\n    ", is_set);
    strbuf_printf(&p->out, "        STORE(%s, %s + %" PRId64 ", %s); /* %s */\n",
                  c_type(p, setting->slot->type), start_of(p, setting->slot->block), setting->offset_bytes,
                  setting_text(p, index), setting->name);
}

static void put_arguments(Printer *p) {
    const Layout *layout = p->layout;
    StrBuf numbers = {0}, pointers = {0};
    for (size_t i = 0; i < layout->subject->function->param_count; i++) {
        const Block *block = layout->params[i];
        const Slot *slot = block_is_argument(block) ? block->slots.items[0] : NULL;
        size_t setting = 0;
        while (setting < layout->settings.count && layout->settings.items[setting].slot != slot)
            setting++;
        strbuf_printf(&numbers, "%s, ", setting < layout->settings.count ? setting_text(p, setting) : "0");
        strbuf_printf(&pointers, "%s, ",
                      !slot          ? start_of(p, block)
                      : slot->target ? start_of(p, slot->target)
                                     : "NULL");
    }
    strbuf_printf(&p->out, "    const double numbers[] = {%s0};\n    void *const pointers[] = {%sNULL};\n",
                  strbuf_finish(&numbers, p->arena), strbuf_finish(&pointers, p->arena));
}

static void put_run(Printer *p) {
    const Layout *layout = p->layout;
    strbuf_puts(&p->out, "\nstatic void run_kernel(SuiteRun *run) {\n");
    for (size_t i = 0; i < layout->blocks.count; i++)
        if (needs_memory(layout->blocks.items[i]))
            put_buffer(p, layout->blocks.items[i]);
    strbuf_puts(&p->out, "    if (run->mode == SUITE_DESCRIBE)\n        return;\n");
    put_arguments(p);
    strbuf_puts(&p->out, "    if (run->mode == SUITE_BIND) {\n");
    for (size_t i = 0; i < layout->blocks.count; i++)
        if (layout->blocks.items[i]->parent && needs_memory(layout->blocks.items[i]->parent->block))
            put_binding(p, layout->blocks.items[i]);
    strbuf_puts(&p->out, "    }\n    if (run->mode == SUITE_SETUP) {\n");
    for (size_t i = 0; i < layout->settings.count; i++)
        put_store(p, i);
    strbuf_printf(
        &p->out,
        "%s    }\n    if (run->mode == SUITE_CPU)\n        gpuworth_call(PORT, numbers, pointers, %s);\n}\n",
        layout->setup ? "        gpuworth_setup(numbers, pointers);\n" : "",
        layout->result ? start_of(p, layout->result) : "NULL");
}

/* A variable that another file of the user's program defines gets a stand-in, which a real definition
 * overrides. */
static void put_globals(Printer *p) {
    for (size_t i = 0; i < p->layout->blocks.count; i++) {
        const Block *block = p->layout->blocks.items[i];
        if (!block_is_global(block) || block->is_local)
            continue;
        strbuf_printf(&p->out, "extern void *const gpuworth_global_%zu; /* %s */\n", block->id, block->name);
        double bytes = 0;
        for (size_t c = 0; c < p->plan->cases.count; c++)
            bytes = fmax(bytes, inputs_total(&p->plan->cases.items[c].inputs, block) *
                                    (double)block->element->bytes);
        if (block->var->storage == STORAGE_EXTERN)
            strbuf_printf(&p->out,
                          "char stand_in_%zu[%.0f] __asm__(\"%s\") __attribute__((weak, aligned(64)));\n",
                          block->id, bytes, block->name);
    }
}

/* A real that is out of an integer's range converts differently on the GPU. */
static bool makes_integers_of_reals(const Trace *trace) {
    for (size_t i = 0; i < trace->operations.count; i++) {
        const Operation *operation = trace->operations.items[i];
        const IrType *to = operation->result ? operation->result->type : NULL;
        if (operation->work == WORK_CONVERT && to && to->kind == TYPE_INT)
            return true;
    }
    return false;
}

/* With a set-up function, the user has said what inputs the function takes. */
static bool takes_any_reals(const Layout *layout) {
    const Trace *trace = layout->trace;
    bool takes = !layout->setup && !makes_integers_of_reals(trace);
    for (size_t i = 0; i < trace->effects.count; i++)
        takes &=
            trace->effects.items[i]->kind == EFFECT_IO || trace->effects.items[i]->kind == EFFECT_ALLOCATION;
    for (size_t i = 0; i < trace->loops.count; i++)
        takes &= trace->loops.items[i]->trips != NULL;
    for (size_t i = 0; i < layout->slots.count; i++) {
        const Slot *slot = layout->slots.items[i];
        const bool keeps_state =
            slot->block->is_local && block_is_global(slot->block) && slot->block->is_written;
        takes &= !keeps_state && !(slot->type->kind == TYPE_FLOAT && slot->uses & (USE_ADDRESS | USE_BOUND));
    }
    return takes;
}

static void put_kernel(Printer *p) {
    const DriverPlan *plan = p->plan;
    bool has_setup = p->layout->setup != NULL;
    for (size_t i = 0; i < p->layout->settings.count; i++)
        has_setup |= needs_memory(p->layout->settings.items[i].slot->block);
    strbuf_puts(&p->out, "\nstatic const SuiteCase cases[] = {\n");
    for (size_t i = 0; i < plan->cases.count; i++) {
        strbuf_puts(&p->out, "    {");
        put_string(&p->out, plan->cases.items[i].params);
        strbuf_puts(&p->out, ", ");
        put_string(&p->out, plan->cases.items[i].workload);
        strbuf_puts(&p->out, "},\n");
    }
    strbuf_puts(
        &p->out,
        "};\n\n__attribute__((visibility(\"default\"))) const SuiteKernel suite_kernel = {\n    .name = ");
    put_string(&p->out, p->layout->subject->function->name);
    strbuf_puts(&p->out, ",\n    .family = ");
    put_string(&p->out, plan->family);
    strbuf_printf(
        &p->out,
        ",\n    .cases = cases,\n    .case_count = %zu,\n    .has_setup = %s,\n    .run = run_kernel,\n"
        "    .takes_any_reals = %s,\n};\n",
        plan->cases.count, has_setup ? "true" : "false", takes_any_reals(p->layout) ? "true" : "false");
}

const char *driver_text(const DriverPlan *plan, Diag *diag) {
    Printer p = {.plan = plan, .layout = plan->layout, .arena = plan->layout->arena};
    const char *function = p.layout->subject->function->name;
    strbuf_puts(&p.out, preamble);
    strbuf_printf(
        &p.out,
        "/* The build defines the function's name as that of the port to call, if there is one. */\n"
        "#ifdef %s\nvoid SUITE_FUNCTION(void);\n#define PORT SUITE_FUNCTION\n#else\n#define PORT "
        "NULL\n#endif\n\n",
        function);
    put_globals(&p);
    put_run(&p);
    put_kernel(&p);
    const char *text = strbuf_finish(&p.out, p.arena);
    if (p.buffer_count <= SUITE_MAX_BUFFERS && p.field_count <= SUITE_MAX_FIELDS)
        return text;
    diag_set(diag, "it uses %zu arrays and variables, with %zu members of structs; the limits are %d and %d",
             p.buffer_count, p.field_count, SUITE_MAX_BUFFERS, SUITE_MAX_FIELDS);
    return NULL;
}
