/* A kernel as the obvious OpenMP loop, which is the CPU's best case that a port has to beat. */
#include "kernels/generate/plan.h"

/* A scatter into no more than this gets a copy for each thread, and a larger one gets atomics. */
enum { LARGEST_COPIED_BYTES = 32768 };

static bool is_merged_in_order(const Kernel *kernel, const Result *result) {
    return result->fold == FOLD_FLAG || result->fold == FOLD_POSITION ||
           kernel_has_follower(kernel, result->var);
}

static bool needs_parallel_block(const Kernel *kernel) {
    return kernel->scratch.count || kernel_has_result(kernel, FOLD_FLAG) ||
           kernel_has_result(kernel, FOLD_POSITION);
}

/* The clauses of the parallel block, and those of the loop. */
static void add_clauses(Scope *scope, Texts *block, Texts *loop) {
    Generator *g = scope->g;
    const Kernel *kernel = scope->kernel;
    for (size_t i = 0; i < kernel->assigned.count; i++) {
        const IrVar *var = kernel->assigned.items[i];
        const Result *result = kernel_result(kernel, var);
        const char *name = name_use(scope, var);
        if (result && is_merged_in_order(kernel, result))
            add_text(g, block, " firstprivate(%s)", name);
        else if (result && result->fold == FOLD_SET)
            add_text(g, loop, " firstprivate(%s) lastprivate(%s)", name, name);
        else if (result)
            add_text(g, loop, " reduction(%s : %s)", fold_openmp_operator(result->fold), name);
        else if (!trace_holds_object(kernel->trace, var))
            add_text(g, loop, " %s(%s)", live_before(g, kernel->statement, var) ? "firstprivate" : "private",
                     name);
    }
    for (size_t i = 0; i < kernel->totals.count; i++)
        add_text(g, loop, " reduction(%s : %s)", fold_openmp_operator(kernel->totals.items[i].fold),
                 kernel->totals.items[i].name);
}

static void put_merge(Scope *scope) {
    Generator *g = scope->g;
    const Kernel *kernel = scope->kernel;
    const Result *const first = kernel->results.items, *const end = first + kernel->results.count;
    const char *thread = name_local(g, "thread");
    put_line(scope, "#pragma omp for ordered schedule(static, 1)");
    put_line(scope, "for (int %s = 0; %s < omp_get_num_threads(); %s++)", thread, thread, thread);
    put_line(scope, "#pragma omp ordered");
    put_open(scope, "%s", "");
    for (const Result *result = first; result < end; result++) {
        const char *name = name_use(scope, result->var), *shared = name_derived(g, result->var, "result");
        if (result->fold == FOLD_FLAG)
            put_line(scope, "%s = %s != %s ? %s : %s;", shared, name, name_derived(g, result->var, "before"),
                     name, shared);
        if (!kernel_has_follower(kernel, result->var))
            continue;
        put_open(scope, "if (%s(%s, %s) != %s)", fold_operation(result->fold), shared, name, shared);
        for (const Result *follower = first; follower < end; follower++)
            if (follower == result || follower->extreme == result->var)
                put_line(scope, "%s = %s;", name_derived(g, follower->var, "result"),
                         name_use(scope, follower->var));
        put_close(scope);
    }
    put_close(scope);
}

static void put_parallel_loop(Scope *scope, const char *count, const char *more_clauses) {
    Generator *g = scope->g;
    const Kernel *kernel = scope->kernel;
    Texts block = {0}, loop = {0};
    add_clauses(scope, &block, &loop);
    if (needs_parallel_block(kernel)) {
        put_line(scope, "#pragma omp parallel%s", join(g, &block, ""));
        put_open(scope, "%s", "");
    }
    for (const Scratch *scratch = kernel->scratch.items;
         scratch < kernel->scratch.items + kernel->scratch.count; scratch++) {
        const char *space = name_derived(g, scratch->var, "space");
        if (!scratch_is_on_stack(scratch))
            put_line(scope, "const Workspace %s(%s * sizeof(%s));", space,
                     name_derived(g, scratch->var, "end"), type_spell(scope, scratch_element(g, scratch)));
        put_scratch_declaration(scope, scratch, TEXT(g, "%s.bytes", space));
    }
    const char *index = level_index(scope, 0);
    put_line(scope, "#pragma omp %sfor schedule(static)%s%s", needs_parallel_block(kernel) ? "" : "parallel ",
             join(g, &loop, ""), more_clauses);
    put_open(scope, "for (long long %s = 0; %s < %s; %s++)", index, index, count, index);
    if (kernel->scratch.count && kernel_needs_last(kernel))
        put_line(scope, "const bool %s = %s == %s - 1;", name_local(g, "is_last"), index, count);
    Scope body = *scope;
    body.own_vars = (Map){0};
    body.free_vars = (Vars){0};
    put_level_body(&body, 0);
    scope->text = body.text;
    put_close(scope);
    if (block.count)
        put_merge(scope);
    if (needs_parallel_block(kernel))
        put_close(scope);
}

/* The reduction clauses that could stand for all of the kernel's atomics, and the bytes that they would copy.
 */
static bool find_array_reductions(Scope *scope, Texts *clauses, Texts *sizes) {
    Generator *g = scope->g;
    const Kernel *kernel = scope->kernel;
    Trace *trace = kernel->trace;
    Speller speller = scope_speller(scope, trace);
    Map ends = {0};
    Vars arrays = {0};
    for (size_t i = 0; i < trace->accesses.count; i++) {
        const Access *access = trace->accesses.items[i];
        const Mark *mark = thread_mark(scope, access->node);
        const Sym *base = sym_base(access->address);
        const IrVar *var = base_var(base);
        if (!mark || mark->kind != MARK_ATOMIC)
            continue;
        if (!var || mark->fold != FOLD_SUM || !var->type->target ||
            var->type->target->kind != access->type->kind || vars_have(&kernel->assigned, var) ||
            (base->kind == SYM_OBJECT) != (var->type->kind == TYPE_ARRAY) || !access_is_unconditional(access))
            return false;
        const Sym *offset = sym_sub(&trace->pool, access->address, base);
        const Sym *last = extent_greatest(&speller, offset, &access->site, &(Texts){0}),
                  *below = extent_greatest(&speller, sym_scale(&trace->pool, offset, -1), &access->site,
                                           &(Texts){0});
        const char *end =
            last && below && below->high <= 0
                ? spell_integer(
                      &speller,
                      sym_offset(&trace->pool, sym_divide(&trace->pool, SYM_FLOOR, last, access->bytes), 1))
                : NULL;
        const char *known = map_get(&ends, map_key(var));
        if (!end)
            return false;
        if (!known)
            VEC_PUSH(g->arena, &arrays, var);
        map_put(g->arena, &ends, map_key(var), TEXT(g, "max64(%s, %s)", end, known ? known : "1"));
    }
    for (size_t i = 0; i < trace->accesses.count; i++) /* a thread's copy holds nothing but its own updates */
        if (vars_have(&arrays, base_var(sym_base(trace->accesses.items[i]->address))) &&
            !(thread_mark(scope, trace->accesses.items[i]->node) &&
              thread_mark(scope, trace->accesses.items[i]->node)->kind <= MARK_IDENTITY))
            return false;
    for (size_t i = 0; i < arrays.count; i++) {
        const char *name = name_use(scope, arrays.items[i]), *end = map_get(&ends, map_key(arrays.items[i]));
        add_text(g, clauses, " reduction(+ : %s[:%s])", name, end);
        add_text(g, sizes, "%s * sizeof *%s <= %d", end, name, LARGEST_COPIED_BYTES);
    }
    return arrays.count > 0;
}

static void put_shared_values(Scope *scope) {
    Generator *g = scope->g;
    const Kernel *kernel = scope->kernel;
    put_level_starts(scope, 0);
    for (const Scratch *scratch = kernel->scratch.items;
         scratch < kernel->scratch.items + kernel->scratch.count; scratch++) {
        const char *element = type_spell(scope, scratch_element(g, scratch));
        if (scratch->has_inputs || scratch->is_kept)
            put_line(scope, "%s *const %s = (%s *)%s%s;", element, name_derived(g, scratch->var, "shared"),
                     element, scratch_is_on_stack(scratch) ? "&" : "", name_use(scope, scratch->var));
        if (scratch_has_end(scratch))
            put_line(scope, "const long long %s = %s;", name_derived(g, scratch->var, "end"),
                     scratch_range(scope, kernel, scratch).end);
    }
    for (const Result *result = kernel->results.items; result < kernel->results.items + kernel->results.count;
         result++) {
        if (is_merged_in_order(kernel, result))
            put_line(scope, "auto &%s = %s;", name_derived(g, result->var, "result"),
                     name_use(scope, result->var));
        if (result->fold == FOLD_FLAG)
            put_line(scope, "const auto %s = %s;", name_derived(g, result->var, "before"),
                     name_use(scope, result->var));
    }
    for (const Total *total = kernel->totals.items; total < kernel->totals.items + kernel->totals.count;
         total++) {
        put_line(scope, "auto &%s_total = %s;", total->name, total_place(scope, kernel, total));
        put_line(scope, "%s = %s_total;", type_declare(scope, total->type, total->name), total->name);
    }
}

void put_openmp_loop(Scope *outer, Kernel *kernel) {
    Generator *g = outer->g;
    const Level *level = &kernel->levels.items[0];
    const char *count = name_local(g, "iterations");
    put_open(outer, "%s", "");
    if (level->runs_init)
        put_statements(outer, level->init);
    put_line(outer, "const long long %s = %s;", count, level_bound(outer, kernel, level, &(Texts){0}));
    put_open(outer, "if (%s > 0)", count);
    outer->kernel = kernel;
    put_shared_values(outer);
    Texts clauses = {0}, sizes = {0};
    if (find_array_reductions(outer, &clauses, &sizes)) {
        kernel->skips_atomics = true;
        put_open(outer, "if (%s)", join(g, &sizes, " && "));
        put_parallel_loop(outer, count, join(g, &clauses, ""));
        put_close(outer);
        put_line(outer, "else");
        kernel->skips_atomics = false;
    }
    put_parallel_loop(outer, count, "");
    for (size_t i = 0; i < kernel->totals.count; i++)
        put_line(outer, "%s_total = %s;", kernel->totals.items[i].name, kernel->totals.items[i].name);
    outer->kernel = NULL;
    put_close(outer);
    put_close(outer);
}
