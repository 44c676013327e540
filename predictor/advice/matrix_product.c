/* Recognises matrix products by their shape, in any loop order, and prices them as library calls. */
#include "predictor/advice/changes.h"

#include "features/table/totals.h"
#include "model/machine/profile.h"

#include <math.h>

/* The share of the GPU's measured multiply-add rate that cuBLAS is taken to reach. */
static const double cublas_efficiency = 0.7;
enum { SMALLEST_SIDE = 16 };

/* One multiply-add of two operands, each of which stands still in a different one of three loops. */
static bool is_matrix_product(const Workload *work, int index, NumType type) {
    const WorkLoop *loop = &work->loops[index];
    if (loop->depth < 3 || !loop_is_innermost(work, index) || loop->ops.count[type][WORK_FMA] != 1 ||
        loop->data_branches > 0 || !loop->is_independent)
        return false;
    for (int op = 0; op < WORK_OP_COUNT; op++)
        if (op != WORK_FMA && loop->ops.count[type][op] > (op == WORK_MUL))
            return false;
    for (int outer = index, level = 0; level < 3; level++, outer = work->loops[outer].parent)
        if (work->loops[outer].trips < SMALLEST_SIDE || work->loops[outer].role == ROLE_HOST)
            return false;
    unsigned still_in = 0;
    for (size_t i = 0; i < work->access_count; i++) {
        const WorkAccess *access = &work->accesses[i];
        unsigned still = 0;
        if (!workload_loop_within(work, index, access->loop) ||
            work->loops[access->loop].depth < loop->depth - 1)
            continue;
        for (int level = 0; level < 3; level++)
            still |= (unsigned)!access_moves_at(access, loop->depth - level) << level;
        if (access->irregular_depths || (access->loop == index && __builtin_popcount(still) != 1))
            return false;
        still_in |= __builtin_popcount(still) == 1 ? still : 0;
    }
    return still_in == 7; /* the result stands still in the third */
}

bool costs_with_cublas(const Session *session, const Advice *advice, Costs *costs) {
    const Workload *work = &advice->work;
    const Prediction *p = &advice->prediction;
    const GpuProfile *gpu = &session->machine.profile->gpu;
    bool found = false;
    *costs = costs_of(p);
    for (size_t k = 0; k < p->kernel_count; k++) {
        const KernelPrediction *kernel = &p->kernels[k];
        double seconds = 0;
        for (int index = kernel->loop; index < loop_end(work, kernel->loop); index++)
            for (NumType type = NUM_F32; type <= NUM_F64; type++)
                if (is_matrix_product(work, index, type))
                    seconds += loop_iterations(&work->loops[index]) /
                               (cublas_efficiency * gpu->per_s.count[type][WORK_FMA]);
        if (seconds <= 0)
            continue;
        found = true;
        seconds = fmin(kernel->seconds, seconds + kernel->launches * gpu->launch_sync_us * 1e-6);
        const double board_watts =
            gpu->power.fma_f32_w > 0 ? gpu->power.fma_f32_w : kernel->joules / kernel->seconds;
        const double host_watts = p->cpu_j.value / p->cpu_s.value;
        costs->gpu_s += seconds - kernel->seconds;
        costs->gpu_j += (board_watts + host_watts) * seconds - kernel->joules - host_watts * kernel->seconds;
    }
    return found;
}
