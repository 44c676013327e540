/* Symbolic values in the user's words. */
#include "features/sym/sym.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DEEPEST_TEXT = 6 };

static const char *load_name(Arena *arena, const Sym *load, bool any_element) {
    const Sym *address = load->args[0], *base = sym_base(address);
    const bool fixed = address->term_count == 1;
    if (!base || (!fixed && !any_element))
        return NULL;
    const char *owner = any_element ? sym_array_name(arena, base) : sym_name(arena, base);
    if (!owner)
        return NULL;
    if (load->name)
        return arena_printf(arena, "%s%s%s", owner,
                            !fixed                     ? "[]."
                            : base->kind == SYM_OBJECT ? "."
                                                       : "->",
                            load->name);
    if (base->kind == SYM_OBJECT && base->ref && ir_type_is_scalar(((const IrVar *)base->ref)->type))
        return owner;
    if (!fixed || !load->type->bytes)
        return arena_printf(arena, "%s[]", owner);
    return arena_printf(arena, "%s[%" PRId64 "]", owner, address->constant / load->type->bytes);
}

const char *sym_name(Arena *arena, const Sym *s) {
    return s->kind == SYM_LOAD ? load_name(arena, s, false) : s->kind == SYM_OP ? NULL : s->name;
}

const char *sym_array_name(Arena *arena, const Sym *base) {
    if (base && base->kind == SYM_SELECT && !base->name)
        return sym_array_name(arena, sym_base(base->args[sym_base(base->args[1]) ? 1 : 2]));
    const char *name = !base ? NULL : base->kind == SYM_LOAD ? load_name(arena, base, true) : base->name;
    return name ? name : "(unnamed)";
}

static void print(Arena *arena, StrBuf *out, const Sym *s, int depth, bool bracket);

static void print_sum(Arena *arena, StrBuf *out, const Sym *s, int depth) {
    bool first = true;
    for (int sign = 1; sign >= -1; sign -= 2)
        for (size_t i = 0; i < s->term_count; i++) {
            const Term term = s->terms[i];
            if ((term.coefficient > 0) != (sign > 0))
                continue;
            strbuf_puts(out, sign > 0 ? (first ? "" : " + ") : (first ? "-" : " - "));
            if (llabs(term.coefficient) != 1)
                strbuf_printf(out, "%lld*", llabs(term.coefficient));
            print(arena, out, term.atom, depth, true);
            first = false;
        }
    if (first)
        strbuf_printf(out, "%" PRId64, s->constant);
    else if (s->constant)
        strbuf_printf(out, " %c %lld", s->constant > 0 ? '+' : '-', llabs(s->constant));
}

static const char *separator_of(SymKind kind) {
    return kind == SYM_PRODUCT                    ? "*"
           : kind == SYM_DIV || kind == SYM_FLOOR ? "/"
           : kind == SYM_REM                      ? "%"
                                                  : NULL;
}

static void print(Arena *arena, StrBuf *out, const Sym *s, int depth, bool bracket) {
    const char *name = sym_name(arena, s), *separator = separator_of(s->kind);
    if (name || depth > DEEPEST_TEXT) {
        strbuf_puts(out, name ? name : "...");
    } else if (s->kind == SYM_SUM) {
        bracket &= !sym_is_constant(s);
        strbuf_puts(out, bracket ? "(" : "");
        print_sum(arena, out, s, depth + 1);
        strbuf_puts(out, bracket ? ")" : "");
    } else if (s->kind == SYM_GROUP || (s->kind == SYM_WRAP && s->value >= 32)) {
        print(arena, out, s->args[0], depth, bracket);
    } else if (separator) {
        bracket &= s->kind != SYM_PRODUCT;
        for (size_t i = 0; i < s->count; i++) {
            strbuf_puts(out, i ? separator : bracket ? "(" : "");
            print(arena, out, s->args[i], depth + 1, true);
        }
        strbuf_puts(out, bracket ? ")" : "");
    } else if (s->kind == SYM_SELECT && sym_is(s->args[2], 0)) {
        print(arena, out, s->args[1], depth, bracket); /* a count, kept from going negative */
    } else {
        strbuf_puts(out, s->kind == SYM_LOAD ? sym_array_name(arena, s) : "...");
    }
}

const char *sym_text(Arena *arena, const Sym *s) {
    StrBuf text = {0};
    print(arena, &text, s, 0, false);
    return strbuf_finish(&text, arena);
}
