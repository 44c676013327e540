#include "kernels/compile/tool.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/process.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ASK_TIMEOUT_S = 30 };

const char *tool_locate(Arena *arena, const char *program) {
    const char *search = getenv("PATH");
    if (strchr(program, '/') || !search)
        return path_real(arena, program);
    for (char *rest = arena_strdup(arena, search); rest;) {
        const char *path = path_join(arena, strsep(&rest, ":"), program);
        if (file_is_regular(path) && access(path, X_OK) == 0)
            return path_real(arena, path);
    }
    return NULL;
}

static Tool identify(Arena *arena, const char *program, const char *version) {
    static const char *const variables[] = {"CPATH",        "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH",
                                            "LIBRARY_PATH", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",
                                            "NVCC_CCBIN"};
    /* Links stay as they are, since a wrapper may go by the name that it is called with. */
    const char *here = strchr(program, '/') ? path_real(arena, ".") : NULL;
    Tool tool = {here ? path_join(arena, here, program) : program, hash_text(HASH_SEED, version)};
    const char *file = tool_locate(arena, program);
    struct stat status;
    if (file && stat(file, &status) == 0)
        tool.key = hash_word(hash_word(tool.key, (uint64_t)status.st_size), (uint64_t)status.st_mtime);
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        tool.key = hash_text(tool.key, value ? value : "");
    }
    return tool;
}

Tool tool_for_cc(Arena *arena, const char *program, const char *version) {
    Tool tool = identify(arena, program, version);
    /* It prints the commands that it would run, with the CPU's model, features and cache sizes spelt out. */
    const char *const argv[] = {program, "-march=native", "-###", "-E", "-x", "c", "/dev/null", NULL};
    Process ask = {.argv = argv, .timeout_s = ASK_TIMEOUT_S};
    tool.key = process_run(arena, &ask, &(Diag){0}) && *ask.err ? hash_text(tool.key, ask.err) : 0;
    return tool;
}

Tool tool_for_nvcc(Arena *arena, const char *program, const char *version, Tool cc) {
    Tool tool = identify(arena, program, version);
    tool.key = hash_word(tool.key, cc.key);
    return tool;
}
