#include "kernels/timing/threads.h"

#include "kernels/timing/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int threads_available(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : (int)sysconf(_SC_NPROCESSORS_ONLN);
}

Threads threads_open(void) {
    Threads threads = {.count = threads_available()};
    sched_getaffinity(0, sizeof threads.allowed, &threads.allowed);
    threads.first = threads.allowed;

    static const char *const overrides[] = {"OMP_WAIT_POLICY", "OMP_THREAD_LIMIT", "OMP_SCHEDULE",
                                            "OMP_DYNAMIC",     "GOMP_SPINCOUNT",   "GOMP_CPU_AFFINITY"};
    for (size_t i = 0; i < sizeof overrides / sizeof *overrides; i++)
        unsetenv(overrides[i]);
    char count[16];
    snprintf(count, sizeof count, "%d", threads.count);
    setenv("OMP_NUM_THREADS", count, true);
    setenv("OMP_PROC_BIND", "close", true);
    setenv("OMP_PLACES", "threads", true);
    return threads;
}

void *threads_load(Threads *threads, const char *path, Diag *diag) {
    void *library = library_open(path, diag);
    /* The runtime binds the calling thread when it is first loaded. */
    if (library && !threads->pause &&
        library_function(library, "omp_pause_resource_all", &threads->pause, &(Diag){0})) {
        sched_getaffinity(0, sizeof threads->first, &threads->first);
        sched_setaffinity(0, sizeof threads->allowed, &threads->allowed);
    }
    return library;
}

void threads_begin(const Threads *threads) {
    sched_setaffinity(0, sizeof threads->first, &threads->first);
}

void threads_end(const Threads *threads) {
    enum { OMP_PAUSE_SOFT = 1 };
    if (threads->pause)
        threads->pause(OMP_PAUSE_SOFT);
    sched_setaffinity(0, sizeof threads->allowed, &threads->allowed);
}
