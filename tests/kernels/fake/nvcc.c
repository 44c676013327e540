/* A stand-in for nvcc, which builds CUDA for the fake driver with the C++ compiler:
       -cubin SOURCE -o OUTPUT    kernels, as a shared object; the probe's benchmarks become an empty module
       -c SOURCE -o OUTPUT        a whole .cu file
       -shared OBJECTS -o OUTPUT  a library */
#include "base/file.h"
#include "base/options.h"
#include "base/process.h"
#include "base/strbuf.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static Arena arena;

typedef struct {
    const char *mode, *output;
    TextList inputs, defines, linker_flags;
} Request;

static Request parse(int argc, char **argv) {
    Request request = {0};
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i], *next = i + 1 < argc ? argv[i + 1] : "";
        if (strcmp(word, "-cubin") == 0 || strcmp(word, "-c") == 0 || strcmp(word, "-shared") == 0) {
            request.mode = word;
        } else if (strcmp(word, "-o") == 0) {
            request.output = argv[++i];
        } else if (strcmp(word, "-Xlinker") == 0) {
            VEC_PUSH(&arena, &request.linker_flags, arena_printf(&arena, "-Wl,%s", next));
            i++;
        } else if (text_starts_with(word, "-I") || text_starts_with(word, "-D")) {
            VEC_PUSH(&arena, &request.defines,
                     word[2] ? word : arena_printf(&arena, "%s%s", word, argv[++i]));
        } else if (word[0] != '-') {
            VEC_PUSH(&arena, &request.inputs, word);
        } else if (strcmp(word, "-Xcompiler") == 0 || strcmp(word, "-MT") == 0 || strcmp(word, "-MF") == 0) {
            i++;
        }
    }
    return request;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Its standard output, or NULL if it fails. */
static const char *run_compiler(const TextList *first, const char *const *rest) {
    TextList argv = {0};
    VEC_PUSH(&arena, &argv, "c++");
    for (size_t i = 0; i < first->count; i++)
        VEC_PUSH(&arena, &argv, first->items[i]);
    do
        VEC_PUSH(&arena, &argv, *rest);
    while (*rest++);
    Process compiler = {.argv = argv.items, .timeout_s = 300};
    Diag diag;
    if (process_run(&arena, &compiler, &diag))
        return compiler.out;
    fprintf(stderr, "%s\n", *compiler.err ? compiler.err : diag.text);
    return NULL;
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* The length of the name, literal or other character at `text`. */
static size_t token_length(const char *text) {
    size_t length = 1;
    while (is_in_name(*text) &&
           (is_in_name(text[length]) || (isdigit((unsigned char)*text) && text[length] == '\'')))
        length++;
    if (*text != '"' && *text != '\'')
        return length;
    while (text[length] && text[length] != *text)
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] != '\0');
}

/* Takes the kernel's name, with any template arguments, off the end of the text. */
static const char *take_callee(StrBuf *text) {
    size_t start = text->length;
    while (start > 0 && isspace((unsigned char)text->data[start - 1]))
        start--;
    const size_t end = start;
    for (int depth = 0;
         start > 0 && (depth > 0 || is_in_name(text->data[start - 1]) || text->data[start - 1] == '>');) {
        start--;
        depth += (text->data[start] == '>') - (text->data[start] == '<');
    }
    text->length = start;
    return arena_strndup(&arena, text->data + start, end - start);
}

/* Rewrites launches, and in a module follows each kernel with the function that describes it. */
static const char *translate(const char *source, bool is_module) {
    StrBuf text = {0};
    const char *name = NULL;
    bool is_in_kernel = false, has_parameters = false, is_in_launch = false;
    int depth = 0;
    for (size_t length = 0; *source; source += length) {
        length = token_length(source);
        if (length == strlen("__global__") && text_starts_with(source, "__global__")) {
            is_in_kernel = is_module;
            has_parameters = false;
        } else if (text_starts_with(source, is_in_launch ? ">>>" : "<<<")) {
            const char *callee = is_in_launch ? NULL : take_callee(&text);
            strbuf_puts(&text,
                        callee ? arena_printf(&arena, "EmulatedLaunch(\"%s\", %s, ", callee, callee) : ")");
            is_in_launch = !is_in_launch;
            length = strlen("<<<");
        } else {
            strbuf_append(&text, source, length);
        }
        if (!is_in_kernel)
            continue;
        has_parameters |= *source == '(';
        name = !has_parameters && is_in_name(*source) ? arena_strndup(&arena, source, length) : name;
        depth += (*source == '{') - (*source == '}');
        is_in_kernel = depth > 0 || (*source != ';' && *source != '}');
        if (!is_in_kernel && *source == '}')
            strbuf_printf(
                &text,
                " extern \"C\" EmulatedKernel *%s_emulated() { return emulated_describe(%s, \"%s\"); }", name,
                name, name);
    }
    return strbuf_finish(&text, &arena);
}

/* Like nvcc, it contracts multiplications and additions where the processor can. */
static bool compile(const Request *request, bool is_module) {
    const char *source =
        run_compiler(&request->defines, WORDS("-E", "-std=c++17", "-D__CUDACC__", "-I", FAKE_INCLUDE_DIR,
                                              "-include", is_module ? "cuda_device.cuh" : "cuda_runtime.h",
                                              "-x", "c++", request->inputs.items[0]));
    if (!source)
        return false;
    const char *text = translate(source, is_module), *path = arena_printf(&arena, "%s.ii", request->output);
    const bool ok =
        file_write_atomic(path, text, strlen(text), &(Diag){0}) &&
        run_compiler(&(TextList){0},
                     WORDS("-std=c++17", "-O2", "-march=native", "-g1", "-w", "-fPIC", "-fwrapv",
                           "-fno-strict-aliasing", "-fno-exceptions", "-fno-gnu-unique", path, "-o",
                           request->output, is_module ? "-shared" : "-c", is_module ? FAKE_DRIVER : NULL));
    unlink(path);
    return ok;
}

static bool build(Request request) {
    if (!request.mode || !request.output || request.inputs.count == 0)
        return puts("Cuda compilation tools, release 0.fake") >= 0;
    if (strstr(request.inputs.items[0], "kernels/bench/"))
        return file_write_atomic(request.output, "", 0, &(Diag){0});
    if (strcmp(request.mode, "-shared") != 0)
        return compile(&request, strcmp(request.mode, "-cubin") == 0);
    for (size_t i = 0; i < request.linker_flags.count; i++)
        VEC_PUSH(&arena, &request.inputs, request.linker_flags.items[i]);
    return run_compiler(&request.inputs, WORDS("-shared", FAKE_DRIVER, "-o", request.output));
}

int main(int argc, char **argv) {
    const bool ok = build(parse(argc, argv));
    arena_free(&arena);
    return !ok;
}
