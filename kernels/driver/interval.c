#include "kernels/driver/interval.h"

#include "base/number.h"

#include <string.h>

Interval interval_add(Interval a, Interval b) {
    return interval_is_empty(a) || interval_is_empty(b) ? INTERVAL_EMPTY
                                                        : (Interval){a.low + b.low, a.high + b.high};
}

static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

Interval interval_multiply(Interval a, Interval b) {
    if (interval_is_empty(a) || interval_is_empty(b))
        return INTERVAL_EMPTY;
    const double p = times(a.low, b.low), q = times(a.low, b.high), r = times(a.high, b.low),
                 s = times(a.high, b.high);
    return (Interval){fmin(fmin(p, q), fmin(r, s)), fmax(fmax(p, q), fmax(r, s))};
}

static Interval negated(Interval a) {
    return (Interval){-a.high, -a.low};
}

static Interval mapped(double (*rising)(double), Interval a) {
    const Interval result = {rising(a.low), rising(a.high)};
    return (Interval){isnan(result.low) ? -INFINITY : result.low,
                      isnan(result.high) ? INFINITY : result.high};
}

static Interval divided(Interval a, Interval b) {
    if (b.low <= 0 && b.high >= 0)
        return INTERVAL_ALL;
    if (!interval_is_finite(a))
        return interval_multiply(a, (Interval){1 / b.high, 1 / b.low});
    const double p = a.low / b.low, q = a.low / b.high, r = a.high / b.low, s = a.high / b.high;
    return (Interval){fmin(fmin(p, q), fmin(r, s)), fmax(fmax(p, q), fmax(r, s))};
}

static Interval magnitude(Interval a) {
    return (Interval){fmax(0, fmax(a.low, -a.high)), fmax(a.high, -a.low)};
}

static Interval remainder_of(Interval a, Interval b) {
    const double largest = magnitude(b).high - 1;
    if (a.low == a.high && b.low == b.high && b.low != 0)
        return interval_point(fmod(a.low, b.low));
    return (Interval){fmax(fmin(a.low, 0), -largest), fmin(fmax(a.high, 0), largest)};
}

static Interval bitwise(IrOp op, Interval a, Interval b) {
    if (op == OP_AND && (a.low >= 0 || b.low >= 0))
        return (Interval){0, fmin(a.low >= 0 ? a.high : INFINITY, b.low >= 0 ? b.high : INFINITY)};
    return a.low >= 0 && b.low >= 0 ? (Interval){0, exp2(ceil(log2(fmax(a.high, b.high) + 1))) - 1}
                                    : INTERVAL_ALL;
}

static Interval of_function(const char *name, Interval a, Interval b) {
    static const struct {
        const char *name;
        double (*apply)(double);
    } rising[] = {{"sqrt", sqrt}, {"cbrt", cbrt},    {"floor", floor}, {"ceil", ceil},   {"round", round},
                  {"rint", rint}, {"lround", round}, {"lrint", rint},  {"trunc", trunc}, {"exp", exp},
                  {"log", log},   {"log2", log2},    {"log10", log10}, {"tanh", tanh},   {"atan", atan}};
    for (size_t i = 0; i < COUNT_OF(rising); i++)
        if (strcmp(name, rising[i].name) == 0)
            return mapped(rising[i].apply, rising[i].apply == sqrt ? (Interval){fmax(0, a.low), a.high} : a);
    if (strcmp(name, "sin") == 0 || strcmp(name, "cos") == 0)
        return (Interval){-1, 1};
    if (strcmp(name, "fabs") == 0 || strcmp(name, "abs") == 0 || strcmp(name, "labs") == 0)
        return magnitude(a);
    if (strcmp(name, "fmod") == 0)
        return (Interval){a.low < 0 ? -magnitude(b).high : 0, magnitude(b).high};
    return strcmp(name, "fmin") == 0   ? (Interval){fmin(a.low, b.low), fmin(a.high, b.high)}
           : strcmp(name, "fmax") == 0 ? (Interval){fmax(a.low, b.low), fmax(a.high, b.high)}
                                       : INTERVAL_ALL;
}

static Interval of_operation(const Sym *s, Interval a, Interval b) {
    double literal = 0;
    if (s->name)
        return s->count                               ? of_function(s->name, a, b)
               : number_parse_real(s->name, &literal) ? interval_point(literal)
                                                      : INTERVAL_ALL;
    if (s->op == OP_NONE && s->count == 1) {
        /* A float's rounding may reach the next whole number. */
        const double slack = s->args[0]->type && s->args[0]->type->kind == TYPE_FLOAT ? 0x1p-22 : 0;
        return s->type && ir_type_is_integer(s->type)
                   ? mapped(trunc, interval_multiply(a, (Interval){1 - slack, 1 + slack}))
                   : a;
    }
    if (s->op >= OP_AND && s->op <= OP_XOR)
        return bitwise(s->op, a, b);
    if (s->op == OP_MUL)
        return s->args[0] == s->args[1] ? interval_multiply(magnitude(a), magnitude(a))
                                        : interval_multiply(a, b);
    return s->op == OP_ADD      ? interval_add(a, b)
           : s->op == OP_SUB    ? interval_add(a, negated(b))
           : s->op == OP_DIV    ? divided(a, b)
           : s->op == OP_NEGATE ? negated(a)
                                : INTERVAL_ALL;
}

static Interval truth(bool is_certain, bool is_impossible) {
    return (Interval){is_certain, !is_impossible};
}

Interval interval_apply(const Sym *atom, Interval a, Interval b) {
    if (interval_is_empty(a) || interval_is_empty(b))
        return INTERVAL_EMPTY;
    const Interval divisor = b.low == 0 ? (Interval){1, fmax(1, b.high)} : b;
    switch (atom->kind) {
    case SYM_GROUP:
        return a;
    case SYM_DIV:
        return mapped(trunc, divided(a, divisor));
    case SYM_FLOOR:
        return mapped(floor, divided(a, divisor));
    case SYM_REM:
        return remainder_of(a, b);
    case SYM_WRAP: /* a subscript of 32 bits or more that went below zero would be no valid one */
        return a.high < ldexp(1, (int)atom->value) &&
                       (a.low >= 0 || (atom->value >= 32 && !sym_is_large(atom->args[0])))
                   ? a
                   : (Interval){0, ldexp(1, (int)atom->value) - 1};
    case SYM_POWER:
        return (Interval){pow((double)atom->value, fmax(0, a.low)),
                          pow((double)atom->value, fmax(0, a.high))};
    case SYM_GE:
        return truth(a.low >= 0, a.high < 0);
    case SYM_EQ:
    case SYM_NOT:
        return truth(a.low == 0 && a.high == 0, a.low > 0 || a.high < 0);
    case SYM_AND:
        return (Interval){fmin(a.low, b.low), fmin(a.high, b.high)};
    case SYM_OR:
        return (Interval){fmax(a.low, b.low), fmax(a.high, b.high)};
    case SYM_OP:
        return of_operation(atom, a, b);
    default:
        return INTERVAL_ALL;
    }
}
