/* A driver for a function of any C program, and the wrappers through which it reaches that program's files.
 */
#ifndef KERNELS_DRIVER_DRIVER_H
#define KERNELS_DRIVER_DRIVER_H

#include "kernels/driver/inputs.h"

typedef struct {
    Inputs inputs;
    const char *params, *workload; /* for its row; `workload` may be NULL */
} DriverCase;

typedef struct {
    Layout *layout;
    const char *family;
    VEC(DriverCase) cases;
    Texts statics; /* variables that the port refers to */
} DriverPlan;

/* C that defines `suite_kernel`. It includes none of the user's code, so the compiler can't specialise the
   function for its arguments. NULL if the function has more buffers or fields than a driver may list. */
const char *driver_text(const DriverPlan *plan, Diag *diag);

/* C to compile in place of one of the program's files, which it includes as `path`. It hides that file's
   main, and lets the driver call the function and its set-up function and find its globals, even if they are
   static. */
const char *driver_wrapper(const DriverPlan *plan, const IrUnit *unit, const char *path);

/* The parameters of both calls that the wrappers define: the arguments, each at its position in one list. */
#define DRIVER_ARGUMENTS "const double *gpuworth_numbers, void *const *gpuworth_pointers"

#endif
