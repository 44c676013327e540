#include "tests/features/support.h"

#include "features/front/front.h"
#include "tests/unit.h"

#include <unistd.h>

const char *support_read(Arena *arena, const char *path) {
    Bytes bytes = {"", 0};
    Diag diag;
    if (!file_read(arena, path, FRONT_MAX_FILE_BYTES, &bytes, &diag))
        fail_msg("%s", diag.text);
    return bytes.data;
}

IrUnit *support_parse(Arena *arena, const char *path) {
    static const char marker[] = "/* flags: ";
    const char *comment = strstr(support_read(arena, path), marker);
    char *rest = arena_strdup(arena, comment ? comment + strlen(marker) : "");
    FlagList words = {0}, flags = {0};
    for (const char *word = strsep(&rest, " "); word && *word == '-'; word = strsep(&rest, " "))
        VEC_PUSH(arena, &words, word);
    front_keep_flags(arena, words.items, words.count, path_directory(arena, path), &flags);
    Diag diag;
    IrUnit *unit = front_parse(arena, path, &flags, &diag);
    if (!unit || !ir_verify(unit, &diag))
        fail_msg("%s", diag.text);
    return unit;
}

IrUnit *support_parse_text(Arena *arena, const char *text) {
    const char *path = arena_printf(arena, BINARY_DIR "/tests/input-%d.c", (int)getpid());
    Diag diag;
    if (!file_write_atomic(path, text, strlen(text), &diag))
        fail_msg("%s", diag.text);
    IrUnit *unit = support_parse(arena, path);
    unlink(path);
    return unit;
}

Analysis *support_analyse_text(Arena *arena, const char *text) {
    const IrUnit *unit = support_parse_text(arena, text);
    Program *program = ARENA_NEW(arena, Program);
    program->arena = arena;
    program_add(program, unit);
    return analysis_run(program, unit, NULL);
}

const char *support_answer_name(const LoopAnswer *answer) {
    return answer->parallel == PARALLEL_UNKNOWN && answer->cause != CAUSE_ANALYSIS
               ? unknown_cause_name(answer->cause)
               : parallel_name(answer->parallel);
}
