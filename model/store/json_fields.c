#include "model/store/json_fields.h"

#include <math.h>

static json_t *compact_number(double value) {
    return value == floor(value) && fabs(value) < 0x1p53 ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *reals_to_json(const double *values, size_t count) {
    while (count && values[count - 1] == 0)
        count--;
    json_t *array = count ? json_array() : NULL;
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, compact_number(values[i]));
    return array;
}

/* NULL for a zero. */
static json_t *field_to_json(const Field *field, const void *value) {
    switch (field->kind) {
    case FIELD_REAL:
        return *(const double *)value != 0 ? compact_number(*(const double *)value) : NULL;
    case FIELD_INT:
        return *(const int *)value ? json_integer(*(const int *)value) : NULL;
    case FIELD_BOOL:
        return *(const bool *)value ? json_true() : NULL;
    case FIELD_TEXT:
        return json_string_nocheck(*(const char *const *)value);
    case FIELD_REALS:
        return reals_to_json(value, field->bytes / sizeof(double));
    }
    return NULL;
}

json_t *fields_to_json(const Field *fields, const void *item) {
    json_t *object = json_object();
    for (const Field *field = fields; field->name; field++) {
        json_t *value = field_to_json(field, (const char *)item + field->offset);
        if (value)
            json_object_set_new(object, field->name, value);
    }
    return object;
}

json_t *items_to_json(const Field *fields, const void *items, size_t count, size_t item_bytes) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, fields_to_json(fields, (const char *)items + i * item_bytes));
    return array;
}

static bool field_from_json(const Field *field, const json_t *json, void *value, Arena *arena) {
    switch (field->kind) {
    case FIELD_REAL:
        *(double *)value = json_number_value(json);
        return json_is_number(json);
    case FIELD_INT:
        *(int *)value = (int)json_integer_value(json);
        return json_is_integer(json) && *(int *)value == json_integer_value(json);
    case FIELD_BOOL:
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json);
    case FIELD_TEXT:
        if (json_is_string(json))
            *(const char **)value = arena_strdup(arena, json_string_value(json));
        return json_is_string(json);
    case FIELD_REALS:
        for (size_t i = 0; i < field->bytes / sizeof(double); i++)
            ((double *)value)[i] = json_number_value(json_array_get(json, i));
        return json_is_array(json) && json_array_size(json) <= field->bytes / sizeof(double);
    }
    return false;
}

bool fields_from_json(const Field *fields, const json_t *object, void *item, Arena *arena) {
    for (const Field *field = fields; field->name; field++) {
        void *value = (char *)item + field->offset;
        const json_t *json = json_object_get(object, field->name);
        if (field->kind == FIELD_TEXT)
            *(const char **)value = "";
        if (json && !field_from_json(field, json, value, arena))
            return false;
    }
    return json_is_object(object);
}

void *items_from_json(const Field *fields, const json_t *array, size_t *count, size_t item_bytes,
                      Arena *arena) {
    *count = json_array_size(array);
    char *items = arena_alloc(arena, *count, item_bytes);
    for (size_t i = 0; i < *count; i++)
        if (!fields_from_json(fields, json_array_get(array, i), items + i * item_bytes, arena))
            return NULL;
    return json_is_array(array) ? items : NULL;
}
