#include "kernels/probe/halves.h"

#include "base/file.h"
#include "kernels/sensors/sysfs.h"
#include "kernels/timing/threads.h"

#include <math.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static const char *model_name(Arena *arena) {
    Bytes info;
    const char *line = file_read(arena, "/proc/cpuinfo", 16 << 20, &info, &(Diag){0})
                           ? strstr(info.data, "model name")
                           : NULL;
    const char *colon = line ? strstr(line, ": ") : NULL;
    if (colon)
        return arena_strndup(arena, colon + 2, strcspn(colon + 2, "\n"));
    struct utsname system;
    return uname(&system) == 0 ? arena_strdup(arena, system.machine) : "unknown";
}

static const char *cpu_file(Arena *arena, size_t cpu, const char *name) {
    return arena_printf(arena, "/sys/devices/system/cpu/cpu%zu/%s", cpu, name);
}

/* A core is named by the first of its hardware threads. */
static int count_cores(Arena *arena) {
    cpu_set_t allowed, cores;
    CPU_ZERO(&cores);
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return threads_available();
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        const double sibling = sysfs_number(cpu_file(arena, cpu, "topology/thread_siblings_list"));
        CPU_SET(isnan(sibling) ? cpu : (size_t)sibling, &cores);
    }
    return CPU_COUNT(&cores);
}

/* `field` of the data cache at `level`, from the kernel, or else as libc knows it. */
static double cache_figure(Arena *arena, int level, const char *field, int sysconf_name) {
    enum { MAX_CACHES = 8 };
    for (int index = 0; index < MAX_CACHES; index++) {
        const char *cache = cpu_file(arena, 0, arena_printf(arena, "cache/index%d", index));
        const double figure = sysfs_number(path_join(arena, cache, field));
        if (figure > 0 && sysfs_number(path_join(arena, cache, "level")) == level &&
            strcmp(sysfs_text(path_join(arena, cache, "type")).text, "Instruction") != 0)
            return figure;
    }
    return fmax((double)sysconf(sysconf_name), 0);
}

void probe_cpu_identity(Draft *draft) {
    Arena *arena = draft->arena;
    draft_text(draft, "model", model_name(arena));
    draft_number(draft, "threads", threads_available());
    draft_number(draft, "cores", count_cores(arena));
    draft_number(draft, "l1_bytes", cache_figure(arena, 1, "size", _SC_LEVEL1_DCACHE_SIZE));
    draft_number(draft, "l2_bytes", cache_figure(arena, 2, "size", _SC_LEVEL2_CACHE_SIZE));
    draft_number(draft, "l3_bytes", cache_figure(arena, 3, "size", _SC_LEVEL3_CACHE_SIZE));
    draft_number(draft, "line_bytes",
                 cache_figure(arena, 1, "coherency_line_size", _SC_LEVEL1_DCACHE_LINESIZE));
}
