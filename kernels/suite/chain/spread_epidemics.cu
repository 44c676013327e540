#include "../device.cuh"

KERNEL void spread_epidemics_kernel(int towns, int days, const float *contact, const float *recovery,
                                    float *ill) {
    const int i = THREAD_X;
    if (i >= towns)
        return;
    float healthy = 0.99f, infected = 0.01f;
    for (int day = 0; day < days; day++) {
        const float caught = contact[i] * healthy * infected;
        healthy += 0.02f * (1.0f - healthy - infected) - caught;
        infected += caught - recovery[i] * infected;
    }
    ill[i] = infected;
}
