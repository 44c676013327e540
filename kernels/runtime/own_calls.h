/* The CUDA runtime's functions that gpuworth_own.cu intercepts in a user's own port. Link it with
   --wrap=NAME for each. */
#ifndef KERNELS_RUNTIME_OWN_CALLS_H
#define KERNELS_RUNTIME_OWN_CALLS_H

#define OWN_WRAPPED_CALLS                                                                                    \
    "cudaMalloc", "cudaFree", "cudaMemcpy", "cudaMemcpyAsync", "cudaMemset", "cudaMemsetAsync",              \
        "cudaDeviceSynchronize", "cudaStreamSynchronize", "cudaLaunchKernel", "__cudaLaunchKernel",          \
        "__cudaGetKernel"

#endif
