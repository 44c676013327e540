#include "../device.cuh"

enum { TREE_DEPTH = 7, TREE_NODES = 256 };

KERNEL void forest_scores_kernel(int samples, int features, int trees, const float *x, const int *feature,
                                 const float *value, float *score) {
    const int s = THREAD_X;
    if (s >= samples)
        return;
    float sum = 0.0f;
    for (int t = 0; t < trees; t++) {
        int node = 1;
        for (int level = 0; level < TREE_DEPTH; level++) {
            const int at = t * TREE_NODES + node;
            node = x[s * features + feature[at]] < value[at] ? 2 * node : 2 * node + 1;
        }
        sum += value[t * TREE_NODES + node];
    }
    score[s] = sum;
}
