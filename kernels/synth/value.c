/* Interval arithmetic on expressions. It uses no libm function that machines may round differently. */
#include "kernels/synth/builder.h"

#include <math.h>
#include <string.h>

enum { LONGEST_EXPRESSION = 56 };

Value value_constant(Builder *b, double number) {
    const char *text = synth_text(b, "%.10g", number);
    if (b->type->is_real)
        text = synth_text(b, "%s%s%s", text, strpbrk(text, ".e") ? "" : ".0",
                          data_type(b) == TYPE_F32 ? "f" : "");
    return (Value){text, BINDS_NAME, number, number, 0};
}

const char *value_text(Builder *b, Value value, Binding loosest) {
    return value.binding > loosest ? synth_text(b, "(%s)", value.text) : value.text;
}

static Value checked(Builder *b, Value value) {
    if (b->type->wraps)
        value.low = value.high = 0;
    b->is_spoilt |= value.high > (b->type->is_real ? 1e36 : INT32_MAX);
    return value;
}

Value value_add(Builder *b, Value left, Value right) {
    const char *text =
        synth_text(b, "%s + %s", value_text(b, left, BINDS_SUM), value_text(b, right, BINDS_SUM));
    return checked(
        b, (Value){text, BINDS_SUM, left.low + right.low, left.high + right.high, left.gain + right.gain});
}

Value value_multiply(Builder *b, Value left, Value right) {
    /* An integer x * (y / z) isn't x * y / z. */
    const Binding loosest = b->type->is_real ? BINDS_PRODUCT : BINDS_TIGHTLY;
    const char *text =
        synth_text(b, "%s * %s", value_text(b, left, BINDS_PRODUCT), value_text(b, right, loosest));
    return checked(b, (Value){text, BINDS_PRODUCT, left.low * right.low, left.high * right.high,
                              left.gain * right.high + right.gain * left.high});
}

Value value_scale(Builder *b, double factor, Value value) {
    return factor == 1 ? value : value_multiply(b, value_constant(b, factor), value);
}

Value value_divide(Builder *b, Value left, Value right) {
    assert(right.low > 0);
    const char *text =
        synth_text(b, "%s / %s", value_text(b, left, BINDS_PRODUCT), value_text(b, right, BINDS_TIGHTLY));
    const double high = left.high / right.low;
    return checked(b, (Value){text, BINDS_PRODUCT, b->type->is_real ? left.low / right.high : 0, high,
                              (left.gain + right.gain * high) / right.low});
}

Value value_either(Value first, Value second, const char *text, Binding binding) {
    return (Value){text, binding, fmin(first.low, second.low), fmax(first.high, second.high),
                   fmax(first.gain, second.gain)};
}

static const char *name_for(Builder *b, Value value) {
    const size_t length = strcspn(value.text, "[( ");
    if (value.binding != BINDS_TIGHTLY || value.text[length] != '[')
        return "operand";
    const char *end = strrchr(value.text, ']');
    return end[1] == '.' ? end + 2 : synth_text(b, "this_%.*s", (int)length, value.text);
}

Value value_named(Builder *b, Value value, const char *wish) {
    if (value.binding == BINDS_NAME)
        return value;
    const char *name = synth_fresh_name(b, wish ? wish : name_for(b, value));
    synth_emit(b, "const %s %s = %s;", arithmetic_type(b), name, value.text);
    value.text = name;
    value.binding = BINDS_NAME;
    return value;
}

Value value_short(Builder *b, Value value) {
    return strlen(value.text) > LONGEST_EXPRESSION ? value_named(b, value, "part") : value;
}

Value value_fitted(Builder *b, Value value, double high) {
    if (value.high <= high)
        return value;
    const char *text = value_text(b, value, BINDS_TIGHTLY);
    int shift = 1;
    while (shift < 5 && floor(value.high / (1 << shift)) > high)
        shift++;
    /* A longer shift would leave little but zeros, since the bound is seldom reached. */
    text = shift < 5 ? synth_text(b, "%s >> %d", text, shift) : synth_text(b, "%s & %.0f", text, high);
    return (Value){text, BINDS_LOOSELY, 0, high, 0};
}

Value value_settled(Builder *b, Value value) {
    static const double factors[] = {1,   0.8,  0.75, 0.6,  0.5,  0.4,  0.3,  0.25,
                                     0.2, 0.15, 0.1,  0.05, 0.02, 0.01, 0.005};
    const double slack = 1e-9, width = b->type->high - b->type->low;
    if (!b->type->is_real)
        return value_fitted(b, value, b->type->high);
    if (value.low >= b->type->low - slack && value.high <= b->type->high + slack && value.gain <= 1 + slack)
        return value;
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        if (factors[i] * (value.high - value.low) > 0.9 * width || factors[i] * value.gain > 1)
            continue;
        value = value_scale(b, factors[i], value);
        if (value.low >= b->type->low && value.high <= b->type->high)
            return value;
        const double offset = ceil((b->type->low - value.low) * 10) / 10;
        if (offset > 0)
            return value_add(b, value_constant(b, offset), value);
        const char *text =
            synth_text(b, "%s - %s", value_text(b, value, BINDS_SUM), value_constant(b, fabs(offset)).text);
        return (Value){text, BINDS_SUM, value.low + offset, value.high + offset, value.gain};
    }
    b->is_spoilt = true;
    return value;
}

Value value_positive(Builder *b, Value value) {
    return value.low > 0 ? value : value_add(b, value, value_constant(b, 0.1));
}

Value value_blend(Builder *b, Value old, Value value) {
    static const double weights[] = {0.5, 0.25, 0.1, 0.2, 0.05};
    if (b->type->wraps)
        return value_add(b, value_scale(b, 31, old), value);
    if (!b->type->is_real) {
        const Value sum = value_add(b, value_scale(b, 3, old), value_fitted(b, value, b->type->high));
        return value_divide(b, sum, value_constant(b, 4));
    }
    const double weight = RANDOM_ITEM(&b->random, weights);
    value = value_positive(b, value);
    const Value sum = value_add(b, value_scale(b, 1 - weight, old), value_scale(b, weight, value));
    /* Repeated, it comes as near to `value` as it likes. */
    return value_either(old, value, sum.text, BINDS_SUM);
}

void values_add(Values *values, Value value) {
    assert(values->count < MAX_OPERANDS);
    values->items[values->count++] = value;
}
