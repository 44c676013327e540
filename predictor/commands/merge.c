/* gpuworth merge, which gpuworth-measure also offers. */
#include "predictor/commands/commands.h"

#include "kernels/cluster/merge.h"

ExitStatus command_merge(int argc, char **argv) {
    return merge_command("gpuworth merge", argc, argv);
}
