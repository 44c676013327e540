/* The job-array script of examples/slurm/, which every bundle carries. */
#ifndef KERNELS_CLUSTER_SLURM_H
#define KERNELS_CLUSTER_SLURM_H

#include "base/arena.h"
#include "base/diag.h"

/* Writes BUNDLE/measure.sbatch, unless there is one: it may have been edited for a cluster. */
bool slurm_add_script(Arena *arena, const char *bundle, Diag *diag);

#endif
