/* Small adapters from libclang's cursors to our values. */
#include "features/front/lower.h"

typedef struct {
    Arena *arena;
    Cursors children;
} Collector;

static enum CXChildVisitResult collect(CXCursor child, CXCursor parent, CXClientData data) {
    (void)parent;
    Collector *collector = data;
    VEC_PUSH(collector->arena, &collector->children, child);
    return CXChildVisit_Continue;
}

Cursors cursor_children(Lowering *l, CXCursor cursor) {
    Collector collector = {.arena = &l->scratch};
    clang_visitChildren(cursor, collect, &collector);
    return collector.children;
}

const char *cursor_take_string(Arena *arena, CXString string) {
    const char *text = clang_getCString(string);
    const char *copy = arena_strdup(arena, text ? text : "");
    clang_disposeString(string);
    return copy;
}

IrPos cursor_location_pos(CXSourceLocation location) {
    unsigned line = 0, column = 0;
    clang_getFileLocation(location, NULL, &line, &column, NULL);
    return (IrPos){(int)line, (int)column};
}

IrPos cursor_pos(CXCursor cursor) {
    return cursor_location_pos(clang_getCursorLocation(cursor));
}

IrPos cursor_end(CXCursor cursor) {
    IrPos end = cursor_location_pos(clang_getRangeEnd(clang_getCursorExtent(cursor)));
    end.column -= end.column > 1;
    return end;
}

static bool same_cursor(const void *stored, const void *wanted) {
    return clang_equalCursors(*(const CXCursor *)stored, *(const CXCursor *)wanted);
}

void *cursor_map_get(const Map *map, CXCursor cursor) {
    return map_get_by(map, clang_hashCursor(cursor), &cursor, same_cursor);
}

void cursor_map_put(Lowering *l, Map *map, CXCursor cursor, void *value) {
    map_put_by(&l->scratch, map, clang_hashCursor(cursor), arena_copy(&l->scratch, &cursor, 1, sizeof cursor),
               same_cursor, value);
}

IrNode *node_new(Lowering *l, IrKind kind, IrPos pos, const IrType *type, size_t count, ...) {
    IrNode *node = ARENA_NEW(l->arena, IrNode);
    *node = (IrNode){.kind = kind, .pos = pos, .type = type, .count = count};
    node->kids = ARENA_ARRAY(l->arena, const IrNode *, count);
    va_list kids;
    va_start(kids, count);
    for (size_t i = 0; i < count; i++)
        node->kids[i] = va_arg(kids, const IrNode *);
    va_end(kids);
    return node;
}

IrNode *node_from_list(Lowering *l, IrKind kind, IrPos pos, const IrType *type, const Nodes *kids) {
    IrNode *node = node_new(l, kind, pos, type, 0);
    node->count = kids->count;
    node->kids = arena_copy(l->arena, kids->items, kids->count, sizeof *kids->items);
    return node;
}
