#include "predictor/advice/ranking.h"

#include "predictor/advice/advice.h"
#include "predictor/report/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* gcov counts lines and knows no times, so a line outside every region is taken to cost this. */
static const double seconds_per_line = 1e-9;

typedef struct {
    json_t *region;
    size_t position;
    int verdict;
    double weight;
} Ranked;

static int by_rank(const void *a, const void *b) {
    const Ranked *x = a, *y = b;
    if (x->verdict != y->verdict)
        return x->verdict - y->verdict;
    return x->weight != y->weight ? (x->weight > y->weight ? -1 : 1) : x->position < y->position ? -1 : 1;
}

void ranking_sort(Arena *arena, json_t *regions) {
    const size_t count = json_array_size(regions);
    Ranked *ranked = ARENA_ARRAY(arena, Ranked, count);
    for (size_t i = 0; i < count; i++) {
        Ranked *entry = &ranked[i];
        *entry = (Ranked){json_incref(json_array_get(regions, i)), i, 0, 0};
        while (entry->verdict < VERDICT_STAY &&
               strcmp(verdict_names[entry->verdict], json_get_text(entry->region, "verdict")) != 0)
            entry->verdict++;
        const double executions =
            json_object_get(entry->region, "executions") ? json_get_figure(entry->region, "executions") : 1;
        entry->verdict += executions == 0 ? VERDICT_STAY + 1 : 0; /* what never ran comes last */
        entry->weight = fmax(0, executions * json_get_figure(entry->region, entry->verdict == VERDICT_PORT
                                                                                ? "saved_per_line"
                                                                                : "cpu_s"));
    }
    qsort(ranked, count, sizeof *ranked, by_rank);
    for (size_t i = 0; i < count; i++)
        json_array_set_new(regions, i, ranked[i].region);
}

void ranking_link_callees(Arena *arena, json_t *regions) {
    Map hosts = {0};
    size_t index = 0;
    json_t *region = NULL;
    json_array_foreach(regions, index, region) {
        const json_t *callees = json_object_get(region, "callees");
        for (size_t i = 0;
             strcmp(json_get_text(region, "verdict"), "port") == 0 && i < json_array_size(callees); i++)
            map_put_text(arena, &hosts, json_string_value(json_array_get(callees, i)), region);
    }
    json_array_foreach(regions, index, region) {
        const json_t *host = map_get_text(&hosts, json_get_text(region, "function"));
        const char *place =
            host ? arena_printf(arena, "%s:%.0f", json_get_text(host, "file"), json_get_figure(host, "line"))
                 : NULL;
        json_object_set_new(region, "part_of", json_text(place));
        if (host)
            json_array_insert_new(
                json_object_get(region, "cautions"), 0,
                json_text(arena_printf(
                    arena, "This is for one call alone: it is also part of %s, which is worth porting whole.",
                    place)));
    }
}

static double over_run(const json_t *region, const char *key) {
    return fmax(0, json_get_figure(region, "executions") * json_get_figure(region, key));
}

static double saved_s(const json_t *region) {
    return over_run(region, "cpu_s") - over_run(region, "gpu_kernel_s") - over_run(region, "gpu_transfer_s");
}

json_t *ranking_add_shares(const Session *session, json_t *regions) {
    Arena *arena = session->arena;
    size_t index = 0;
    json_t *region = NULL;
    Map called = {0}; /* functions whose work a priced region already holds */
    json_array_foreach(regions, index, region) {
        const json_t *callees = json_object_get(region, "callees");
        for (size_t i = 0; over_run(region, "cpu_s") > 0 && i < json_array_size(callees); i++)
            map_put_text(arena, &called, json_string_value(json_array_get(callees, i)), regions);
    }
    double regions_s = 0, ported_saving_s = 0, context_s = 0,
           lines = coverage_lines_run(session->coverage, &called, NULL, 0, 0);
    json_array_foreach(regions, index, region) {
        if (map_get_text(&called, json_get_text(region, "function")) || over_run(region, "cpu_s") <= 0)
            continue;
        regions_s += over_run(region, "cpu_s");
        lines -= coverage_lines_run(session->coverage, &called, json_get_text(region, "file"),
                                    (int)json_get_figure(region, "line"),
                                    (int)json_get_figure(region, "end_line"));
    }
    const double total_s = regions_s + fmax(0, lines) * seconds_per_line;
    Map ported = {0};
    json_array_foreach(regions, index, region) {
        const json_t *callees = json_object_get(region, "callees");
        for (size_t i = 0;
             strcmp(json_get_text(region, "verdict"), "port") == 0 && i < json_array_size(callees); i++)
            map_put_text(arena, &ported, json_string_value(json_array_get(callees, i)), regions);
    }
    json_array_foreach(regions, index, region) {
        const bool is_priced =
            !isnan(json_get_figure(region, "executions") * json_get_figure(region, "cpu_s"));
        const double start_s = json_get_figure(region, "gpu_context_s");
        json_object_set_new(region, "share",
                            json_figure(is_priced ? fmin(1, over_run(region, "cpu_s") / total_s) : NAN));
        json_object_set_new(region, "program_speedup",
                            json_figure(is_priced && !isnan(start_s)
                                            ? total_s / (total_s - fmin(saved_s(region), total_s) + start_s)
                                            : NAN));
        if (strcmp(json_get_text(region, "verdict"), "port") == 0 && over_run(region, "cpu_s") > 0 &&
            !map_get_text(&ported, json_get_text(region, "function"))) {
            ported_saving_s += saved_s(region);
            context_s = start_s;
        }
    }
    const double left_s = fmax(0, total_s - ported_saving_s);
    return json_pack("{so so so so}", "cpu_s", json_figure(total_s), "ported_s",
                     json_figure(left_s + context_s), "speedup", json_figure(total_s / (left_s + context_s)),
                     "speedup_without_start_up", json_figure(total_s / left_s));
}
