/* The commands of gpuworth-measure that compile a bundle and measure no row. Given an architecture, they need
   no GPU. argv[0] is the command's name. */
#ifndef KERNELS_COMPILE_COMMANDS_H
#define KERNELS_COMPILE_COMMANDS_H

#include "base/diag.h"

/* Builds every program, which fills the cache and shows those that fail. */
ExitStatus compile_command(int argc, char **argv);
/* Times the back ends. */
ExitStatus benchmark_command(int argc, char **argv);

#endif
