/* What the front end's files share while they turn one translation unit into IR. */
#ifndef FEATURES_FRONT_LOWER_H
#define FEATURES_FRONT_LOWER_H

#include "base/map.h"
#include "features/ir/detail.h"

#include <clang-c/Index.h>

typedef VEC(CXCursor) Cursors;
typedef VEC(const IrNode *) Nodes;
typedef VEC(IrToken) Tokens;

typedef struct {
    CXFile file;
    unsigned offset;
    const char *text;
} ParseError;

typedef struct {
    Arena *arena;  /* holds the unit */
    Arena scratch; /* holds the rest */
    CXTranslationUnit tu;
    CXFile main_file;
    IrUnit *unit;
    bool in_detail;
    Map types, vars, typedefs, records, queued_functions;
    Cursors pending_functions;
    Tokens main_tokens;
    VEC(ParseError) errors;
    Map damaged_names; /* token spelling to the error that broke the declaration of that name */
    int nesting;
    bool too_deep; /* in the current function */
} Lowering;

/* cursor.c */
Cursors cursor_children(Lowering *l, CXCursor cursor);
const char *cursor_take_string(Arena *arena, CXString string);
IrPos cursor_location_pos(CXSourceLocation location);
IrPos cursor_pos(CXCursor cursor);
IrPos cursor_end(CXCursor cursor);
void *cursor_map_get(const Map *map, CXCursor cursor);
void cursor_map_put(Lowering *l, Map *map, CXCursor cursor, void *value);
IrNode *node_new(Lowering *l, IrKind kind, IrPos pos, const IrType *type, size_t count, ...);
IrNode *node_from_list(Lowering *l, IrKind kind, IrPos pos, const IrType *type, const Nodes *kids);

/* lower_decl.c */
const IrType *lower_type(Lowering *l, CXType written);
const IrType *lower_pointer_to(Lowering *l, const IrType *target);
const IrType *lower_builtin_type(Lowering *l, IrTypeKind kind, int64_t bytes);
/* The type that a declaration or cast spells out. Declarations of its variable lengths go to `lengths`. */
const IrType *lower_written_type(Lowering *l, CXCursor cursor, CXCursor operand, Nodes *lengths);
IrVar *lower_hidden_var(Lowering *l, const char *name, const IrType *type);
IrVar *lower_var(Lowering *l, CXCursor declaration);
/* Appends the statements that a declaration of a variable, parameter or type amounts to. */
void lower_declaration(Lowering *l, CXCursor declaration, Nodes *statements);
void lower_queue_function(Lowering *l, CXCursor declaration);

/* lower_fields.c: appends assignments of the integer fields that `declare`'s initialiser list gives. */
void lower_field_values(Lowering *l, CXCursor declaration, const IrNode *declare, Nodes *statements);

/* lower_expr.c, lower_stmt.c */
const IrNode *lower_expression(Lowering *l, CXCursor cursor);
/* A construct that isn't understood, with whatever statements and expressions it holds. */
const IrNode *lower_opaque(Lowering *l, CXCursor cursor, const char *what);
/* Counts a level of nesting; false past IR_MAX_NESTING. On true, decrement `nesting` when done. */
bool lower_enter(Lowering *l);
IrNode *lower_block(Lowering *l, CXCursor cursor);
const IrNode *lower_statement(Lowering *l, CXCursor cursor);

/* detail.c: call these only `in_detail`. */
const IrType *detail_written_type(Lowering *l, CXType type);
void detail_of_type(Lowering *l, CXType type, IrType *lowered);
IrVarDetail *detail_of_var(Lowering *l, CXCursor declaration);
/* The node's detail, made if it has none. */
IrNodeDetail *detail_of_node(Lowering *l, const IrNode *node);
void detail_of_function(Lowering *l, CXCursor declaration, const IrNode *node);
void detail_of_variable_size(Lowering *l, CXCursor cursor, const IrNode *node, const IrNode *operands);
void detail_of_expression(Lowering *l, CXCursor cursor, const IrNode *node);

/* tokens.c */
void tokens_read_main_file(Lowering *l);
void tokens_of_function(Lowering *l, CXCursor body, IrFunction *function);
/* Which of a for statement's init, condition and step are written. False if the header can't be read. */
bool tokens_for_parts(Lowering *l, CXCursor loop, bool present[3]);
/* Whether the declaration carries the attribute of that name. */
bool tokens_has_attribute(Lowering *l, CXCursor declaration, const char *name);
void tokens_find_lost_loops(Lowering *l);
/* Marks the globals that damaged code names as assigned and pointed to, since either may have been dropped.
 */
void tokens_find_lost_assignments(Lowering *l);

/* errors.c */
bool errors_present(CXTranslationUnit tu);
void errors_collect(Lowering *l, const Cursors *top_level);
/* The error that may have removed code from this declaration, or NULL. */
const char *errors_affecting(Lowering *l, CXCursor declaration);

#endif
