/* CUDA's device side for a C++17 compiler. Threads take turns, and only at barriers and shuffles, so plain
   updates are atomic and a block's shared memory is a static variable. */
#ifndef TESTS_KERNELS_FAKE_CUDA_DEVICE_CUH
#define TESTS_KERNELS_FAKE_CUDA_DEVICE_CUH

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utility>

extern "C" {
#include "emulated.h"
}

#define __device__
#define __host__
#define __constant__
#define __shared__ static
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __grid_constant__

static const EmulatedSides &threadIdx = emulated_place.thread, &blockIdx = emulated_place.block;
static const EmulatedSides &blockDim = emulated_place.threads, &gridDim = emulated_place.blocks;
static const int warpSize = 32;

static inline void __syncthreads() {
    emulated_barrier();
}

static inline void __threadfence() {}

static inline void __trap() {
    __builtin_trap();
}

template <typename To, typename From> static inline To emulated_bits(From from) {
    To to = 0;
    memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
    return to;
}

static inline unsigned emulated_lane() {
    return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % warpSize;
}

/* As in CUDA, narrow integers come back as int. */
template <typename T> static inline auto __shfl_sync(unsigned mask, T value, unsigned lane) {
    static_assert(sizeof value <= sizeof(unsigned long long), "only scalars can be shuffled");
    return emulated_bits<decltype(+value)>(
        emulated_shuffle(mask, emulated_bits<unsigned long long>(+value), lane % warpSize));
}

template <typename T> static inline auto __shfl_down_sync(unsigned mask, T value, unsigned delta) {
    const unsigned lane = emulated_lane();
    return __shfl_sync(mask, value, lane + delta < warpSize ? lane + delta : lane);
}

template <typename T> static inline auto __shfl_xor_sync(unsigned mask, T value, unsigned flipped) {
    return __shfl_sync(mask, value, emulated_lane() ^ flipped);
}

static inline void __syncwarp(unsigned mask = ~0u) {
    emulated_shuffle(mask, 0, emulated_lane());
}

/* Only for the types that CUDA has them for. */
#define EMULATED_ATOMIC(name, T, updated)                                                                    \
    static inline T name(T *address, T value) {                                                              \
        const T old = *address;                                                                              \
        *address = (updated);                                                                                \
        return old;                                                                                          \
    }
#define EMULATED_INTEGER_ATOMICS(T)                                                                          \
    EMULATED_ATOMIC(atomicAdd, T, old + value)                                                               \
    EMULATED_ATOMIC(atomicExch, T, value)                                                                    \
    EMULATED_ATOMIC(atomicAnd, T, old &value)                                                                \
    EMULATED_ATOMIC(atomicOr, T, old | value)                                                                \
    EMULATED_ATOMIC(atomicXor, T, old ^ value)
#define EMULATED_EXTREMES(T)                                                                                 \
    EMULATED_ATOMIC(atomicMin, T, value < old ? value : old)                                                 \
    EMULATED_ATOMIC(atomicMax, T, value > old ? value : old)
#define EMULATED_SWAP(T)                                                                                     \
    static inline T atomicCAS(T *address, T expected, T value) {                                             \
        const T old = *address;                                                                              \
        *address = old == expected ? value : old;                                                            \
        return old;                                                                                          \
    }

EMULATED_INTEGER_ATOMICS(int)
EMULATED_INTEGER_ATOMICS(unsigned)
EMULATED_INTEGER_ATOMICS(unsigned long long)
EMULATED_ATOMIC(atomicAnd, long long, old &value)
EMULATED_ATOMIC(atomicOr, long long, old | value)
EMULATED_ATOMIC(atomicXor, long long, old ^ value)
EMULATED_ATOMIC(atomicSub, int, old - value)
EMULATED_ATOMIC(atomicSub, unsigned, old - value)
EMULATED_ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1)
EMULATED_ATOMIC(atomicAdd, float, old + value)
EMULATED_ATOMIC(atomicAdd, double, old + value)
EMULATED_ATOMIC(atomicExch, float, value)
EMULATED_EXTREMES(int)
EMULATED_EXTREMES(unsigned)
EMULATED_EXTREMES(long long)
EMULATED_EXTREMES(unsigned long long)
EMULATED_SWAP(unsigned short)
EMULATED_SWAP(int)
EMULATED_SWAP(unsigned)
EMULATED_SWAP(unsigned long long)

#define __float_as_int(x) emulated_bits<int, float>(x)
#define __float_as_uint(x) emulated_bits<unsigned, float>(x)
#define __int_as_float(x) emulated_bits<float, int>(x)
#define __uint_as_float(x) emulated_bits<float, unsigned>(x)
#define __double_as_longlong(x) emulated_bits<long long, double>(x)
#define __longlong_as_double(x) emulated_bits<double, long long>(x)
#define __popc(x) __builtin_popcount(x)
#define __popcll(x) __builtin_popcountll(x)
#define __ffs(x) __builtin_ffs(x)
#define __ffsll(x) __builtin_ffsll(x)
#define __ldg(address) (*(address))

static inline int __clz(int x) {
    return x ? __builtin_clz(x) : 32;
}

static inline int __clzll(long long x) {
    return x ? __builtin_clzll(x) : 64;
}

static inline float rsqrtf(float x) {
    return 1 / sqrtf(x);
}

template <typename A, typename B> static inline auto min(A a, B b) -> decltype(a + b) {
    return b < a ? b : a;
}

template <typename A, typename B> static inline auto max(A a, B b) -> decltype(a + b) {
    return b > a ? b : a;
}

template <typename... Params, size_t... Places>
static inline void emulated_unpack(void (*kernel)(Params...), void **args, std::index_sequence<Places...>) {
    kernel(*(Params *)args[Places]...);
}

template <typename... Params>
static EmulatedKernel *emulated_describe(void (*kernel)(Params...), const char *name) {
    static const size_t bytes[] = {sizeof(Params)..., 0};
    static const bool is_pointer[] = {std::is_pointer<Params>::value..., false};
    static EmulatedKernel known[256];
    EmulatedKernel *found = known;
    while (found->function && found->function != (void (*)())kernel)
        found++;
    const auto call = [](void (*function)(), void **args) {
        emulated_unpack((void (*)(Params...))function, args, std::index_sequence_for<Params...>());
    };
    *found = {name, (void (*)())kernel, call, sizeof...(Params), bytes, is_pointer};
    return found;
}

#endif
