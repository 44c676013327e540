#include "model/machine/machine.h"

#include "base/file.h"
#include "model/machine/profile.h"
#include "model/store/embedded.h"

#include <string.h>

/* Each needs a probe with both halves in datasets/profiles/. */
static const char *const builtin_names[] = {MACHINE_DEFAULT, "h200"};

static bool is_builtin(const char *name) {
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++)
        if (strcmp(builtin_names[i], name) == 0)
            return true;
    return false;
}

static Profile *builtin_profile(const char *name, Arena *arena, Diag *diag) {
    VEC(const Profile *) probes = {0};
    for (const EmbeddedFile *file = embedded_profiles; file->name; file++) {
        const Profile *probe = profile_parse(file->name, file->start, arena, diag);
        if (!probe)
            return NULL;
        if (strcmp(probe->machine, name) == 0 && probe->has_cpu && probe->has_gpu)
            VEC_PUSH(arena, &probes, probe);
    }
    return profile_median(probes.items, probes.count, arena);
}

/* Takes what `profile` lacks from the default machine, and says so in `note`. */
static bool complete(Profile *profile, const char *path, Arena *arena, const char **note, Diag *diag) {
    if (profile->has_cpu && profile->gpu.power.idle_w > 0)
        return true;
    const Profile *usual = builtin_profile(MACHINE_DEFAULT, arena, diag);
    if (!usual)
        return false;
    const char *missing = NULL;
    if (!profile->has_gpu) {
        profile->gpu = usual->gpu;
        missing = "GPU half";
    } else if (profile->gpu.power.idle_w == 0) {
        profile->gpu.power = usual->gpu.power;
        profile->gpu.watts_assumed = true;
        missing = "GPU watts";
    }
    if (!profile->has_cpu) {
        profile->cpu = usual->cpu;
        missing = missing ? "CPU half or GPU watts" : "CPU half";
    }
    *note = arena_printf(arena, "%s has no %s: using the built-in " MACHINE_DEFAULT "'s", path, missing);
    return true;
}

/* One step along a curve crosses at most one cache level, so a far larger jump is a stall, not a property. */
static bool looks_disturbed(const MemoryCurves *memory) {
    static const double largest_jump = 50;
    const Curve *const curves[] = {&memory->read_gb_per_s, &memory->triad_gb_per_s, &memory->stride_ns,
                                   &memory->gather_ns};
    for (size_t i = 0; i < COUNT_OF(curves); i++)
        for (size_t k = 1; k < curves[i]->count; k++)
            if (curves[i]->values[k] > largest_jump * curves[i]->values[k - 1] ||
                curves[i]->values[k - 1] > largest_jump * curves[i]->values[k])
                return true;
    return false;
}

bool machine_open(const char *name, Arena *arena, Machine *machine, Diag *diag) {
    name = name ? name : MACHINE_DEFAULT;
    if (!is_builtin(name) && !strpbrk(name, "./") && !file_is_regular(name))
        return DIAG_FAIL(diag,
                         "unknown machine '%s'; use " MACHINE_DEFAULT
                         ", h200 or the path of a profile from 'gpuworth probe'",
                         name);
    Profile *profile =
        is_builtin(name) ? builtin_profile(name, arena, diag) : profile_read(name, arena, diag);
    const char *note = NULL;
    if (!profile || !complete(profile, name, arena, &note, diag))
        return false;
    if (looks_disturbed(&profile->cpu.one) || looks_disturbed(&profile->cpu.all))
        return DIAG_FAIL(diag,
                         "%s: a memory curve jumps more than 50 times in one step, so the machine was busy "
                         "while it was probed; probe it again when it is idle",
                         name);
    *machine = (Machine){.name = profile->machine,
                         .cpu_name = profile->cpu.model,
                         .gpu_name = profile->gpu.model,
                         .cpu_threads = (int)profile->cpu.threads,
                         .gpu_memory_bytes = profile->gpu.memory_bytes,
                         .shares_host_memory = profile->gpu.shares_host_memory,
                         .note = note,
                         .profile = profile};
    return true;
}
