/* A case defines `subject`, and `exercise`, which calls its version `call` on inputs of size `n`. runner.c
   then compares all that these functions handed out, between the C function and its two ports. */
#ifndef TESTS_KERNELS_GENERATE_CASE_H
#define TESTS_KERNELS_GENERATE_CASE_H

/* Exactly `count` elements, before a page that can't be touched. The values are the same for each version. */
double *doubles(long count);
float *floats(long count);
/* From 0 to below `limit`. */
int *ints(long count, int limit);
unsigned char *bytes(long count);
/* Adds a value to what is compared. */
void keep(double value);

void exercise(void (*version)(void), int n);
#define CALL ((__typeof__(subject) *)version)

#endif
