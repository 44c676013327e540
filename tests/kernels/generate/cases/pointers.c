/* kernels: 7. Pointers that lie outside what is used, and variables that are also reached through one. */
#include "../case.h"

typedef struct {
    int n;
    double *x;
    char tag;
    _Alignas(8) int weight;
    double total, factor;
} Model;

double subject(int n, const double *now, double *out, Model *model) {
    for (int i = 0; i < n; i++)
        out[i] = now[i - 2 * n];
    keep(0);
    const double *const end = out + n;
    for (double *p = out; p < end; p += 4)
        *p += now[-1];
    keep(1);
    double step = 1;
    const double *current = &step;
    for (int t = 0; t < 3; t++) {
        for (int i = 0; i < n; i++)
            out[i] += *current;
        step *= 2;
    }
    keep(2);
    const double *factor = &model->factor;
    for (int t = 0; t < 3; t++) {
        for (int i = 0; i < model->n; i++)
            model->x[i] += *factor * model->weight;
        model->factor += 1;
    }
    keep(3);
    struct Model {
        float weight;
    } other = {1.5F};
    for (int i = 0; i < n; i++)
        out[i] *= other.weight;
    return step;
}

void exercise(void (*version)(void), int n) {
    Model model = {n, doubles(n), 'm', 3, 0, 2};
    const double *x = model.x;
    keep(CALL(n, doubles(2 * n + 1) + 2 * n + 1, doubles(n), &model));
    keep(model.factor);
    keep(model.x == x);
}
