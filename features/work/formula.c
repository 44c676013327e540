#include "features/work/formula.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MONOMIALS = 200 };

static void add_term(Arena *arena, Formula *sum, Monomial term) {
    for (size_t i = 0; i < sum->terms.count; i++) {
        Monomial *known = &sum->terms.items[i];
        if (known->degree != term.degree ||
            memcmp(known->factors, term.factors, term.degree * sizeof *term.factors) != 0)
            continue;
        known->coefficient += term.coefficient;
        if (fabs(known->coefficient) <= 1e-12 * fabs(term.coefficient))
            *known = sum->terms.items[--sum->terms.count];
        return;
    }
    sum->exists &= sum->terms.count < MAX_MONOMIALS;
    if (term.coefficient != 0 && sum->exists)
        VEC_PUSH(arena, &sum->terms, term);
}

static Formula of_term(Arena *arena, Monomial term) {
    Formula formula = {.exists = true};
    add_term(arena, &formula, term);
    return formula;
}

/* sum += scale * a * b */
static void add_product(Arena *arena, Formula *sum, double scale, const Formula *a, const Formula *b) {
    sum->exists &= a->exists && b->exists;
    for (size_t i = 0; sum->exists && i < a->terms.count * b->terms.count; i++) {
        const Monomial *x = &a->terms.items[i / b->terms.count], *y = &b->terms.items[i % b->terms.count];
        Monomial term = {.coefficient = scale * x->coefficient * y->coefficient};
        sum->exists &= x->degree + y->degree <= FORMULA_MAX_DEGREE;
        for (size_t m = 0, n = 0; sum->exists && (m < x->degree || n < y->degree);)
            term.factors[term.degree++] =
                n == y->degree || (m < x->degree && x->factors[m]->id < y->factors[n]->id) ? x->factors[m++]
                                                                                           : y->factors[n++];
        add_term(arena, sum, term);
    }
}

static Formula product(Arena *arena, const Formula *a, const Formula *b) {
    Formula result = {.exists = true};
    add_product(arena, &result, 1, a, b);
    return result;
}

static Formula expand(Arena *arena, const Sym *s, int base_depth) {
    const Formula one = of_term(arena, (Monomial){.coefficient = 1});
    if (s->kind == SYM_GROUP)
        return expand(arena, s->args[0], base_depth);
    if (s->kind != SYM_SUM && s->kind != SYM_PRODUCT)
        return s->level > base_depth && s->kind != SYM_COUNTER ? (Formula){0}
                                                               : of_term(arena, (Monomial){1, 1, {s}});
    Formula result =
        s->kind == SYM_SUM ? of_term(arena, (Monomial){.coefficient = (double)s->constant}) : one;
    for (size_t i = 0; i < (s->kind == SYM_SUM ? s->term_count : s->count); i++) {
        const Formula part = expand(arena, s->kind == SYM_SUM ? s->terms[i].atom : s->args[i], base_depth);
        if (s->kind == SYM_SUM)
            add_product(arena, &result, (double)s->terms[i].coefficient, &part, &one);
        else
            result = product(arena, &result, &part);
    }
    return result;
}

/* Faulhaber: the sum of k^p for k < T is the sum over j <= p of C(p + 1, j) B(j) T^(p + 1 - j) / (p + 1). */
static void add_power_sum(Arena *arena, Formula *sum, const Formula *factor, size_t p, const Formula *trips) {
    static const double bernoulli[FORMULA_MAX_DEGREE + 1] = {1,        -0.5, 1.0 / 6,   0, -1.0 / 30, 0,
                                                             1.0 / 42, 0,    -1.0 / 30, 0, 5.0 / 66};
    Formula power = *trips;
    double binomial = (double)p + 1;
    for (size_t j = p + 1; j-- > 0;) {
        add_product(arena, sum, binomial * bernoulli[j] / ((double)p + 1), factor, &power);
        binomial *= (double)j / (double)(p + 2 - j);
        if (j)
            power = product(arena, &power, trips);
    }
}

Formula formula_iterations(Arena *arena, const Loop *loop, int base_depth) {
    Formula count = of_term(arena, (Monomial){.coefficient = 1});
    for (; loop && loop->depth > base_depth && count.exists; loop = loop->site.loop) {
        if (!loop->has_exact_trips)
            return (Formula){0};
        const Formula trips = expand(arena, loop->trips, base_depth);
        Formula sum = {.exists = trips.exists};
        for (size_t i = 0; i < count.terms.count; i++) {
            const Monomial *term = &count.terms.items[i];
            Monomial rest = {.coefficient = term->coefficient};
            for (size_t k = 0; k < term->degree; k++)
                if (term->factors[k] != loop->counter)
                    rest.factors[rest.degree++] = term->factors[k];
            const Formula factor = of_term(arena, rest);
            add_power_sum(arena, &sum, &factor, term->degree - rest.degree, &trips);
        }
        count = sum;
    }
    return count;
}

double formula_value(const Formula *formula, Numeric *numeric) {
    double sum = formula->exists ? 0 : NAN;
    for (size_t i = 0; i < formula->terms.count; i++) {
        double value = formula->terms.items[i].coefficient;
        for (size_t k = 0; k < formula->terms.items[i].degree; k++)
            value *= numeric_value(numeric, formula->terms.items[i].factors[k]);
        sum += value;
    }
    return sum;
}

static void print_term(Arena *arena, StrBuf *out, const Monomial *term) {
    enum { LARGEST_DENOMINATOR = 5040 };
    const double size = fabs(term->coefficient);
    int denominator = 1;
    while (denominator < LARGEST_DENOMINATOR && fabs(size * denominator - round(size * denominator)) > 1e-7)
        denominator++;
    const double numerator = round(size * denominator);
    if (numerator != 1 || !term->degree)
        strbuf_printf(out, "%.0f%s", numerator, term->degree ? "*" : "");
    for (size_t i = 0, power = 1; i < term->degree; i += power) {
        for (power = 1; i + power < term->degree && term->factors[i + power] == term->factors[i];)
            power++;
        const char *text = sym_text(arena, term->factors[i]);
        strbuf_printf(out, strpbrk(text, " /%") ? "%s(%s)" : "%s%s", i ? "*" : "", text);
        if (power > 1)
            strbuf_printf(out, "^%zu", power);
    }
    if (denominator > 1)
        strbuf_printf(out, "/%d", denominator);
}

const char *formula_text(Arena *arena, const Formula *formula) {
    if (!formula->exists)
        return NULL;
    StrBuf text = {0};
    for (size_t degree = FORMULA_MAX_DEGREE + 1; degree-- > 0;)
        for (size_t i = 0; i < formula->terms.count; i++) {
            const Monomial *term = &formula->terms.items[i];
            if (term->degree != degree)
                continue;
            strbuf_puts(&text, term->coefficient < 0 ? (text.length ? " - " : "-")
                               : text.length         ? " + "
                                                     : "");
            print_term(arena, &text, term);
        }
    strbuf_puts(&text, text.length ? "" : "0");
    return strbuf_finish(&text, arena);
}
