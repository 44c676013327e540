/* Structs to and from JSON objects, by a table of their fields. Fields go by name and zeros are left out, so
   a release can read what an earlier one wrote. */
#ifndef MODEL_STORE_JSON_FIELDS_H
#define MODEL_STORE_JSON_FIELDS_H

#include "base/arena.h"

#include <jansson.h>
#include <stdbool.h>

enum { JSON_STORED_DIGITS = 12 };

typedef enum { FIELD_REAL, FIELD_INT, FIELD_BOOL, FIELD_TEXT, FIELD_REALS } FieldKind;

typedef struct {
    const char *name; /* NULL ends a table */
    FieldKind kind;
    size_t offset, bytes;
} Field;

#define FIELD_AS(name, Type, member, kind)                                                                   \
    {name, FIELD_##kind, offsetof(Type, member), sizeof(((Type *)0)->member)}
#define FIELD(Type, member, kind) FIELD_AS(#member, Type, member, kind)

/* Each returns a new reference. */
json_t *fields_to_json(const Field *fields, const void *item);
json_t *items_to_json(const Field *fields, const void *items, size_t count, size_t item_bytes);

/* `item` starts zeroed. False if a field has the wrong type. Text is copied into `arena`; absent text is "".
 */
bool fields_from_json(const Field *fields, const json_t *object, void *item, Arena *arena);
/* NULL on failure. */
void *items_from_json(const Field *fields, const json_t *array, size_t *count, size_t item_bytes,
                      Arena *arena);

#endif
