#include "kernels/driver/count.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_BRACKET = 32 };

typedef struct {
    const char *next;
    const NamedValues *values;
    int depth;
    Diag *diag;
    bool failed;
} Parser;

static double parse_shifts(Parser *p);

static bool takes(Parser *p, const char *token) {
    p->next += strspn(p->next, " \t");
    if (p->failed || strncmp(p->next, token, strlen(token)) != 0)
        return false;
    p->next += strlen(token);
    return true;
}

static double refuse(Parser *p) {
    if (!p->failed)
        diag_set(p->diag, *p->next ? "unexpected '%.20s'" : "it ends too early%s", p->next);
    p->failed = true;
    return NAN;
}

static double parse_name(Parser *p) {
    size_t length = 0;
    while (isalnum((unsigned char)p->next[length]) || (p->next[length] && strchr("_.[]", p->next[length])))
        length++;
    for (size_t i = p->values->count; length && i-- > 0;) {
        const NamedValue *named = &p->values->items[i];
        if (strlen(named->name) == length && strncmp(named->name, p->next, length) == 0) {
            p->next += length;
            return named->value;
        }
    }
    if (length && !p->failed)
        diag_set(p->diag, "'%.*s' is no parameter with a value", (int)length, p->next);
    p->failed |= length > 0;
    return refuse(p);
}

static double parse_operand(Parser *p) {
    if (p->depth < DEEPEST_BRACKET && takes(p, "(")) {
        p->depth++;
        const double value = parse_shifts(p);
        p->depth--;
        return takes(p, ")") ? value : refuse(p);
    }
    if (!isdigit((unsigned char)*p->next))
        return parse_name(p);
    char *end = NULL;
    const double value = strtod(p->next, &end);
    p->next = end + strspn(end, "uUlL");
    return value;
}

static double parse_product(Parser *p) {
    for (double value = parse_operand(p);;) {
        if (takes(p, "*"))
            value *= parse_operand(p);
        else if (takes(p, "/"))
            value = trunc(value / parse_operand(p));
        else if (takes(p, "%"))
            value = fmod(value, parse_operand(p));
        else
            return value;
    }
}

static double parse_sum(Parser *p) {
    for (double value = parse_product(p);;) {
        if (takes(p, "+"))
            value += parse_product(p);
        else if (takes(p, "-"))
            value -= parse_product(p);
        else
            return value;
    }
}

static double parse_shifts(Parser *p) {
    for (double value = parse_sum(p);;) {
        if (takes(p, "<<"))
            value *= exp2(parse_sum(p));
        else if (takes(p, ">>"))
            value = floor(value / exp2(parse_sum(p)));
        else
            return value;
    }
}

bool count_evaluate(Arena *arena, const char *formula, const NamedValues *values, double *count, Diag *diag) {
    Parser p = {.next = sizes_plain_name(arena, formula), .values = values, .diag = diag};
    *count = floor(parse_shifts(&p));
    if (*p.next)
        refuse(&p);
    return !p.failed && ((isfinite(*count) && *count >= 0) ||
                         DIAG_FAIL(diag, "it comes to %g, which is no count", *count));
}
