#include "../host.h"

void sample_covariance(int samples, int dims, const double *x, double *mean, double *cov);

static void run_kernel(SuiteRun *run) {
    const int samples = run->size[0], dims = run->size[1];
    INPUT(x, F64, samples * dims, UNIFORM(0, 1));
    OUTPUT(mean, F64, dims);
    INOUT(cov, F64, dims * dims, ZERO);
    if (run->mode == SUITE_CPU)
        sample_covariance(samples, dims, x, mean, cov);
    if (run->mode == SUITE_GPU) {
        LAUNCH(sample_covariance_means, grid1(dims), samples, dims, x, mean);
        LAUNCH(sample_covariance_products, grid2(dims, dims), samples, dims, x, mean, cov);
    }
}

const SuiteKernel suite_kernel = {
    .name = "sample_covariance",
    .family = "matmul",
    .params = {"samples", "dims"},
    .sizes = {{30, 12}, {200, 30}, {500, 100}, {3000, 128}, {700, 600}},
    .tolerance = 1e-11,
    .run = run_kernel,
};
