#include "kernels/sensors/sensors.h"

#include "kernels/sensors/ina3221.h"
#include "kernels/sensors/rapl.h"

#include <stdlib.h>

static const char *sysfs_root(void) {
    const char *root = getenv("GPUWORTH_SYSFS");
    return root && *root ? root : "/sys";
}

Meter sensors_open_host(Arena *arena) {
    const Meter rapl = rapl_open(arena, sysfs_root());
    return rapl.read_j ? rapl : ina3221_open_host(arena, sysfs_root());
}

Board sensors_open_board(Arena *arena, const GpuIdentity *gpu) {
    Board board = nvml_open(arena, gpu->pci_bus_id);
    if (!board.meter.read_j && gpu->is_integrated)
        board.meter = ina3221_open_board(arena, sysfs_root());
    return board;
}
