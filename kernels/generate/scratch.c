/* Arrays of which each thread has its own: on its stack if they are small, and else in a workspace. */
#include "kernels/generate/plan.h"

#include <inttypes.h>

enum { LARGEST_ON_STACK_BYTES = 4096 };

bool scratch_is_on_stack(const Scratch *scratch) {
    const IrType *type = scratch->var->type;
    return scratch->base->kind == SYM_OBJECT && type->bytes &&
           (type->kind != TYPE_ARRAY || type->bytes <= LARGEST_ON_STACK_BYTES);
}

bool scratch_has_end(const Scratch *scratch) {
    return scratch->has_inputs || scratch->is_kept || !scratch_is_on_stack(scratch);
}

const IrType *scratch_element(Generator *g, const Scratch *scratch) {
    const IrType *type = type_of_var(scratch->var);
    return type_unqualified(g, ir_type_element(scratch->base->kind == SYM_OBJECT ? type : type->target));
}

IndexRange scratch_range(Scope *scope, const Kernel *kernel, const Scratch *scratch) {
    Generator *g = scope->g;
    SymPool *pool = &kernel->trace->pool;
    Speller speller = scope_speller(scope, kernel->trace);
    const int64_t size = scratch_element(g, scratch)->bytes;
    int64_t first = INT64_MAX;
    Texts ends = {0}, requirements = {0};
    bool is_known = size > 0;
    for (size_t i = 0; is_known && i < kernel->trace->accesses.count; i++) {
        const Access *access = kernel->trace->accesses.items[i];
        if (sym_base(access->address) != scratch->base)
            continue;
        const Sym *offset = sym_sub(pool, access->address, scratch->base);
        const Sym *below =
            extent_greatest(&speller, sym_scale(pool, offset, -1), &access->site, &requirements);
        const Sym *end = access->bytes ? extent_greatest(&speller, sym_add(pool, offset, access->bytes),
                                                         &access->site, &requirements)
                                       : NULL;
        const char *text =
            end ? spell_integer(&speller, sym_divide(pool, SYM_FLOOR, sym_offset(pool, end, size - 1),
                                                     sym_int(pool, size)))
                : NULL;
        is_known = text && below && (scratch->base->kind == SYM_OBJECT || below->high <= 0);
        if (!is_known)
            break;
        const int64_t low = sym_is_constant(below) && below->constant < 0 ? -below->constant / size : 0;
        first = low < first ? low : first;
        texts_add(g->arena, &ends, text);
    }
    if (!is_known && scratch->base->kind == SYM_OBJECT && scratch->var->type->bytes)
        return (IndexRange){"0", TEXT(g, "%" PRId64, scratch->var->type->bytes / size)};
    if (!is_known || !ends.count)
        return (IndexRange){
            "0", refuse(g, kernel->function, kernel->statement->pos,
                        "each thread needs its own '%s', whose length isn't known; give it a fixed one",
                        scratch->var->name)};
    const char *end = ends.items[0];
    for (size_t i = 1; i < ends.count; i++)
        end = TEXT(g, "max64(%s, %s)", end, ends.items[i]);
    return (IndexRange){TEXT(g, "%" PRId64, first), end};
}

void put_scratch_declaration(Scope *scope, const Scratch *scratch, const char *storage) {
    Generator *g = scope->g;
    const IrType *type = type_unqualified(g, type_of_var(scratch->var));
    const char *name = name_safe(g, scratch->var->name);
    set_add(g, &scope->own_vars, scratch->var);
    type_complete(scope, scratch_element(g, scratch));
    if (scratch_is_on_stack(scratch))
        put_line(scope, "%s;", type_declare(scope, type, name));
    else
        put_line(scope, "%s = (%s)(%s);", type_declare(scope, type_decayed(g, type), name),
                 type_spell(scope, type_decayed(g, type)), storage);
}

/* The last iteration starts from the shared array and leaves its values there, as the serial loop does. */
void put_scratch_copies(Scope *scope, bool is_start) {
    Generator *g = scope->g;
    const Kernel *kernel = scope->kernel;
    for (const Scratch *scratch = kernel->scratch.items;
         scratch < kernel->scratch.items + kernel->scratch.count; scratch++) {
        if (!scratch->is_kept && !(is_start && scratch->has_inputs))
            continue;
        Scope host = {.g = g, .function = kernel->function};
        const char *k = name_local(g, "element"),
                   *shared = TEXT(g, "%s[%s]", name_derived(g, scratch->var, "shared"), k);
        const char *own = TEXT(g, "((%s *)%s%s)[%s]", type_spell(scope, scratch_element(g, scratch)),
                               scratch_is_on_stack(scratch) ? "&" : "", name_safe(g, scratch->var->name), k);
        put_line(scope, "for (long long %s = %s; %s%s < %s; %s++)", k,
                 scratch_range(&host, kernel, scratch).first,
                 is_start && scratch->has_inputs ? "" : TEXT(g, "%s && ", name_local(g, "is_last")), k,
                 name_derived(g, scratch->var, "end"), k);
        put_line(scope, "    %s = %s;", is_start ? own : shared, is_start ? shared : own);
    }
}
