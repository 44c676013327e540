/* Draws the arithmetic of a loop's body. */
#include "kernels/synth/builder.h"

#include <math.h>
#include <string.h>

/* Two integers up to this can be multiplied. */
enum { SMALL_INTEGER = 32767 };
enum { LONGEST_RESULT = 70 };

static Value coefficient(Builder *b) {
    static const double numbers[] = {0.5, 0.25, 0.75, 0.2, 0.3, 0.4, 0.6, 0.125, 0.35, 0.9};
    return value_constant(b, RANDOM_ITEM(&b->random, numbers));
}

/* ---- Floating point ---- */

static const char *call(Builder *b, const char *function, const char *arguments) {
    if (data_type(b) == TYPE_F64)
        return synth_text(b, "%s(%s)", function, arguments);
    return b->calls_double_libm ? synth_text(b, "(float)%s(%s)", function, arguments)
                                : synth_text(b, "%sf(%s)", function, arguments);
}

static Value one_plus(Builder *b, Value value) {
    return value_add(b, value_constant(b, 1), value);
}

static Value away_from_zero(Builder *b, Value value) {
    return value.low < 0.25 ? one_plus(b, value) : value;
}

/* x / (1 + x), which is below 1 however large x is. */
static Value saturated(Builder *b, Value x) {
    x = value_named(b, x, "amount");
    const char *text = value_divide(b, x, one_plus(b, x)).text;
    return (Value){text, BINDS_PRODUCT, x.low / (1 + x.low), x.high / (1 + x.high), x.gain};
}

static Value root(Builder *b, Value x) {
    x = away_from_zero(b, x);
    const Value result = {call(b, "sqrt", x.text), BINDS_TIGHTLY, sqrt(x.low), sqrt(x.high),
                          x.gain / (2 * sqrt(x.low))};
    return chance(b, 25) ? value_divide(b, value_constant(b, 1), result) : result;
}

static Value math_call(Builder *b, Value x) {
    enum { DECAY, SIGMOID, LOGARITHM, WAVE, POWER, SPECIAL };
    static const int weights[] = {
        [DECAY] = 20, [SIGMOID] = 15, [LOGARITHM] = 18, [WAVE] = 20, [POWER] = 10, [SPECIAL] = 17};
    static const char *const specials[] = {"tanh", "tanh", "tanh", "atan", "erf"};
    const int kind = x.high > MODERATE ? LOGARITHM : RANDOM_INDEX(&b->random, weights);
    /* log(1 + x), tanh, atan and erf are all at least this, and rise no faster than 1.2 x. */
    const double floor_of_curves = x.low / (1 + x.low);
    if (kind == LOGARITHM)
        return (Value){call(b, "log", one_plus(b, x).text), BINDS_TIGHTLY, floor_of_curves,
                       fmin(sqrt(x.high), 90), x.gain};
    if (kind == SPECIAL)
        return (Value){call(b, RANDOM_ITEM(&b->random, specials), x.text), BINDS_TIGHTLY, floor_of_curves,
                       1.6, 1.2 * x.gain};
    if (kind == WAVE) {
        const Value wave = {call(b, chance(b, 50) ? "sin" : "cos", x.text), BINDS_TIGHTLY, -1, 1, x.gain};
        return one_plus(b, value_scale(b, 0.5, wave));
    }
    if (kind == POWER) {
        static const double exponents[] = {0.75, 0.4, 0.45, 0.8};
        x = away_from_zero(b, x);
        const Value exponent = value_constant(b, RANDOM_ITEM(&b->random, exponents));
        return (Value){call(b, "pow", synth_text(b, "%s, %s", x.text, exponent.text)), BINDS_TIGHTLY,
                       fmin(x.low, 1), fmax(x.high, 1), x.gain / fmin(x.low, 1)};
    }
    if (x.high > 4)
        x = value_scale(b, 0.25, x);
    const Value decay = {call(b, "exp", synth_text(b, "-%s", value_text(b, x, BINDS_PRODUCT))), BINDS_TIGHTLY,
                         0.018, 1 / (1 + x.low), x.gain};
    return kind == DECAY ? decay : value_divide(b, value_constant(b, 1), one_plus(b, decay));
}

static Value polynomial(Builder *b, Value x) {
    x = value_named(b, x.high > 2 ? value_settled(b, x) : x, "t");
    Value result = coefficient(b);
    for (int degree = random_between(&b->random, 2, 4); degree > 0; degree--)
        result = value_add(b, coefficient(b), value_multiply(b, x, result));
    return result;
}

static Value real_step(Builder *b, Value x) {
    const int kind = x.high > MODERATE ? 0 : random_below(&b->random, 10);
    if (kind < 4 || (x.high > 3 && kind < 7)) {
        x = value_multiply(b, coefficient(b), x);
        return kind == 0 ? x : value_add(b, x, coefficient(b));
    }
    if (kind < 6) {
        x = value_named(b, x, "t");
        return value_multiply(b, x, kind == 4 ? x : value_add(b, x, coefficient(b)));
    }
    if (kind == 6 && x.low < 1 && x.high > 1.25)
        return (Value){call(b, "fmin", synth_text(b, "%s, %s", x.text, value_constant(b, 1.25).text)),
                       BINDS_TIGHTLY, x.low, 1.25, x.gain};
    return polynomial(b, x);
}

static Value real_pair(Builder *b, Value x, Value y) {
    enum { SUM, PRODUCT, WEIGHTED, LESS, SQUARED_DISTANCE, DISTANCE, LARGER };
    static const int weights[] = {
        [SUM] = 26,     [PRODUCT] = 30, [WEIGHTED] = 20, [LESS] = 12, [SQUARED_DISTANCE] = 6,
        [DISTANCE] = 3, [LARGER] = 3};
    const int kind = RANDOM_INDEX(&b->random, weights);
    if (kind == PRODUCT && x.high * y.high <= MODERATE)
        return value_multiply(b, x, y);
    if (kind == WEIGHTED)
        return value_add(b, x, value_multiply(b, coefficient(b), y));
    if (kind == LESS && x.low > 0.25 * y.high) {
        y = value_scale(b, 0.2, y);
        return (Value){synth_text(b, "%s - %s", x.text, y.text), BINDS_SUM, x.low - y.high, x.high - y.low,
                       x.gain + y.gain};
    }
    if (kind == LARGER)
        return value_either(x, y, call(b, "fmax", synth_text(b, "%s, %s", x.text, y.text)), BINDS_TIGHTLY);
    /* Two computed values may be so alike that their difference is all rounding. */
    if ((kind == SQUARED_DISTANCE || kind == DISTANCE) && x.gain * y.gain == 0 && x.high <= 3 &&
        y.high <= 3) {
        Value gap = {synth_text(b, "%s - %s", x.text, value_text(b, y, BINDS_PRODUCT)), BINDS_SUM, 0,
                     fmax(x.high - y.low, y.high - x.low), x.gain + y.gain};
        if (kind == DISTANCE)
            return (Value){call(b, "fabs", gap.text), BINDS_TIGHTLY, 0, gap.high, gap.gain};
        gap = value_named(b, gap, "gap");
        return value_multiply(b, gap, gap);
    }
    return value_add(b, x, y);
}

/* ---- Integers ---- */

static Value small(Builder *b, Value x) {
    return value_fitted(b, x, SMALL_INTEGER);
}

static Value bitwise(Builder *b, Value x, const char *operation, Value y) {
    double high = 0;
    while (high < x.high || high < y.high)
        high = 2 * high + 1;
    const char *text = synth_text(b, "%s %s %s", value_text(b, x, BINDS_TIGHTLY), operation,
                                  value_text(b, y, BINDS_TIGHTLY));
    return (Value){text, BINDS_LOOSELY, 0, b->type->wraps ? 0 : high, 0};
}

static Value integer_step(Builder *b, Value x) {
    const int kind = random_below(&b->random, 4), bits = 8 * b->type->bytes;
    const int amount = random_between(&b->random, 2, b->type->wraps ? bits - 3 : 5);
    if (kind == 0 && b->type->wraps)
        return value_multiply(b, x, (Value){.text = bits == 64 ? "0x9e3779b97f4a7c15u" : "0x85ebca6bu"});
    if (kind <= 1)
        return value_add(b, value_scale(b, 2 * amount - 1, small(b, x)), value_constant(b, amount));
    x = value_named(b, x, "t");
    if (kind == 2)
        return bitwise(b, x, "^", bitwise(b, x, ">>", value_constant(b, amount)));
    if (b->type->wraps)
        return bitwise(b, bitwise(b, x, "<<", value_constant(b, amount)), "|",
                       bitwise(b, x, ">>", value_constant(b, bits - amount)));
    const double cap = ceil(0.75 * x.high);
    return (Value){synth_text(b, "%s > %.0f ? %.0f : %s", x.text, cap, cap, x.text), BINDS_LOOSELY, 0, cap,
                   0};
}

static Value integer_pair(Builder *b, Value x, Value y) {
    const int kind = random_below(&b->random, 10);
    if (kind < 2 || (b->type->wraps && kind >= 7))
        return bitwise(b, x, "^", y);
    x = small(b, x);
    y = small(b, y);
    if (kind < 5)
        return value_add(b, x, kind == 2 ? value_scale(b, 3, y) : y);
    if (kind < 7)
        return value_multiply(b, x, y);
    x = value_named(b, x, "left");
    y = value_named(b, y, "right");
    const char *text =
        kind == 7
            ? synth_text(b, "%s > %s ? %s - %s : %s - %s", x.text, y.text, x.text, y.text, y.text, x.text)
            : synth_text(b, "%s %c %s ? %s : %s", x.text, kind == 8 ? '<' : '>', y.text, x.text, y.text);
    return (Value){text, BINDS_LOOSELY, 0, fmax(x.high, y.high), 0};
}

/* ---- Either ---- */

static Value quotient(Builder *b, Value x, Value y) {
    if (b->type->is_real)
        return value_divide(b, x, away_from_zero(b, y));
    y = b->type->wraps ? bitwise(b, y, "|", value_constant(b, 1)) : one_plus(b, small(b, y));
    y.low = 1;
    return value_divide(b, x, y);
}

static Value divided_alone(Builder *b, Value x) {
    static const double moduli[] = {7, 10, 97, 251, 1009};
    if (b->type->is_real)
        return saturated(b, x);
    const double modulus = RANDOM_ITEM(&b->random, moduli);
    return (Value){synth_text(b, "%s %% %.0f", value_text(b, x, BINDS_TIGHTLY), modulus), BINDS_PRODUCT, 0,
                   b->type->wraps ? 0 : modulus, 0};
}

static Value step(Builder *b, Value x, const Effort *effort) {
    if (effort->calls_math && chance(b, 20))
        return math_call(b, x);
    if (effort->divides && chance(b, 10))
        return divided_alone(b, x);
    return b->type->is_real ? real_step(b, x) : integer_step(b, x);
}

/* Takes the steps on several values side by side, so that not all of them wait for each other. */
static void take_steps(Builder *b, Values *pool, const Effort *effort) {
    for (int left = effort->steps; left > 0; left--) {
        Value *value = &pool->items[random_below(&b->random, pool->count)];
        if (left > 1 && pool->count < 5 && chance(b, 35)) {
            *value = value_named(b, *value, "base");
            values_add(pool, *value);
        }
        *value = step(b, *value, effort);
        if (left > 1 || pool->count > 1)
            *value = value_short(b, *value);
    }
}

static Value compute_here(Builder *b, Values pool, Effort effort) {
    take_steps(b, &pool, &effort);
    const int special_at = random_below(&b->random, pool.count);
    Value result = pool.items[0];
    for (int i = 0; i < pool.count; i++) {
        const Value next = pool.items[i];
        if (i > 0 && i == pool.count - 1 && effort.divides)
            result = quotient(b, result, next);
        else if (i == 1 && effort.multiplies)
            result = b->type->is_real ? value_multiply(b, result, next)
                                      : value_multiply(b, small(b, result), small(b, next));
        else if (i > 0)
            result = b->type->is_real ? real_pair(b, result, next) : integer_pair(b, result, next);
        if (i == special_at && effort.takes_root)
            result = root(b, result);
        if (i == special_at && effort.calls_math)
            result = math_call(b, value_short(b, result));
        if (i + 1 < pool.count || strlen(result.text) > LONGEST_RESULT)
            result = value_short(b, result);
    }
    return pool.count == 1 && effort.divides ? divided_alone(b, result) : result;
}

static Value compute_in_helper(Builder *b, Values operands, Effort effort) {
    static const char *const names[] = {"response_of", "shape", "mix", "transfer"};
    static const char *const parameters[] = {"x", "y", "z"};
    const char *name = RANDOM_ITEM(&b->random, names);
    if (strstr(strbuf_text(&b->helpers), synth_text(b, " %s(", name)))
        return compute_here(b, operands, effort);

    Builder helper = {
        .arena = b->arena, .random = b->random, .type = b->type, .calls_double_libm = b->calls_double_libm};
    const char *arguments = "", *declarations = "";
    for (int i = 0; i < operands.count; i++) {
        Value *operand = &operands.items[i];
        arguments = synth_text(b, "%s%s%s", arguments, i ? ", " : "", operand->text);
        declarations =
            synth_text(b, "%s%s%s %s", declarations, i ? ", " : "", arithmetic_type(b), parameters[i]);
        operand->text = parameters[i];
        operand->binding = BINDS_NAME;
    }
    Value result = compute_here(&helper, operands, effort);
    strbuf_printf(&b->helpers, "static %s %s(%s) {\n%s    return %s;\n}\n\n", arithmetic_type(b), name,
                  declarations, strbuf_text(&helper.body), result.text);
    strbuf_free(&helper.body);
    b->random = helper.random;
    b->is_spoilt |= helper.is_spoilt;
    result.text = synth_text(b, "%s(%s)", name, arguments);
    result.binding = BINDS_TIGHTLY;
    return value_short(b, result);
}

Value value_compute(Builder *b, Values operands, Effort effort) {
    if (effort.calls_math)
        synth_note_trait(b, "libm");
    if (effort.takes_root)
        synth_note_trait(b, "square root");
    if (effort.divides)
        synth_note_trait(b, "division");
    if (effort.steps >= 6)
        synth_note_trait(b, "much arithmetic");
    if (operands.count <= 3 && (effort.steps >= 2 || effort.calls_math) && chance(b, synth_mix.helpers))
        return compute_in_helper(b, operands, effort);
    return compute_here(b, operands, effort);
}
