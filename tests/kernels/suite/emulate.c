#include "tests/kernels/suite/emulate.h"

#include "tests/unit.h"

enum { BLOCK_THREADS = 256, MAX_BLOCKS_YZ = 65535 };

Emulator emulator;

static int extent(int axis) {
    return (int)(emulator.grid.blocks[axis] * emulator.grid.threads[axis]);
}

static unsigned long thread_count(void) {
    return (unsigned long)extent(0) * (unsigned long)extent(1) * (unsigned long)extent(2);
}

void emulator_start(SuiteGrid grid) {
    assert_int_equal(grid.threads[0] * grid.threads[1] * grid.threads[2], BLOCK_THREADS);
    assert_true(grid.blocks[1] <= MAX_BLOCKS_YZ && grid.blocks[2] <= MAX_BLOCKS_YZ);
    emulator = (Emulator){.grid = grid};
    emulator.z = extent(2);
    emulator.left = thread_count();
}

bool emulator_next(void) {
    if (emulator.left == 0) {
        assert_true(emulator.joined == 0 || emulator.joined == thread_count());
        return false;
    }
    emulator.left--;
    if (emulator.x-- == 0) {
        emulator.x = extent(0) - 1;
        if (emulator.y-- == 0) {
            emulator.y = extent(1) - 1;
            emulator.z--;
        }
    }
    return true;
}

static void clear_memory(void *context, void *device, size_t bytes) {
    (void)context;
    memset(device, 0, bytes);
}

static void read_memory(void *context, void *host, const void *device, size_t bytes) {
    (void)context;
    memcpy(host, device, bytes);
}

SuiteGpu emulator_gpu(void) {
    return (SuiteGpu){.clear = clear_memory, .read = read_memory};
}
