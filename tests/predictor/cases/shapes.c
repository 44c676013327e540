/* Functions whose inputs a driver must make up. Each "case" line is a command line's end, and each "expect" line
   below it is part of what the notes and run_driver.c then print. A "refused" line is part of the error instead. */
#include <math.h>
#include <string.h>

/* case: --function spread --param n=100
   expect: by default: rate=0.1
   expect: in: in 117
   expect: out: out 100 */
static void spread(int n, float rate, const float *in, float *out) {
    for (int i = 0; i < n; i++)
        out[i] = in[i] + rate * (in[i - 1] + in[i + 1]);
}

/* case: --function sparse --param rows=50
   expect: 'start' gives the loop at line 36 a mean of 16 trips
   expect: 'column' holds random indices below 50
   expect: values: in 800
   expect: x: in 50
   case: --function sparse --param rows=50 --length values=4*rows --length x=7
   expect: sparse rows=50 trips@36=4
   expect: indices below 7
   case: --function sparse --param rows=50 --setup diagonal --length values=rows --length column=rows --length x=rows
   expect: y: out 50 sum 300
   case: --function sparse --param rows=50 --setup banded
   refused: the length of 'column' can't be derived, since it is reached through data that the set-up function
   case: --function sparse --param rows=50 --length y=rows-1
   refused: touches 50 elements of 'y', which has only 49
   case: --function sparse --param rows=50 --length x=cols
   refused: --length x=cols: 'cols' is no parameter with a value
   case: --function sparse --param rows=50 --setup factorise
   refused: must be another function with the same parameters */
void sparse(int rows, const int *start, const int *column, const double *values, const double *x, double *y) {
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int k = start[i]; k < start[i + 1]; k++)
            sum += values[k] * x[column[k]];
        y[i] = sum;
    }
}

static void diagonal(int rows, int *start, int *column, double *values, double *x, double *y) {
    for (int i = 0; i < rows; i++) {
        start[i] = column[i] = i;
        values[i] = 2;
        x[i] = 3;
    }
    start[rows] = rows;
}

void banded(int rows, int *start, int *column, double *values, double *x, double *y) {
    int count = 0;
    for (int i = 0; i < rows; start[++i] = count)
        for (int j = 0; j < rows; j++)
            if (j >= i - 1 && j <= i + 1)
                column[count++] = j;
}

/* case: --function factorise --param n=40
   expect: 'a' is a diagonally dominant matrix
   expect: a: out 1600 sum
   case: --function factorise --param n=200000
   refused: the limit is 64 GiB */
void factorise(int n, double a[n][n]) {
    for (int j = 0; j < n; j++) {
        for (int k = 0; k < j; k++)
            a[j][j] -= a[j][k] * a[j][k];
        a[j][j] = sqrt(a[j][j]);
        for (int i = j + 1; i < n; i++) {
            for (int k = 0; k < j; k++)
                a[i][j] -= a[i][k] * a[j][k];
            a[i][j] /= a[j][j];
        }
    }
}

typedef struct {
    float position[3], mass;
    int kind;
} Body;

struct world {
    struct {
        int count, unused;
    } size;
    float step;
    Body *bodies;
    double **pull;
};

/* case: --function advance --param w.size.count=30 --param w->step=0.5
   expect: w.bodies: out 30
   expect: w.pull: in 10
   expect: w.pull[]: in 30
   expect: the result: out 1
   case: --function advance --param w.count=1.5
   refused: 'w.size.count' holds whole numbers
   case: --function advance --param w.size.count=3 --param steps=2
   refused: no parameter, member or variable 'steps' to set; it has w.size.count */
double advance(struct world *w) {
    double total = 0;
    for (int i = 0; i < w->size.count; i++)
        for (int d = 0; d < 3; d++) {
            w->bodies[i].position[d] += w->step * (float)w->pull[w->bodies[i].kind % 10][d];
            total += w->bodies[i].mass;
        }
    return total;
}

enum { SIDE = 20 };
static int side;
static float field[SIDE][SIDE], *next;
static const int offsets[] = {-1, 0, 2};
extern float gain; /* which no file defines */
extern int elsewhere_count;
void elsewhere(void);

/* case: --function relax --param side=20 --param gain=0
   expect: field: in 400
   expect: next: out 400 sum 0
   case: --function relax --param side=22
   refused: elements of 'field', which has only 400
   case: --function relax
   refused: 'relax': its work depends on sizes that have no value; give --param side=... */
static void relax(void) {
    for (int i = 0; i < side; i++)
        for (int j = 0; j < side; j++)
            next[i * side + j] = gain * field[i][j];
}

/* case: --function tally --param n=1000 --param bins=12
   expect: counts: out 12 sum 1000
   expect: x: in 1018 */
void tally(int n, int bins, const float *x, int *counts) {
    memset(counts, 0, (size_t)bins * sizeof *counts);
    for (int i = 0; i < n; i++) {
        int bin = (int)(x[i + offsets[i % 3]] * 40.0f);
        counts[bin < 0 ? 0 : bin >= bins ? bins - 1 : bin]++;
    }
}

/* case: --function keep --param n=64 --param steps=3
   expect: 'order' holds shuffled indices below 64
   expect: kept: out */
int keep(int n, int steps, float limit, const int *order, float *a, float *b, float *kept) {
    for (int t = 0; t < steps; t++) {
        for (int i = 0; i < n; i++)
            b[order[i]] = a[i];
        float *swap = a;
        a = b;
        b = swap;
    }
    int count = 0;
    for (int i = 0; i < n; i++)
        if (a[i] > limit)
            kept[count++] = a[i];
    return count;
}

typedef struct {
    int width, channels;
    unsigned char *pixels;
} Picture;

void abort(void);

/* case: --function invert --param p.width=10
   expect: by default: p.channels=3
   expect: p.pixels: out 30 */
void invert(Picture p) {
    if (p.channels != 3)
        abort();
    for (int i = 0; i < 3 * p.width; i++)
        p.pixels[i] = (unsigned char)(255 - p.pixels[i]);
}

struct link {
    struct link *next;
    float value;
};

/* case: --function chase
   refused: points to linked data */
void chase(struct link *link) {
    for (; link; link = link->next)
        link->value *= 2;
}

/* case: --function add_optional --param n=10
   expect: extra: in 10 */
void add_optional(int n, const float *extra, float *x) {
    if (!x)
        return;
    for (int i = 0; i < n; i++)
        x[i] += extra ? extra[i] : 0;
}

/* case: --function clear_between
   refused: each pointer gets an array of its own */
void clear_between(float *first, float *end) {
    for (float *p = first; p < end; p++)
        *p = 0;
}

void *malloc(size_t bytes);

/* case: --function doubled --param n=10
   refused: it returns memory that it allocates */
float *doubled(int n, const float *x) {
    float *y = malloc(n * sizeof *y);
    for (int i = 0; i < n; i++)
        y[i] = 2 * x[i];
    return y;
}

void unseen(float *values, int n);

/* case: --function hand_over --param n=10
   refused: the length of 'x' can't be derived, since the function calls 'unseen' */
void hand_over(int n, float *x) {
    unseen(x, n);
    for (int i = 0; i < n; i++)
        x[i] *= 2;
}

int main(int argc, char **argv) {
    side = elsewhere_count;
    next = (float *)argv;
    elsewhere();
    spread(argc, gain, next, next + argc);
    relax();
    diagonal(argc, 0, 0, 0, 0, 0);
    return 0;
}
