/* The host side of our suite's own ports, whose drivers only launch. */
#ifndef KERNELS_ROWS_SUITE_PORT_H
#define KERNELS_ROWS_SUITE_PORT_H

#include "kernels/gpu/recording.h"
#include "kernels/rows/buffers.h"

/* Does what an F_gpu would: allocates, uploads the inputs, launches, downloads the outputs and frees. */
void suite_port_run(Buffers *buffers, Recording *recording);

#endif
