#include "../device.cuh"

KERNEL void tensor_contract_kernel(int batch, int n, int m, const double *in, const double *basis,
                                   double *out) {
    const int j = THREAD_X, i = THREAD_Y, b = THREAD_Z;
    if (j >= m || i >= n || b >= batch)
        return;
    double sum = 0.0;
    for (int k = 0; k < m; k++)
        sum += in[(b * n + i) * m + k] * basis[k * m + j];
    out[(b * n + i) * m + j] = sum;
}
