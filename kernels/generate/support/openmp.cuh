//@ atomic_update(

template <typename T, typename Value, typename Combine>
static void atomic_update(T *target, Value value, Combine combine) {
    T seen, wanted;
    __atomic_load(target, &seen, __ATOMIC_RELAXED);
    do
        wanted = combine(seen, (T)value);
    while (wanted != seen &&
           !__atomic_compare_exchange(target, &seen, &wanted, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
}
//@ atomic_add(

template <typename T, typename Value> static void atomic_add(T *target, Value value) {
#pragma omp atomic
    *target += (T)value;
}
//@ Workspace

struct Workspace {
    char *const bytes;

    explicit Workspace(long long size) : bytes((char *)malloc(size > 0 ? size : 1)) {
        if (!bytes)
            abort();
    }
    ~Workspace() {
        free(bytes);
    }
};
