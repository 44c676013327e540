//@ thread_x(

static __device__ inline long long thread_x() {
    return (long long)blockIdx.x * blockDim.x + threadIdx.x;
}
//@ thread_y(

static __device__ inline long long thread_y(Corner corner) {
    return corner.y + (blockIdx.y * blockDim.y + threadIdx.y);
}
//@ thread_z(

static __device__ inline long long thread_z(Corner corner) {
    return corner.z + (blockIdx.z * blockDim.z + threadIdx.z);
}
//@ thread_in_block(

static __device__ inline unsigned thread_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
//@ thread_in_launch(

static __device__ inline long long thread_in_launch() {
    const long long block = ((long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return block * (blockDim.x * blockDim.y * blockDim.z) + thread_in_block();
}
//@ atomic_update(

/* *target = combine(*target, value) as one step, on the aligned word that holds it. */
template <typename Word, typename T, typename Combine>
static __device__ void update_word(T *target, T value, Combine combine) {
    const size_t offset = (size_t)target % sizeof(Word);
    Word *const word = (Word *)((char *)target - offset);
    for (Word seen = *(volatile Word *)word, before = ~seen; seen != before;) {
        Word after = before = seen;
        T updated;
        memcpy(&updated, (char *)&before + offset, sizeof(T));
        updated = combine(updated, value);
        memcpy((char *)&after + offset, &updated, sizeof(T));
        seen = after == before ? before : atomicCAS(word, before, after);
    }
}

template <typename T, typename Value, typename Combine>
static __device__ void atomic_update(T *target, Value value, Combine combine) {
    if constexpr (sizeof(T) == 8)
        update_word<unsigned long long>(target, (T)value, combine);
    else
        update_word<unsigned>(target, (T)value, combine);
}
//@ atomic_add(

template <typename T, typename Value> static __device__ void atomic_add(T *target, Value value) {
    if constexpr (sizeof(T) == 8 && (T)0.5 == 0)
        atomicAdd((unsigned long long *)target, (unsigned long long)value);
    else
        atomicAdd(target, (T)value);
}
//@ block_reduce(

/* Combines a value from each of the block's 256 threads, which must all call it. Thread 0 gets the result. */
template <typename T, typename Combine> static __device__ T block_reduce(T value, Combine combine) {
    __shared__ T of_warp[8];
    const unsigned thread = thread_in_block();
    for (int offset = 16; offset > 0; offset /= 2)
        value = combine(value, (T)__shfl_down_sync(0xffffffffu, +value, offset));
    __syncthreads(); /* an earlier reduction may still be reading of_warp */
    if (thread % 32 == 0)
        of_warp[thread / 32] = value;
    __syncthreads();
    for (int warp = 1; warp < 8 && thread == 0; warp++)
        value = combine(value, of_warp[warp]);
    return value;
}
//@ grid_add(

template <typename T> static __device__ void grid_add(T *total, T value) {
    value = block_reduce(value, Sum());
    if (thread_in_block() == 0)
        atomic_add(total, value);
}
//@ grid_reduce(

template <typename T, typename Combine>
static __device__ void grid_reduce(T *total, T value, Combine combine) {
    value = block_reduce(value, combine);
    if (thread_in_block() == 0)
        atomic_update(total, value, combine);
}
//@ grid_wins(

template <typename T> static __device__ T from_thread_0(T value) {
    __shared__ T shared;
    __syncthreads();
    if (thread_in_block() == 0)
        shared = value;
    __syncthreads();
    return shared;
}

/* Whether this thread has the best value so far, or an equal one from an earlier iteration. It has then
   stored the value, and must store what goes with it and call release(). All threads of a block must call
   this. */
template <typename T, typename Best>
static __device__ bool grid_wins(T *extreme, Winner *winner, T value, bool competes, long long iteration,
                                 Best best) {
    const long long never = ~0ULL >> 1;
    competes &= value == from_thread_0(block_reduce(value, best));
    competes &= iteration == from_thread_0(block_reduce(competes ? iteration : never, Least()));
    for (bool is_locked = false; competes;) {
        const T known = *(volatile T *)extreme;
        __threadfence();
        const long long known_at = *(volatile long long *)&winner->iteration;
        competes = known == value ? iteration < known_at : best(known, value) == value;
        if (is_locked && competes) {
            *(volatile long long *)&winner->iteration = iteration;
            __threadfence();
            *(volatile T *)extreme = value;
            return true;
        }
        if (is_locked)
            atomicExch(&winner->lock, 0);
        is_locked = competes && atomicCAS(&winner->lock, 0, 1) == 0;
        __threadfence();
    }
    return false;
}

static __device__ inline void release(Winner *winner) {
    __threadfence();
    atomicExch(&winner->lock, 0);
}
//@ trailing_zeros(

static __device__ inline int trailing_zeros(unsigned long long bits) {
    return __ffsll(bits) - 1;
}
