#include "kernels/compile/nvrtc.h"

#include "base/options.h"
#include "kernels/compile/tool.h"
#include "kernels/timing/library.h"

#include <stdlib.h>

enum { MAX_SOURCE_BYTES = 64 << 20 };

/* The last is "", which leaves the search to the loader. */
static TextList list_folders(Arena *arena, const char *nvcc) {
    const char *program = tool_locate(arena, nvcc);
    const char *const homes[] = {program ? path_directory(arena, path_directory(arena, program)) : NULL,
                                 getenv("CUDA_HOME"), "/usr/local/cuda"};
    TextList folders = {0};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        if (homes[i] && homes[i][0]) {
            VEC_PUSH(arena, &folders, path_join(arena, homes[i], "lib64"));
            VEC_PUSH(arena, &folders, path_join(arena, homes[i], "lib"));
        }
    }
    VEC_PUSH(arena, &folders, "");
    return folders;
}

static bool load(const char *path, int major, int minor, Nvrtc *nvrtc) {
    const struct {
        const char *name;
        void *function;
    } entries[] = {{"nvrtcVersion", &nvrtc->version},
                   {"nvrtcGetErrorString", &nvrtc->error_text},
                   {"nvrtcCreateProgram", &nvrtc->create},
                   {"nvrtcCompileProgram", &nvrtc->compile},
                   {"nvrtcGetProgramLogSize", &nvrtc->log_size},
                   {"nvrtcGetProgramLog", &nvrtc->log},
                   {"nvrtcGetCUBINSize", &nvrtc->cubin_size},
                   {"nvrtcGetCUBIN", &nvrtc->cubin},
                   {"nvrtcDestroyProgram", &nvrtc->destroy}};
    Diag ignored;
    void *library = library_open(path, &ignored);
    bool ok = library != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(entries); i++)
        ok = library_function(library, entries[i].name, entries[i].function, &ignored);
    ok = ok && nvrtc->version(&nvrtc->major, &nvrtc->minor) == 0 && nvrtc->major == major &&
         nvrtc->minor == minor;
    if (library && !ok)
        dlclose(library);
    return ok;
}

static bool parse_release(const char *nvcc_version, int *major, int *minor) {
    const char *release = strstr(nvcc_version, "release ");
    char *dot = NULL, *end = NULL;
    if (!release)
        return false;
    *major = (int)strtol(release + strlen("release "), &dot, 10);
    if (*dot != '.')
        return false;
    *minor = (int)strtol(dot + 1, &end, 10);
    return end > dot + 1;
}

bool nvrtc_open(const char *nvcc, const char *nvcc_version, Nvrtc *nvrtc, Diag *diag) {
    int major = 0, minor = 0;
    if (!parse_release(nvcc_version, &major, &minor))
        return DIAG_FAIL(diag, "no NVRTC can match '%s'", nvcc_version);
    Arena arena = {0};
    const TextList folders = list_folders(&arena, nvcc);
    const char *const names[] = {arena_printf(&arena, "libnvrtc.so.%d", major), "libnvrtc.so"};
    const char *builtins = arena_printf(&arena, "libnvrtc-builtins.so.%d.%d", major, minor);
    bool is_found = false;
    for (size_t i = 0; !is_found && i < folders.count; i++) {
        for (size_t n = 0; !is_found && n < COUNT_OF(names); n++)
            is_found = load(path_join(&arena, folders.items[i], names[n]), major, minor, nvrtc);
        /* NVRTC asks the loader for this by name, which works anywhere once it is loaded. */
        if (is_found)
            library_open(path_join(&arena, folders.items[i], builtins), &(Diag){0});
    }
    arena_free(&arena);
    return is_found ||
           DIAG_FAIL(diag, "libnvrtc %d.%d is not beside nvcc, in CUDA_HOME or on the loader's path", major,
                     minor);
}

static bool is_at_least(const Nvrtc *nvrtc, int major, int minor) {
    return nvrtc->major > major || (nvrtc->major == major && nvrtc->minor >= minor);
}

static void explain(const Nvrtc *nvrtc, void *program, int result, Arena *arena, Diag *diag) {
    size_t length = 0;
    char *log = ARENA_ARRAY(arena, char, program && nvrtc->log_size(program, &length) == 0 ? length + 1 : 1);
    if (length > 0)
        nvrtc->log(program, log);
    length = strlen(log);
    while (length > 0 && log[length - 1] == '\n')
        length--;
    diag_set(diag, "%s%s%.*s", nvrtc->error_text(result), length ? ": " : "", (int)length, log);
}

bool nvrtc_compile(const Nvrtc *nvrtc, const char *path, const char *arch_flag, Arena *arena, Bytes *cubin,
                   Diag *diag) {
    Bytes source;
    if (!file_read(arena, path, MAX_SOURCE_BYTES, &source, diag))
        return false;
    const char *options[5] = {arch_flag, DEVICE_DIALECT_FLAG, "-w"};
    int option_count = 3;
    /* Fewer built-in declarations to parse: no textures, and no launches from the device. */
    if (is_at_least(nvrtc, 12, 4))
        options[option_count++] = "--minimal";
    /* Its own cache starts the CUDA driver, which is slow and unusable in processes forked afterwards. */
    if (is_at_least(nvrtc, 12, 9))
        options[option_count++] = "--no-cache";

    void *program = NULL;
    size_t length = 0;
    int result = nvrtc->create(&program, source.data, path, 0, NULL, NULL);
    if (result == 0)
        result = nvrtc->compile(program, option_count, options);
    if (result == 0)
        result = nvrtc->cubin_size(program, &length);
    char *bytes = ARENA_ARRAY(arena, char, length + 1);
    if (result == 0)
        result = nvrtc->cubin(program, bytes);
    if (result != 0)
        explain(nvrtc, program, result, arena, diag);
    if (program)
        nvrtc->destroy(&program);
    *cubin = (Bytes){bytes, length};
    return result == 0;
}
