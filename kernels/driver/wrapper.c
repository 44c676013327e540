#include "kernels/driver/driver.h"

#include <string.h>

/* A variable that several files share is a copy of the first declaration. */
static bool declares(const IrUnit *unit, const IrVar *var) {
    return (size_t)var->id < unit->vars.count && unit->vars.items[var->id]->detail == var->detail;
}

static bool has_static(const IrUnit *unit, const char *name) {
    for (size_t i = 0; i < unit->vars.count; i++) {
        const IrVar *var = unit->vars.items[i];
        if (var->storage == STORAGE_STATIC && var->detail && !var->detail->is_in_function &&
            strcmp(var->name, name) == 0)
            return true;
    }
    return false;
}

static void put_arguments(StrBuf *out, const IrFunction *function) {
    strbuf_puts(out, "(");
    for (size_t i = 0; i < function->param_count; i++) {
        const IrType *type = function->params[i]->type;
        strbuf_puts(out, i ? ",\n        " : "\n        ");
        if (type->record)
            strbuf_printf(out, "*(%s%s *)",
                          !type->record->has_tag ? ""
                          : type->is_union       ? "union "
                                                 : "struct ",
                          type->record->name);
        else if (type->kind == TYPE_COMPLEX)
            strbuf_printf(out, "*(%s _Complex *)", type->bytes == 2 * sizeof(float) ? "float" : "double");
        strbuf_printf(out, "gpuworth_%s[%zu]",
                      ir_type_is_integer(type) || type->kind == TYPE_FLOAT ? "numbers" : "pointers", i);
    }
    strbuf_puts(out, ")");
}

/* The pointer is volatile, so the function is compiled for callers in general and isn't inlined here. */
static void put_call(StrBuf *out, const Layout *layout) {
    const IrFunction *function = layout->subject->function;
    strbuf_printf(out,
                  "\nvoid gpuworth_call(void (*gpuworth_port)(void), " DRIVER_ARGUMENTS ",\n"
                  "                   void *gpuworth_result) {\n"
                  "    __typeof__(&%s) volatile gpuworth_function = gpuworth_port ? "
                  "(__typeof__(&%s))gpuworth_port : &%s;\n"
                  "    %sgpuworth_function",
                  function->name, function->name, function->name,
                  layout->result ? "__auto_type gpuworth_value = " : "");
    put_arguments(out, function);
    strbuf_printf(out, ";\n%s}\n",
                  layout->result
                      ? "    __builtin_memcpy(gpuworth_result, &gpuworth_value, sizeof gpuworth_value);\n"
                      : "");
}

const char *driver_wrapper(const DriverPlan *plan, const IrUnit *unit, const char *path) {
    const Layout *layout = plan->layout;
    const IrFunction *function = layout->subject->function;
    StrBuf out = {0};
    strbuf_puts(&out, "/* Written by gpuworth calibrate. */\n#define main gpuworth_hidden_main\n");
    for (size_t i = 0; i < plan->statics.count; i++)
        if (has_static(unit, plan->statics.items[i]))
            strbuf_printf(&out, "#define %s gpuworth_static_%s\n", plan->statics.items[i],
                          plan->statics.items[i]);
    /* An extern declaration makes an inline definition an ordinary one. */
    strbuf_printf(&out, "#include \"%s\"\n", path);
    if (function->unit == unit) {
        strbuf_printf(&out, "\nextern __typeof__(%s) %s;\n", function->name, function->name);
        put_call(&out, layout);
    }
    if (layout->setup && layout->setup->unit == unit) {
        strbuf_printf(&out, "\nvoid gpuworth_setup(" DRIVER_ARGUMENTS ") {\n    %s", layout->setup->name);
        put_arguments(&out, layout->setup);
        strbuf_puts(&out, ";\n}\n");
    }
    for (size_t i = 0; i < layout->blocks.count; i++) {
        const Block *block = layout->blocks.items[i];
        if (block_is_global(block) && !block->is_local && declares(unit, block->var))
            strbuf_printf(&out, "void *const gpuworth_global_%zu = (void *)&%s;\n", block->id, block->name);
    }
    for (size_t i = 0; i < plan->statics.count; i++) {
        const char *name = plan->statics.items[i];
        if (has_static(unit, name))
            strbuf_printf(&out,
                          "#undef %s\nextern __typeof__(gpuworth_static_%s) %s "
                          "__attribute__((alias(\"gpuworth_static_%s\")));\n",
                          name, name, name, name);
    }
    return strbuf_finish(&out, layout->arena);
}
