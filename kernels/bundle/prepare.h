/* Writes a bundle: all that a GPU node needs to measure our suite. */
#ifndef KERNELS_BUNDLE_PREPARE_H
#define KERNELS_BUNDLE_PREPARE_H

#include "kernels/bundle/manifest.h"

/* Writes the benchmarks, the suite and a manifest of the kernels that match `only` (all, if it is empty).
   `kernel_count` gets their number. */
bool bundle_write(Arena *arena, const char *bundle, TextList only, size_t *kernel_count, Diag *diag);
/* The same without the manifest, which it returns for the caller to change and write. */
bool bundle_write_suite(Arena *arena, const char *bundle, TextList only, Manifest *manifest, Diag *diag);
/* What every bundle needs, and all that the probe does. */
bool bundle_write_benchmarks(Arena *arena, const char *bundle, Diag *diag);
/* Copies in the gpuworth-measure that lies beside this program, and a Slurm script that runs it. */
bool bundle_add_runner(Arena *arena, const char *bundle, Diag *diag);
/* Fails if the folder has tables of a bundle's names that no bundle wrote. */
bool bundle_check_folder(Arena *arena, const char *bundle, Diag *diag);

#endif
