/* Where each key of a profile file goes in a Profile. */
#ifndef MODEL_MACHINE_PROFILE_KEYS_H
#define MODEL_MACHINE_PROFILE_KEYS_H

#include <stddef.h>

typedef enum {
    KEY_NUMBER,
    KEY_OPTIONAL_NUMBER,
    KEY_CURVE,
    KEY_OPERATIONS, /* an OpMix, from the keys OP_TYPE_name */
} KeyKind;

typedef struct {
    const char *section, *name;
    KeyKind kind;
    size_t offset;
} ProfileKey;

extern const ProfileKey profile_keys[];
extern const size_t profile_key_count;

#endif
