/* The machine that advice is for: a built-in one, or a profile written by `gpuworth probe`. */
#ifndef MODEL_MACHINE_MACHINE_H
#define MODEL_MACHINE_MACHINE_H

#include "base/arena.h"
#include "base/diag.h"

#define MACHINE_DEFAULT "h100"

typedef struct Profile Profile; /* model/machine/profile.h */

typedef struct {
    const char *name;
    const char *cpu_name, *gpu_name;
    int cpu_threads;
    double gpu_memory_bytes;
    bool shares_host_memory; /* so a port copies nothing */
    const char
        *note; /* what the user should be told, such as that the GPU half is the default one; or NULL */
    const Profile *profile;
} Machine;

/* `name` is a built-in machine, the path of a profile, or NULL for the default. The result lives in `arena`.
 */
bool machine_open(const char *name, Arena *arena, Machine *machine, Diag *diag);

#endif
