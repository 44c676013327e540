/* kernels: 6. Structs by value and by pointer, pointers in memory, rows behind pointers, and globals. */
#include "../case.h"

typedef double real;
typedef struct {
    real x, y;
} Vec;
typedef struct {
    int n;
    real *u, *v;
    real total;
} Field;
struct world {
    Field *field;
    Vec wind;
    unsigned is_open : 1, layers : 3;
    void (*hook)(int);
};
typedef struct {
    int rows;
    const int *start, *column;
    const real *value;
} Sparse;

static const real table[4] = {1, -2, 3, -4};
static const real gain = 1.5;
real offset, history[300];
real *shared;

static Vec along(Vec a, const Vec *b, real t) {
    return (Vec){.y = a.y + t * b->y + offset, .x = a.x + t * b->x};
}

static real entry(Sparse m, int k, const real *x) {
    return m.value[k] * x[m.column[k]] * table[k % 4];
}

void subject(const struct world *world, Field *field, Sparse m, Vec *points, real **rows, const real *bias) {
    const int n = field->n;
    for (int t = 0; t < 3; t++) {
        for (int i = 0; i < field->n; i++)
            field->v[i] = field->u[i] * gain + (bias ? bias[i] : 0);
        real *swap = field->u;
        field->u = field->v;
        field->v = swap;
    }
    keep(0);
    for (int i = 0; i < n; i++)
        field->total += field->u[i];
    keep(1);
    for (int i = 0; i < n; i++)
        points[i] = along(points[i], &world->wind, world->field->u[i] + world->layers);
    for (int r = 0; r < m.rows; r++) {
        real sum = 0;
        for (int k = m.start[r]; k < m.start[r + 1]; k++)
            sum += entry(m, k, shared);
        history[r] = sum;
    }
    keep(2);
    for (int i = 0; i < n; i++)
        for (int j = 1; j < 4; j++)
            rows[i][j] += history[i] * j;
    const real offset = 2;
    for (int i = 0; i < n; i++)
        shared[i] = along(points[i], &points[i], offset).y + history[i];
}

void exercise(void (*version)(void), int n) {
    Field field = {n, doubles(n), doubles(n), 1}, other = {n, doubles(n), 0, 0};
    const struct world world = {&other, {2, 3}, 1, 5, 0};
    int *start = ints(n + 1, 1);
    real *rows[300];
    for (int i = 0; i < n; i++) {
        start[i + 1] = start[i] + i % 4;
        rows[i] = doubles(4);
    }
    offset = 0.5;
    shared = doubles(n);
    const real *u = field.u;
    CALL(&world, &field, (Sparse){n, start, ints(start[n], n), doubles(start[n])}, (Vec *)doubles(2 * n),
         rows, n % 2 ? doubles(n) : 0);
    keep(field.total);
    keep(field.u == u);
    for (int i = 0; i < n; i++)
        keep(history[i]);
}
