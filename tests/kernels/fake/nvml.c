/* A stand-in for libnvidia-ml.so.1: a board that draws 200 W, with a counter that ticks every 100 ms. */
#include "base/clock.h"

#include <stdio.h>
#include <stdlib.h>

int nvmlInit_v2(void) {
    return getenv("FAKE_CUDA_INTEGRATED") != NULL;
}

int nvmlSystemGetDriverVersion(char *version, unsigned length) {
    snprintf(version, length, "0.fake");
    return 0;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *pci_bus_id, void **device) {
    *device = NULL;
    return 0;
}

int nvmlDeviceGetEnforcedPowerLimit(void *device, unsigned *milliwatts) {
    *milliwatts = 300000;
    return 0;
}

int nvmlDeviceGetTotalEnergyConsumption(void *device, unsigned long long *millijoules) {
    *millijoules = (unsigned long long)(clock_now_s() * 10) * 20000;
    return 0;
}
