/* Puts a finished program's parts together as a C file. */
#include "kernels/synth/builder.h"

#include <ctype.h>
#include <string.h>

enum { LINE_WIDTH = 110 };

static const char scramble[] = "static uint32_t scramble(int i, uint32_t salt) {\n"
                               "    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;\n"
                               "    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;\n"
                               "    return bits ^ (bits >> 13);\n"
                               "}\n\n";

static bool is_name_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool mentions(const char *code, const char *name) {
    for (const char *at = strstr(code, name); at; at = strstr(at + 1, name))
        if ((at == code || !is_name_letter(at[-1])) && !is_name_letter(at[strlen(name)]))
            return true;
    return false;
}

static bool needs_libm(Builder *b, const char *code) {
    static const char *const functions[] = {"sqrt", "exp",  "log", "sin",  "cos",  "pow",
                                            "tanh", "atan", "erf", "fabs", "fmin", "fmax"};
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (mentions(code, functions[i]) || mentions(code, synth_text(b, "%sf", functions[i])))
            return true;
    return false;
}

static const char *dim_length(Builder *b, const SynthDim *dim) {
    const SynthDim *own = dim->base ? dim->base : dim;
    const char *length = own->kind == DIM_CONSTANT ? synth_text(b, "%d", own->most) : own->name;
    return !dim->base   ? length
           : dim->extra ? synth_text(b, "%s+%d", length, dim->extra)
                        : synth_text(b, "%d*%s", dim->factor, length);
}

static SynthBuffer buffer_of(Builder *b, const Array *array) {
    const TypeDef *type = &synth_types[array->type];
    SynthBuffer buffer = {.name = array->name,
                          .type = array->is_struct ? "Particle" : type->name,
                          .scalar_type = type->name,
                          .element_bytes = type->bytes * (array->is_struct ? array->fields : 1),
                          .rank = array->shape.rank,
                          .interleaved = array->is_struct ? 1 : array->fields};
    buffer.length = buffer.interleaved > 1 || !buffer.rank ? synth_text(b, "%d", buffer.interleaved) : NULL;
    for (int axis = 0; axis < buffer.rank; axis++) {
        buffer.dims[axis] = array->shape.dims[axis];
        const char *length = dim_length(b, buffer.dims[axis]);
        buffer.length = buffer.length ? synth_text(b, "%s*%s", buffer.length, length) : length;
    }
    return buffer;
}

/* `head`, then the items with commas between them, then `tail`; wrapped lines line up after `head`. */
static void print_list(StrBuf *out, const char *head, const Words *items, const char *tail) {
    size_t column = strlen(head);
    strbuf_puts(out, head);
    for (size_t i = 0; i < items->count; i++) {
        const size_t length = strlen(items->items[i]);
        if (i > 0 && column + length + 5 > LINE_WIDTH) {
            strbuf_printf(out, ",\n%*s", (int)strlen(head), "");
            column = strlen(head);
        } else if (i > 0) {
            strbuf_puts(out, ", ");
            column += 2;
        }
        strbuf_puts(out, items->items[i]);
        column += length;
    }
    strbuf_puts(out, tail);
}

typedef struct {
    Words declarations, names;
} Parameters;

static void add_parameter(Builder *b, Parameters *parameters, const char *type, const char *name) {
    VEC_PUSH(b->arena, &parameters->declarations, synth_text(b, "%s%s", type, name));
    VEC_PUSH(b->arena, &parameters->names, name);
}

static Parameters parameters_of(Builder *b, const SynthProgram *program, bool is_setup, bool is_restricted) {
    Parameters parameters = {0};
    for (int i = 0; i < program->dim_count; i++)
        if (synth_dim_is_parameter(program->dims[i]))
            add_parameter(b, &parameters, "int ", program->dims[i]->name);
    if (program->has_alpha)
        add_parameter(b, &parameters, synth_text(b, "%s ", b->type->name), "alpha");
    for (int i = 0; i < program->buffer_count; i++) {
        const char *type =
            synth_text(b, "%s%s *%s", is_setup || b->arrays.items[i]->is_written ? "" : "const ",
                       program->buffers[i].type, is_restricted ? "restrict " : "");
        add_parameter(b, &parameters, type, program->buffers[i].name);
    }
    return parameters;
}

static void print_declarations(Builder *b, StrBuf *out) {
    for (size_t i = 0; i < b->dims.count; i++)
        if (b->dims.items[i]->kind == DIM_CONSTANT)
            strbuf_printf(out, "#define %s %d\n", b->dims.items[i]->name, b->dims.items[i]->most);
    if (out->length)
        strbuf_puts(out, "\n");
    const Array *first = b->arrays.items[0];
    if (first->is_struct) {
        Words fields = {0};
        for (int field = 0; field < first->fields; field++)
            VEC_PUSH(b->arena, &fields, array_field_name(field));
        strbuf_puts(out, "typedef struct {\n");
        print_list(out, synth_text(b, "    %s ", b->type->name), &fields, ";\n} Particle;\n\n");
    }
    strbuf_puts(out, strbuf_text(&b->helpers));
}

static void print_setup(Builder *b, const SynthProgram *program, StrBuf *out) {
    const Parameters parameters = parameters_of(b, program, true, false);
    strbuf_printf(out, "\n%s", scramble);
    print_list(out, synth_text(b, "void %s(", program->setup), &parameters.declarations, ") {\n");
    Words unused = {0};
    for (size_t i = 0; i < parameters.names.count; i++)
        if (!mentions(strbuf_text(&b->setup), parameters.names.items[i]))
            VEC_PUSH(b->arena, &unused, synth_text(b, "(void)%s", parameters.names.items[i]));
    if (unused.count)
        print_list(out, "    ", &unused, ";\n");
    strbuf_printf(out, "%s}\n", strbuf_text(&b->setup));
}

static const char *summary(Builder *b) {
    const char *text = synth_text(b, "On %s:", b->type->name);
    for (size_t i = 0; i < b->traits.count; i++)
        if (strlen(text) + strlen(b->traits.items[i]) + 9 <= LINE_WIDTH)
            text = synth_text(b, "%s%s %s", text, i ? "," : "", b->traits.items[i]);
    return text;
}

void synth_print(Builder *b, SynthProgram *program) {
    program->setup = b->setup.length ? synth_text(b, "%s_setup", program->function) : NULL;
    program->has_alpha = b->has_alpha;
    program->has_result = b->result != NULL;
    for (size_t i = 0; i < b->dims.count; i++)
        program->dims[program->dim_count++] = b->dims.items[i];
    for (size_t i = 0; i < b->arrays.count; i++)
        program->buffers[program->buffer_count++] = buffer_of(b, b->arrays.items[i]);

    StrBuf code = {0};
    print_declarations(b, &code);
    /* Swapping restricted pointers is undefined. */
    const bool is_restricted = !b->swaps_buffers && chance(b, synth_mix.restricted);
    const Parameters parameters = parameters_of(b, program, false, is_restricted);
    print_list(&code, synth_text(b, "%s %s(", b->result ? b->result_type : "void", program->function),
               &parameters.declarations, ") {\n");
    strbuf_printf(&code, "%s%s}\n", strbuf_text(&b->body),
                  b->result ? synth_text(b, "    return %s;\n", b->result) : "");
    if (program->setup)
        print_setup(b, program, &code);

    const char *text = strbuf_finish(&code, b->arena);
    const char *includes =
        synth_text(b, "%s%s", needs_libm(b, text) ? "#include <math.h>\n" : "",
                   strstr(text, "_t ") || strstr(text, "_t)") ? "#include <stdint.h>\n" : "");
    program->text = synth_text(b, "/* %s. */\n%s\n%s", summary(b), includes, text);
}
