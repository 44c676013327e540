#include "features/work/comments.h"

enum { COMMENT_REACH_LINES = 5 };

static void file_comment(Callers *callers, const void *owner, Comment comment) {
    Comments *comments = map_get(&callers->values, map_key(owner));
    if (!comments) {
        comments = ARENA_NEW(callers->arena, Comments);
        map_put(callers->arena, &callers->values, map_key(owner), comments);
    }
    if (comment.values.count)
        VEC_PUSH(callers->arena, comments, comment);
}

/* Files the unit's comments under their functions, or under the unit, the first time that it is asked. */
const Comments *comments_of(Callers *callers, const IrUnit *unit, const void *owner) {
    static const Comments none = {0};
    const bool is_filed = map_get(&callers->values, map_key(unit)) != NULL;
    file_comment(callers, unit, (Comment){0});
    for (size_t i = 0, next = 0; !is_filed && i < unit->comments.count; i++) {
        Comment comment = {.line = unit->comments.items[i].pos.line};
        while (next < unit->functions.count && (!unit->functions.items[next]->in_main_file ||
                                                unit->functions.items[next]->end.line < comment.line))
            next++;
        const IrFunction *function = next < unit->functions.count ? unit->functions.items[next] : NULL;
        if (sizes_parse(callers->arena, unit->comments.items[i].text, &comment.values, &(Diag){0}))
            file_comment(callers,
                         function && comment.line + COMMENT_REACH_LINES >= function->pos.line
                             ? (const void *)function
                             : unit,
                         comment);
    }
    const Comments *comments = map_get(&callers->values, map_key(owner));
    return comments ? comments : &none;
}
