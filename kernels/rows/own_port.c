#include "kernels/rows/own_port.h"

#include "base/file.h"
#include "kernels/runtime/own_calls.h"

#include <elf.h>
#include <fnmatch.h>
#include <string.h>

enum { MAX_OBJECT_BYTES = 1 << 30 };

static const char *const gpu_functions[] = {"cu[A-Z]*", "cuda[A-Z]*", "__cuda*",   "cublas*", "cufft*",
                                            "curand*",  "cusparse*",  "cusolver*", "cudnn*",  "cutensor*",
                                            "nccl*",    "npp*",       "nvrtc*"};

/* Besides the recorded ones: those that put no work on the GPU. */
static const char *const harmless[] = {OWN_WRAPPED_CALLS,
                                       "cudaGetLastError",
                                       "cudaPeekAtLastError",
                                       "cudaGetError*",
                                       "cuda[GS]etDevice*",
                                       "cudaDeviceGet*",
                                       "cudaFunc[GS]et*",
                                       "cudaOccupancy*",
                                       "cudaEvent*",
                                       "cudaMemGetInfo",
                                       "__cudaRegisterFatBinary*",
                                       "__cudaRegisterFunction",
                                       "__cudaRegisterVar",
                                       "__cudaUnregisterFatBinary",
                                       "__cudaInitModule",
                                       "__cuda*CallConfiguration"};

static bool matches_any(const char *name, const char *const *patterns, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    return false;
}

/* Copies out item `index` of the table at `offset`, if the file holds it. */
static bool read_item(Bytes file, size_t offset, size_t index, void *item, size_t bytes) {
    if (offset > file.length || index >= (file.length - offset) / bytes)
        return false;
    memcpy(item, file.data + offset + index * bytes, bytes);
    return true;
}

static bool check_symbols(Bytes file, const Elf64_Shdr *symbols, const Elf64_Shdr *names, Diag *diag) {
    Elf64_Sym symbol;
    for (size_t i = 0; i < symbols->sh_size / sizeof symbol &&
                       read_item(file, symbols->sh_offset, i, &symbol, sizeof symbol);
         i++) {
        if (symbol.st_shndx != SHN_UNDEF || !read_item(file, names->sh_offset, symbol.st_name, &(char){0}, 1))
            continue;
        const char *name = file.data + names->sh_offset + symbol.st_name;
        if (matches_any(name, gpu_functions, COUNT_OF(gpu_functions)) &&
            !matches_any(name, harmless, COUNT_OF(harmless)))
            return DIAG_FAIL(diag, "it uses %s, which can't be replayed", name);
    }
    return true;
}

static bool check_object(Bytes file, Diag *diag) {
    Elf64_Ehdr header;
    Elf64_Shdr section, names;
    const bool is_elf =
        read_item(file, 0, 0, &header, sizeof header) && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
    for (size_t i = 0;
         is_elf && i < header.e_shnum && read_item(file, header.e_shoff, i, &section, sizeof section); i++)
        if (section.sh_type == SHT_SYMTAB &&
            read_item(file, header.e_shoff, section.sh_link, &names, sizeof names))
            return check_symbols(file, &section, &names, diag);
    return DIAG_FAIL(diag, "its object file doesn't list the functions that it uses");
}

bool own_port_is_recordable(const char *object, Diag *diag) {
    Arena arena = {0};
    Bytes file;
    const bool ok = file_read(&arena, object, MAX_OBJECT_BYTES, &file, diag) && check_object(file, diag);
    arena_free(&arena);
    return ok;
}
