/* Counts from a run of the program built with --coverage, read through gcov. */
#ifndef FEATURES_PROJECT_COVERAGE_H
#define FEATURES_PROJECT_COVERAGE_H

#include "features/trace/trace.h"

typedef struct Coverage Coverage;

#endif
