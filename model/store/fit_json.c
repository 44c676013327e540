#include "model/store/fit_json.h"

#include "base/strbuf.h"

#include <math.h>
#include <stdlib.h>

/* Numbers are stored as whole counts of SVR_STEP, a list of them in one string. Opening a model takes a third
   of the time that JSON arrays would. */

static json_t *steps_to_json(const double *values, size_t count) {
    StrBuf text = {0};
    for (size_t i = 0; i < count; i++)
        strbuf_printf(&text, "%s%lld", i ? " " : "", llround(values[i] / SVR_STEP));
    json_t *json = json_string(strbuf_text(&text));
    strbuf_free(&text);
    return json;
}

static bool steps_from_json(const json_t *object, const char *key, double *values, size_t count) {
    const char *text = json_string_value(json_object_get(object, key));
    for (size_t i = 0; text && i < count; i++) {
        char *end = NULL;
        values[i] = (double)strtoll(text, &end, 10) * SVR_STEP;
        text = end == text ? NULL : end;
    }
    return text && !*text;
}

static json_t *svr_to_json(const Svr *svr) {
    return json_pack("{sI so so so so}", "rows", (json_int_t)svr->count, "gamma",
                     steps_to_json(&svr->gamma, 1), "bias", steps_to_json(&svr->bias, 1), "weights",
                     steps_to_json(svr->weights, svr->count), "points",
                     steps_to_json(svr->points, svr->count * svr->width));
}

static bool svr_from_json(const json_t *json, size_t width, Svr *svr, Arena *arena) {
    const size_t count = (size_t)json_integer_value(json_object_get(json, "rows"));
    if (count > DATASET_MAX_ROWS)
        return false;
    *svr = (Svr){.count = count,
                 .width = width,
                 .points = ARENA_ARRAY(arena, double, count *width),
                 .weights = ARENA_ARRAY(arena, double, count)};
    if (!steps_from_json(json, "gamma", &svr->gamma, 1) || !steps_from_json(json, "bias", &svr->bias, 1) ||
        !steps_from_json(json, "weights", svr->weights, count) ||
        !steps_from_json(json, "points", svr->points, count * width))
        return false;
    svr_prepare(svr, arena);
    return true;
}

static json_t *input_names(Figure figure) {
    const Inputs inputs = estimate_input_names(figure);
    json_t *names = json_array();
    for (size_t i = 0; i < inputs.count; i++)
        json_array_append_new(names, json_string(inputs.names[i]));
    return names;
}

json_t *fit_to_json(const CostFit *cost, const EffortFit *effort) {
    json_t *json = json_pack("{so so}", "cost_widths", steps_to_json(cost->log_widths, FIG_COUNT),
                             "effort_widths", steps_to_json(effort->log_widths, SIZE_COUNT));
    for (Figure figure = 0; figure < FIG_GPU_TRANSFER_S; figure++) {
        json_t *correction = svr_to_json(&cost->corrections[figure].svr);
        json_object_set_new(correction, "inputs", input_names(figure));
        json_object_set_new(correction, "near", steps_to_json(&cost->corrections[figure].near_distance, 1));
        json_object_set_new(json, figure_defs[figure].name, correction);
    }
    for (PortSize size = 0; size < SIZE_TOTAL; size++)
        json_object_set_new(json, port_size_columns[size], svr_to_json(&effort->laws[size]));
    return json;
}

static bool correction_from_json(const json_t *json, Figure figure, Correction *correction, Arena *arena) {
    json_t *names = input_names(figure);
    const bool ok = json_equal(names, json_object_get(json, "inputs")) &&
                    steps_from_json(json, "near", &correction->near_distance, 1) &&
                    correction->near_distance > 0 &&
                    svr_from_json(json, json_array_size(names), &correction->svr, arena);
    json_decref(names);
    return ok;
}

bool fit_from_json(const json_t *json, CostFit *cost, EffortFit *effort, Arena *arena) {
    bool ok = steps_from_json(json, "cost_widths", cost->log_widths, FIG_COUNT) &&
              steps_from_json(json, "effort_widths", effort->log_widths, SIZE_COUNT);
    for (Figure figure = 0; ok && figure < FIG_GPU_TRANSFER_S; figure++)
        ok = correction_from_json(json_object_get(json, figure_defs[figure].name), figure,
                                  &cost->corrections[figure], arena);
    for (PortSize size = 0; ok && size < SIZE_TOTAL; size++)
        ok = svr_from_json(json_object_get(json, port_size_columns[size]), effort_input_count(size),
                           &effort->laws[size], arena);
    return ok;
}
