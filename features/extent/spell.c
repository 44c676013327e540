/* Numbers and conditions as C. Unsigned variables are converted, so that all arithmetic is signed. */
#include "features/extent/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define POOL(s) (&(s)->speller->trace->pool)
#define TEXT(s, binding, is_wide, ...)                                                                       \
    ((Text){arena_printf((s)->speller->arena, __VA_ARGS__), binding, is_wide})

Text text_fail(Spelling *s) {
    s->has_failed = true;
    return (Text){"", BINDS_POSTFIX, false};
}

const char *text_within(Spelling *s, Text text, Binding binding) {
    return text.binding >= binding ? text.text : arena_printf(s->speller->arena, "(%s)", text.text);
}

static Text cast(Spelling *s, const char *type, Text text, bool is_wide) {
    return TEXT(s, BINDS_PREFIX, is_wide, "(%s)%s", type, text_within(s, text, BINDS_PREFIX));
}

static Text widened(Spelling *s, Text text) {
    if (text.is_wide)
        return text;
    return strspn(text.text, "-0123456789") == strlen(text.text)
               ? TEXT(s, text.binding, true, "%sLL", text.text)
               : cast(s, "long long", text, true);
}

/* For a text whose C type is `type`. */
static Text typed(Spelling *s, Text text, const IrType *type) {
    const bool is_integer = type && type->kind == TYPE_INT;
    if (type && (type->kind == TYPE_COMPLEX || !ir_type_is_scalar(type) || (is_integer && type->bytes > 8)))
        return text_fail(s);
    text.is_wide = is_integer && type->bytes == 8;
    return is_integer && type->is_unsigned && type->bytes >= 4 ? cast(s, "long long", text, true) : text;
}

static Text number(Spelling *s, int64_t value) {
    return TEXT(s, value < 0 ? BINDS_PREFIX : BINDS_POSTFIX, llabs(value) > INT32_MAX, "%" PRId64, value);
}

static Text infix(Spelling *s, Text a, const char *op, Text b, Binding binding) {
    /* Compilers warn of operators whose order few people remember. */
    const Binding least = binding == BINDS_BITS         ? BINDS_PREFIX
                          : binding == BINDS_COMPARISON ? BINDS_SUM
                                                        : binding;
    const bool associates = binding != BINDS_SUM && binding != BINDS_PRODUCT;
    return TEXT(s, binding, binding != BINDS_COMPARISON && binding >= BINDS_BITS && (a.is_wide || b.is_wide),
                "%s %s %s", text_within(s, a, least), op, text_within(s, b, associates ? least : least + 1));
}

static Text times(Spelling *s, Text a, Text b) {
    if (s->is_modular && a.binding != BINDS_PRODUCT)
        a = cast(s, "unsigned long long", a, true);
    return infix(s, b.is_wide ? a : widened(s, a), "*", b, BINDS_PRODUCT);
}

static size_t length_of(const Sym *sum) {
    return sum->term_count + (sum->constant != 0);
}

/* The atom that most terms of `sum` share, or NULL. */
static const Sym *common_factor(const Sym *sum) {
    const Sym *best = NULL;
    size_t most = 1;
    for (size_t i = 0; i < sum->term_count; i++) {
        const Sym *product = sum->terms[i].atom;
        for (size_t k = 0; product->kind == SYM_PRODUCT && k < product->count; k++) {
            size_t uses = 0;
            for (size_t other = 0; other < sum->term_count; other++)
                uses += poly_has_atom(sum->terms[other].atom, product->args[k]);
            best = uses > most ? product->args[k] : best;
            most = uses > most ? uses : most;
        }
    }
    return best;
}

/* 1000 * (rows - 1) + cols shows the rows that 1000 * rows + cols - 1000 hides. */
static bool factor_row_length(SymPool *pool, const Sym *sum, const Sym *factors[2], const Sym **rest) {
    enum { SHORTEST_ROW = 16, MOST_ROWS = 4 };
    Term largest = {0};
    for (size_t i = 0; i < sum->term_count; i++)
        largest = sum->terms[i].coefficient > largest.coefficient ? sum->terms[i] : largest;
    const long long rows =
        largest.coefficient < SHORTEST_ROW ? 0 : llround((double)sum->constant / (double)largest.coefficient);
    if (!rows || llabs(rows) > MOST_ROWS)
        return false;
    factors[0] = sym_int(pool, largest.coefficient);
    factors[1] = sym_offset(pool, largest.atom, rows);
    *rest = sym_add_scaled(pool, sum, -largest.coefficient, factors[1]);
    return true;
}

/* Finds factors[0] * factors[1] + rest. */
static bool factor(SymPool *pool, const Sym *sum, const Sym *factors[2], const Sym **rest) {
    enum { LARGEST_ROOT = 4 };
    const Sym *atom = common_factor(sum);
    if (!atom)
        return factor_row_length(pool, sum, factors, rest);
    const Sym *slope = sym_slope(pool, sum, atom, rest);
    factors[0] = slope;
    factors[1] = atom;
    for (int root = -LARGEST_ROOT; poly_has_atom(slope, atom) && !sym_is(*rest, 0) && root <= LARGEST_ROOT;
         root++) {
        const Sym *quotient = poly_divide(pool, sum, sym_offset(pool, atom, root));
        if (quotient) {
            factors[0] = quotient;
            factors[1] = sym_offset(pool, atom, root);
            *rest = sym_int(pool, 0);
        }
    }
    const int64_t shift = poly_coefficient(*rest, slope->terms[0].atom) / slope->terms[0].coefficient;
    const Sym *shorter = sym_add_scaled(pool, *rest, -shift, slope);
    if (length_of(shorter) + 1 < length_of(*rest)) {
        factors[1] = sym_offset(pool, atom, shift);
        *rest = shorter;
    }
    return true;
}

static bool is_all_negative(const Sym *sum) {
    for (size_t i = 0; i < sum->term_count; i++)
        if (sum->terms[i].coefficient > 0)
            return false;
    return sum->term_count > 0;
}

/* Multiplies `product`, which may be empty so far, by `value`. */
static Text multiplied(Spelling *s, Text product, const Sym *value) {
    const Sym *factors[2], *rest = NULL;
    if (factor(POOL(s), value, factors, &rest) && sym_is(rest, 0))
        return multiplied(s, multiplied(s, product, factors[0]), factors[1]);
    if (length_of(value) > 1 || !value->term_count)
        return product.text ? times(s, product, text_of_value(s, value)) : text_of_value(s, value);
    const Term term = value->terms[0];
    if (term.coefficient != 1)
        product = multiplied(s, product, sym_int(POOL(s), term.coefficient));
    size_t count = 0;
    const Sym *const *atoms = sym_factors(&term.atom, &count);
    for (size_t i = 0; i < count; i++)
        product = product.text ? times(s, product, text_of_value(s, atoms[i])) : text_of_value(s, atoms[i]);
    return product;
}

typedef struct {
    Text text;
    bool is_negative;
} Part;

typedef VEC(Part) Parts;

static void list_parts(Spelling *s, const Sym *sum, Parts *parts) {
    SymPool *pool = POOL(s);
    for (const Sym *factors[2]; factor(pool, sum, factors, &(const Sym *){NULL});) {
        factor(pool, sum, factors, &sum);
        const bool is_negative = is_all_negative(factors[0]);
        const Text first = multiplied(s, (Text){0}, sym_scale(pool, factors[0], is_negative ? -1 : 1));
        VEC_PUSH(s->speller->arena, parts, (Part){multiplied(s, first, factors[1]), is_negative});
    }
    for (int is_product = 1; is_product >= 0; is_product--)
        for (size_t i = 0; i < sum->term_count; i++) {
            const Term term = sum->terms[i];
            if ((term.atom->kind == SYM_PRODUCT) == is_product)
                VEC_PUSH(s->speller->arena, parts,
                         (Part){multiplied(s, (Text){0}, sym_scale(pool, term.atom, llabs(term.coefficient))),
                                term.coefficient < 0});
        }
    if (sum->constant || !parts->count)
        VEC_PUSH(s->speller->arena, parts, (Part){number(s, llabs(sum->constant)), sum->constant < 0});
}

static Text sum_text(Spelling *s, const Sym *sum) {
    enum { SMALL = 1024 };
    Parts parts = {0};
    list_parts(s, sum, &parts);
    size_t first = 0;
    while (first < parts.count && parts.items[first].is_negative)
        first++;
    Text text = parts.items[first < parts.count ? first : 0].text;
    if (first == parts.count) {
        text = TEXT(s, text.binding == BINDS_PRODUCT ? BINDS_PRODUCT : BINDS_PREFIX, text.is_wide,
                    *text.text == '-' || text.binding < BINDS_PRODUCT ? "-(%s)" : "-%s", text.text);
        first = 0;
    }
    /* No size or index is anywhere near INT_MIN, so n - 1 is safe. n + 1 is not. */
    const bool is_one_step = sum->term_count == 1 && parts.count == 2;
    const bool is_safe = is_one_step && sum->constant > -SMALL && sum->constant < SMALL &&
                         (sum->terms[0].coefficient < 0 || sum->constant < 0 || sum->high < INT32_MAX);
    for (size_t i = 0; i < parts.count; i++) {
        if (i == first)
            continue;
        Text part = parts.items[i].text;
        if (!text.is_wide && !part.is_wide && !is_safe)
            *(is_one_step ? &part : &text) = widened(s, is_one_step ? part : text);
        text = infix(s, text, parts.items[i].is_negative ? "-" : "+", part, BINDS_SUM);
    }
    return text;
}

/* Whether `value` may need all 64 bits, as a hash does. */
static bool may_be_huge(const Sym *value) {
    for (size_t i = 0; i < value->term_count; i++) {
        const Sym *atom = value->terms[i].atom;
        const bool is_data = atom->kind == SYM_OP || (atom->kind == SYM_LOAD && !atom->name);
        if (atom->kind == SYM_WRAP
                ? atom->value == 64 && sym_is_large(atom->args[0])
                : is_data && atom->type && atom->type->is_unsigned && atom->type->bytes == 8)
            return true;
    }
    return false;
}

/* `excess` >= 0 or, with an `op`, compared with 0 by that. */
static Text comparison(Spelling *s, const Sym *excess, const char *op) {
    SymPool *pool = POOL(s);
    if (op && sym_base(excess) == excess)
        return infix(s, text_of_base(s, excess), op, (Text){"NULL", BINDS_POSTFIX, false}, BINDS_COMPARISON);
    const Sym *left = sym_int(pool, 0);
    for (size_t i = 0; i < excess->term_count; i++) {
        const Term term = excess->terms[i];
        if (!op && term.atom->kind != SYM_LOAD && may_be_huge(term.atom))
            return text_fail(s);
        left = sym_add_scaled(pool, left, term.coefficient > 0 ? term.coefficient : 0, term.atom);
    }
    const Sym *right = sym_sub(pool, left, excess);
    if (op)
        return infix(s, text_of_value(s, left), op, text_of_value(s, right), BINDS_COMPARISON);
    bool has_counter = false;
    for (size_t i = 0; i < right->term_count; i++)
        has_counter |= right->terms[i].atom->level > left->level;
    const bool is_strict = right->constant > 0;
    right = sym_offset(pool, right, -is_strict);
    if (!sym_is_constant(left) && !has_counter)
        return infix(s, text_of_value(s, left), is_strict ? ">" : ">=", text_of_value(s, right),
                     BINDS_COMPARISON);
    return infix(s, text_of_value(s, sym_offset(pool, right, -right->constant)),
                 is_strict ? "<" : "<=", text_of_value(s, sym_offset(pool, left, -right->constant)),
                 BINDS_COMPARISON);
}

static Text call(Spelling *s, const char *name, const Sym *const *args, size_t count) {
    StrBuf text = {0};
    strbuf_printf(&text, "%s(", name);
    for (size_t i = 0; i < count; i++)
        strbuf_printf(&text, "%s%s", i ? ", " : "", text_of_value(s, args[i]).text);
    strbuf_puts(&text, ")");
    return (Text){strbuf_finish(&text, s->speller->arena), BINDS_POSTFIX, true};
}

static Text division(Spelling *s, const Sym *value) {
    const Sym *a = value->args[0], *b = value->args[1];
    const bool shifts = value->kind == SYM_FLOOR && b->kind == SYM_POWER && b->value == 2;
    const bool is_huge = a->low >= 0 && may_be_huge(a);
    if (value->kind == SYM_FLOOR && a->low < 0 && !shifts)
        return call(s, "floor_div64", value->args, 2);
    const Text left =
        is_huge ? cast(s, "unsigned long long", text_of_value(s, a), true) : text_of_value(s, a);
    const Text result =
        shifts ? infix(s, widened(s, left), ">>", text_of_value(s, b->args[0]), BINDS_BITS)
               : infix(s, left, value->kind == SYM_REM ? "%" : "/", text_of_value(s, b), BINDS_PRODUCT);
    /* In brackets as a factor, where it would read as part of the product. */
    return is_huge ? cast(s, "long long", result, true)
                   : (Text){result.text, shifts ? BINDS_BITS : BINDS_PRODUCT, result.is_wide};
}

static Text wrapped(Spelling *s, const Sym *value) {
    const Sym *inner = value->args[0];
    s->is_modular = sym_is_large(inner);
    const bool is_modular = s->is_modular;
    Text text = text_of_value(s, inner);
    s->is_modular = false;
    if (value->value < 63)
        text = infix(s, text, "&", number(s, (INT64_C(1) << value->value) - 1), BINDS_BITS);
    return is_modular ? cast(s, "long long", text, true) : text;
}

static Text power(Spelling *s, const Sym *value) {
    const int64_t base = value->value;
    if (base & (base - 1))
        return TEXT(s, BINDS_POSTFIX, true, "llround(pow(%" PRId64 ".0, (double)%s))", base,
                    text_within(s, text_of_value(s, value->args[0]), BINDS_PREFIX));
    const Sym *bits = sym_scale(POOL(s), value->args[0], __builtin_ctzll((uint64_t)base));
    return infix(s, (Text){"1LL", BINDS_POSTFIX, true}, "<<", text_of_value(s, bits), BINDS_BITS);
}

static Text choice(Spelling *s, const Sym *value) {
    const int sign = poly_extremum(POOL(s), value);
    if (sign)
        return call(s, sign < 0 ? "min64" : "max64", value->args + 1, 2);
    const Text test = text_of_value(s, value->args[0]), a = text_of_value(s, value->args[1]),
               b = text_of_value(s, value->args[2]);
    return TEXT(s, BINDS_CHOICE, a.is_wide || b.is_wide, "%s ? %s : %s", text_within(s, test, BINDS_OR),
                text_within(s, a, BINDS_OR), b.text);
}

static Text literal(Spelling *s, const Sym *value) {
    enum { KEPT_DIGITS = 15 }; /* a double with so many may have lost some */
    const char *digits = value->name;
    if (!value->type || value->type->kind != TYPE_FLOAT || value->type->bytes > 8 ||
        (value->type->bytes == 8 && strlen(digits) >= KEPT_DIGITS) ||
        strspn(digits, "0123456789+-.e") != strlen(digits))
        return text_fail(s);
    return TEXT(s, *digits == '-' ? BINDS_PREFIX : BINDS_POSTFIX, false, "%s%s%s", digits,
                strpbrk(digits, ".e") ? "" : ".0", value->type->bytes == 4 ? "f" : "");
}

/* Only functions whose every bit is the same on the host and on the device. */
static Text library_call(Spelling *s, const Sym *value) {
    static const char *const exact[] = {"fabs",    "floor",     "ceil",   "trunc", "round",
                                        "rint",    "nearbyint", "fmin",   "fmax",  "lround",
                                        "llround", "lrint",     "llrint", "fmod",  "sqrt"};
    const Sym *first = value->args[0];
    while (first->kind == SYM_SELECT)
        first = first->args[1];
    for (size_t i = 0; first->type && first->type->bytes <= 8 && i < COUNT_OF(exact); i++)
        if (strcmp(value->name, exact[i]) == 0) {
            const char *name =
                arena_printf(s->speller->arena, "%s%s", exact[i], first->type->bytes == 4 ? "f" : "");
            return typed(s, call(s, name, value->args, value->count), value->type);
        }
    return text_fail(s);
}

static Text operation(Spelling *s, const Sym *value) {
    static const struct {
        const char *text;
        Binding binding;
    } operators[OP_NOT + 1] = {[OP_ADD] = {"+", BINDS_SUM},        [OP_SUB] = {"-", BINDS_SUM},
                               [OP_MUL] = {"*", BINDS_PRODUCT},    [OP_DIV] = {"/", BINDS_PRODUCT},
                               [OP_AND] = {"&", BINDS_BITS},       [OP_OR] = {"|", BINDS_BITS},
                               [OP_XOR] = {"^", BINDS_BITS},       [OP_LT] = {"<", BINDS_COMPARISON},
                               [OP_LE] = {"<=", BINDS_COMPARISON}, [OP_EQ] = {"==", BINDS_COMPARISON},
                               [OP_NE] = {"!=", BINDS_COMPARISON}};
    if (value->name)
        return value->count ? library_call(s, value) : literal(s, value);
    const IrType *type = value->type;
    const Sym *first = value->args[0];
    /* Between integers, a conversion stands for the wrap of a hash. */
    const bool wraps = value->work == WORK_CONVERT && type->kind == TYPE_INT &&
                       (first->kind == SYM_SUM || first->kind == SYM_PRODUCT);
    s->is_modular = wraps;
    const Text a = text_of_value(s, first);
    s->is_modular = false;
    if (value->op == OP_NEGATE)
        return TEXT(s, BINDS_PREFIX, false, "-%s", text_within(s, a, BINDS_POSTFIX));
    if (value->op == OP_NONE && value->work == WORK_CONVERT && (wraps || !may_be_huge(first)))
        return typed(s, cast(s, text_of_type(s, type), a, false), type);
    while (first->kind == SYM_SELECT)
        first = first->args[1];
    /* The tracer leaves a comparison of integers whole only where it asks about an overflow. */
    const bool is_float = first->type && first->type->kind == TYPE_FLOAT;
    if (!operators[value->op].text || (type && sym_is_condition(value) && !is_float))
        return text_fail(s);
    const Text text = infix(s, type ? a : widened(s, a), operators[value->op].text,
                            text_of_value(s, value->args[1]), operators[value->op].binding);
    return type && type->is_unsigned && type->bytes == 4 ? typed(s, cast(s, "unsigned", text, false), type)
                                                         : text;
}

static Text logic(Spelling *s, const Sym *value) {
    const Sym *first = value->args[0];
    if (value->kind == SYM_NOT)
        return first->kind == SYM_EQ ? comparison(s, first->args[0], "!=")
                                     : TEXT(s, BINDS_PREFIX, false, "!%s",
                                            text_within(s, text_of_value(s, first), BINDS_POSTFIX));
    Text sides[] = {text_of_value(s, first), text_of_value(s, value->args[1])};
    for (size_t i = 0; i < 2; i++)
        if (value->kind == SYM_OR && sides[i].binding == BINDS_AND)
            sides[i].binding = BINDS_CHOICE;
    return value->kind == SYM_OR ? infix(s, sides[0], "||", sides[1], BINDS_OR)
                                 : infix(s, sides[0], "&&", sides[1], BINDS_AND);
}

/* (n - 1) / 4 + 1 is better known as (n + 3) / 4, and max(n - 1, 0) + 1 as max(n, 1). */
static const Sym *with_one_inside(SymPool *pool, const Sym *sum) {
    const Sym *atom = sum->terms[0].atom;
    if (sum->constant != 1 || sym_offset(pool, atom, 1) != sum)
        return sum;
    if (atom->kind == SYM_FLOOR && sym_is_constant(atom->args[1]))
        return sym_divide(pool, SYM_FLOOR, sym_add(pool, atom->args[0], atom->args[1]), atom->args[1]);
    return poly_extremum(pool, atom) && (atom->args[1]->constant == -1 || atom->args[2]->constant == -1)
               ? sym_select(pool, atom->args[0], sym_offset(pool, atom->args[1], 1),
                            sym_offset(pool, atom->args[2], 1))
               : sum;
}

static Text atom_text(Spelling *s, const Sym *value) {
    Speller *speller = s->speller;
    switch (value->kind) {
    case SYM_ENTRY:
        return typed(s, (Text){speller->var_name(speller, value->ref), BINDS_POSTFIX, false}, value->type);
    case SYM_LOAD:
        return typed(s, text_of_load(s, value), value->type);
    case SYM_COUNTER:
        return s->is_trial ? number(s, 0) : text_fail(s);
    case SYM_GROUP:
        return text_of_value(s, value->args[0]);
    case SYM_DIV:
    case SYM_REM:
    case SYM_FLOOR:
        return division(s, value);
    case SYM_WRAP:
        return wrapped(s, value);
    case SYM_POWER:
        return power(s, value);
    case SYM_SELECT:
        return choice(s, value);
    case SYM_GE:
    case SYM_EQ:
        return comparison(s, value->args[0], value->kind == SYM_EQ ? "==" : NULL);
    case SYM_NOT:
    case SYM_AND:
    case SYM_OR:
        return logic(s, value);
    case SYM_OP:
        return operation(s, value);
    case SYM_SUM:
    case SYM_PRODUCT:
    case SYM_OBJECT:
    case SYM_FUNCTION:
    case SYM_HEAD:
    case SYM_EXIT:
    case SYM_UNKNOWN:
        break;
    }
    return text_fail(s);
}

Text text_of_value(Spelling *s, const Sym *value) {
    if (s->has_failed || ++s->steps > TEXT_MAX_STEPS)
        return text_fail(s);
    if (sym_is_constant(value))
        return number(s, value->constant);
    if (value->is_pointer && value->kind != SYM_SELECT)
        return cast(s, "long long", text_of_base(s, value), true);
    const char *name = s->counters ? map_get(s->counters, (uint64_t)value->id) : NULL;
    if (name)
        return (Text){name, BINDS_POSTFIX, true};
    name = map_get(&s->speller->names, (uint64_t)value->id);
    if (name)
        return typed(s, (Text){name, BINDS_POSTFIX, false}, value->type);
    value = with_one_inside(POOL(s), value);
    if (value->kind == SYM_SUM || value->kind == SYM_PRODUCT)
        return sum_text(s, value);
    const bool is_modular = s->is_modular;
    s->is_modular = false;
    const Text text = atom_text(s, value);
    s->is_modular = is_modular;
    return text;
}

const char *spell_integer(Speller *speller, const Sym *value) {
    Spelling s = {.speller = speller};
    const char *text = text_within(&s, text_of_value(&s, value), BINDS_SUM);
    return s.has_failed ? NULL : text;
}
