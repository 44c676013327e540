#include "kernels/sensors/nvml.h"

#include "kernels/timing/library.h"

#include <math.h>

/* Our own declarations, since not every toolkit has nvml.h. Each call returns 0 for success. */
typedef struct {
    int (*init)(void);
    int (*driver_version)(char *version, unsigned length);
    int (*find_device)(const char *pci_bus_id, void **device);
    int (*power_limit)(void *device, unsigned *milliwatts);
    int (*energy)(void *device, unsigned long long *millijoules);
    void *device;
} Nvml;

static double read_j(void *context) {
    const Nvml *nvml = context;
    unsigned long long millijoules = 0;
    return nvml->energy(nvml->device, &millijoules) == 0 ? (double)millijoules * 1e-3 : NAN;
}

static bool load(Nvml *nvml) {
    Diag unused;
    void *library = library_open("libnvidia-ml.so.1", &unused);
    return library && library_function(library, "nvmlInit_v2", &nvml->init, &unused) &&
           library_function(library, "nvmlSystemGetDriverVersion", &nvml->driver_version, &unused) &&
           library_function(library, "nvmlDeviceGetHandleByPciBusId_v2", &nvml->find_device, &unused) &&
           library_function(library, "nvmlDeviceGetEnforcedPowerLimit", &nvml->power_limit, &unused) &&
           library_function(library, "nvmlDeviceGetTotalEnergyConsumption", &nvml->energy, &unused);
}

Board nvml_open(Arena *arena, const char *pci_bus_id) {
    Board board = {.power_limit_w = NAN, .driver = "unknown"};
    Nvml *nvml = ARENA_NEW(arena, Nvml);
    if (!load(nvml) || nvml->init() != 0 || nvml->find_device(pci_bus_id, &nvml->device) != 0)
        return board;
    nvml->driver_version(board.driver, sizeof board.driver);
    unsigned limit_mw = 0;
    if (nvml->power_limit(nvml->device, &limit_mw) == 0)
        board.power_limit_w = limit_mw * 1e-3;
    if (!isnan(read_j(nvml)))
        board.meter = (Meter){read_j, nvml, "nvml"};
    return board;
}
