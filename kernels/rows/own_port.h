/* Whether a user's own port can be recorded, from the functions that its object file needs. */
#ifndef KERNELS_ROWS_OWN_PORT_H
#define KERNELS_ROWS_OWN_PORT_H

#include "base/diag.h"

/* If not, `diag` says why. */
bool own_port_is_recordable(const char *object, Diag *diag);

#endif
