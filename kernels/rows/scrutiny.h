/* Further checks of a user's own port, which no generator vouches for (docs/your-code.md, "Your own port").
 */
#ifndef KERNELS_ROWS_SCRUTINY_H
#define KERNELS_ROWS_SCRUTINY_H

#include "kernels/rows/rig.h"

/* For a port that has passed its check and been timed, since this spoils the row's inputs. Fails if it is
   wrong on inputs of both signs. Otherwise the row's note says where the check proved little. */
bool scrutinise(Row *row, const SuiteKernel *port);

#endif
