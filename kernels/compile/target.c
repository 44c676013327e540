#include "kernels/compile/target.h"

#include "base/file.h"
#include "kernels/run.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

void target_list_options(TargetSettings *settings, Option options[TARGET_OPTION_COUNT]) {
    static const char *const formats[] = {[RUN_FORMAT_TEXT] = "text", [RUN_FORMAT_JSON] = "json", NULL};
    const Option all[TARGET_OPTION_COUNT] = {
        {"arch", 0, "sm_NN", "The architecture (default: that of the GPU here)", .text = &settings->arch},
        {"cc", 0, "PROGRAM", "The C compiler (default: gcc)", .text = &settings->cc},
        {"nvcc", 0, "PROGRAM", "The CUDA compiler (default: nvcc)", .text = &settings->nvcc},
        {"only", 0, "PATTERN", "Only the programs with such a name; may be repeated",
         .texts = &settings->only},
        {"output", 'o', "DIR", "Where the times go (default: gpuworth-results)", .text = &settings->output},
        {"format", 0, NULL, "How to report", .choice = &settings->format, .choices = formats},
    };
    memcpy(options, all, sizeof all);
}

static bool find_gpu(const char *arch, GpuIdentity *gpu, Diag *diag) {
    if (!arch)
        return gpu_identify(gpu, diag) ||
               DIAG_FAIL(diag, "no usable NVIDIA GPU here (%s); name an architecture, as in --arch sm_90",
                         diag->text);
    if (fnmatch("sm_[1-9][0-9]?([0-9])", arch, FNM_EXTMATCH) != 0)
        return DIAG_FAIL(diag, "--arch '%s': expected a name such as sm_90", arch);
    const int capability = (int)strtol(arch + strlen("sm_"), NULL, 10);
    *gpu = (GpuIdentity){.major = capability / 10, .minor = capability % 10};
    return true;
}

bool target_open(Arena *arena, const TargetSettings *settings, const char *bundle, Target *target,
                 Diag *diag) {
    GpuIdentity gpu;
    *target = (Target){.bundle = path_real(arena, bundle),
                       .output = settings->output ? settings->output : "gpuworth-results"};
    return manifest_read(arena, bundle, &target->manifest, diag) &&
           manifest_select(&target->manifest, settings->only.items, settings->only.count, diag) &&
           find_gpu(settings->arch, &gpu, diag) &&
           toolchain_find_cc(arena, settings->cc, &target->toolchain, diag) &&
           toolchain_find_nvcc(arena, settings->nvcc, &gpu, &target->toolchain, diag);
}
