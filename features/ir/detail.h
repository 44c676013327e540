/* What it takes to write the IR back as source: names, spellings and the insides of types. Only
   front_parse_in_detail records it. It changes no analysis, and it is not encoded. */
#ifndef FEATURES_IR_DETAIL_H
#define FEATURES_IR_DETAIL_H

#include "features/ir/ir.h"

typedef struct {
    const char *name; /* "" for an anonymous member */
    const IrType *type;
    int64_t offset_bytes;
    int width_bits; /* of a bit-field; else -1 */
} IrField;

struct IrRecord {
    const char *name;   /* its tag, or the typedef that names it, or "" */
    const char *header; /* the system header that declares it, such as "sys/time.h"; or NULL */
    bool has_tag, is_complete;
    int64_t align_bytes;
    VEC(IrField) fields;
};

struct IrSignature {
    const IrType *result;
    VEC(const IrType *) params;
    bool is_variadic; /* also set without a prototype */
};

/* Types here are as written: they may have an `alias`, and have no `length_var`. */
struct IrVarDetail {
    const IrType *written;
    const IrType *declared; /* of a parameter, with its lengths, before an array becomes a pointer */
    const IrNode *init;     /* of a static or extern variable of any type */
    const char *header;     /* as for a record */
    bool is_in_function, is_thread_local;
};

struct IrNodeDetail {
    const char *text;      /* a literal as written, or a sizeof of a built-in type */
    const char *constant;  /* the enumerator, or the macro that expands to just this constant expression */
    const char *header;    /* of a function, as for a record */
    const IrType *type;    /* of a cast that is written out, or of the operand of a sizeof */
    const IrNode *lengths; /* of a sizeof of a variable-length array: its operand, or the lengths that follow
                              `text` or `type` */
    const char **fields;   /* of a list with designators: each item's field, "" for none, "?" if intricate */
    bool is_implied;       /* an assignment that only repeats part of an initialiser */
};

#endif
