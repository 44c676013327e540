#include "model/learn/svr.h"

#include <assert.h>
#include <libsvm/svm.h>
#include <math.h>

struct SvrEngine {
    struct svm_model model;
    double *weights, rho;
};

static void say_nothing(const char *text) {
    (void)text;
}

static double to_step(double value) {
    assert(isfinite(value)); /* LibSVM would train on NaN without complaint */
    return round(value / SVR_STEP) * SVR_STEP;
}

/* `nodes` has room for `width` + 1. */
static struct svm_node *to_nodes(const double *point, size_t width, struct svm_node *nodes) {
    struct svm_node *next = nodes;
    for (size_t i = 0; i < width; i++)
        if (point[i] != 0)
            *next++ = (struct svm_node){(int)i + 1, point[i]};
    next->index = -1;
    return nodes;
}

static struct svm_node *row_nodes(const Svr *svr, size_t row, Arena *arena) {
    return to_nodes(svr->points + row * svr->width, svr->width,
                    ARENA_ARRAY(arena, struct svm_node, svr->width + 1));
}

static struct svm_parameter kernel_parameters(double gamma) {
    return (struct svm_parameter){
        .svm_type = EPSILON_SVR, .kernel_type = gamma > 0 ? RBF : LINEAR, .gamma = gamma};
}

/* LibSVM's own loader crashes on a damaged file, so its model is filled from ours. */
void svr_prepare(Svr *svr, Arena *arena) {
    SvrEngine *engine = svr->engine = ARENA_NEW(arena, SvrEngine);
    engine->weights = ARENA_ARRAY(arena, double, svr->count);
    engine->rho = -svr->bias;
    engine->model = (struct svm_model){.param = kernel_parameters(svr->gamma),
                                       .nr_class = 2,
                                       .SV = ARENA_ARRAY(arena, struct svm_node *, svr->count),
                                       .sv_coef = &engine->weights,
                                       .rho = &engine->rho};
    for (size_t row = 0; row < svr->count; row++)
        if (svr->weights[row] != 0) {
            engine->model.SV[engine->model.l] = row_nodes(svr, row, arena);
            engine->weights[engine->model.l++] = svr->weights[row];
        }
}

static void solve(const SvrSettings *settings, const double *targets, Svr *svr) {
    Arena scratch = {0};
    const struct svm_problem problem = {(int)svr->count, ARENA_ARRAY(&scratch, double, svr->count),
                                        ARENA_ARRAY(&scratch, struct svm_node *, svr->count)};
    for (size_t row = 0; row < svr->count; row++) {
        problem.y[row] = to_step(targets[row]);
        problem.x[row] = row_nodes(svr, row, &scratch);
    }
    struct svm_parameter parameters = kernel_parameters(settings->gamma);
    parameters.C = settings->cost;
    parameters.p = settings->epsilon;
    parameters.cache_size = 200;
    parameters.eps = 1e-3;
    parameters.shrinking = 1;
    svm_set_print_string_function(say_nothing);
    struct svm_model *trained = svm_train(&problem, &parameters);
    for (int i = 0; i < trained->l; i++)
        svr->weights[trained->sv_indices[i] - 1] = to_step(trained->sv_coef[0][i]);
    svr->bias = to_step(-trained->rho[0]);
    svm_free_and_destroy_model(&trained);
    arena_free(&scratch);
}

Svr svr_train(const SvrSettings *settings, double *points, const double *targets, size_t count, size_t width,
              Arena *arena) {
    assert(width <= SVR_MAX_INPUTS);
    for (size_t i = 0; i < count * width; i++)
        points[i] = to_step(points[i]);
    Svr svr = {.gamma = settings->gamma,
               .count = count,
               .width = width,
               .points = points,
               .weights = ARENA_ARRAY(arena, double, count)};
    if (count)
        solve(settings, targets, &svr);
    svr_prepare(&svr, arena);
    return svr;
}

double svr_predict(const Svr *svr, const double *point) {
    struct svm_node nodes[SVR_MAX_INPUTS + 1];
    return svm_predict(&svr->engine->model, to_nodes(point, svr->width, nodes));
}

double svr_distance(const Svr *svr, const double *point) {
    double nearest = INFINITY;
    for (size_t row = 0; row < svr->count; row++) {
        const double *other = svr->points + row * svr->width;
        double squared = 0;
        for (size_t i = 0; i < svr->width && squared < nearest; i++)
            squared += (point[i] - other[i]) * (point[i] - other[i]);
        if (squared < nearest)
            nearest = squared;
    }
    return sqrt(nearest);
}
