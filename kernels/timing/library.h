/* Shared objects loaded at run time. They stay loaded until the process ends. */
#ifndef KERNELS_TIMING_LIBRARY_H
#define KERNELS_TIMING_LIBRARY_H

#include "base/diag.h"

#include <dlfcn.h>
#include <string.h>

/* NULL if it can't be loaded. Users' code may refer to functions that it never calls, and that don't exist.
 */
static inline void *library_open(const char *path, Diag *diag) {
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        diag_set(diag, "%s", dlerror());
    return library;
}

/* NULL if there is no such symbol. */
static inline void *library_symbol(void *library, const char *name, Diag *diag) {
    void *address = dlsym(library, name);
    if (!address)
        diag_set(diag, "%s", dlerror());
    return address;
}

/* `function` is the address of a function pointer, which ISO C can't assign from dlsym. */
static inline bool library_function(void *library, const char *name, void *function, Diag *diag) {
    const void *address = library_symbol(library, name, diag);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

#endif
