#include "predictor/synth/set.h"

#include "base/csv_writer.h"
#include "base/temporary.h"
#include "features/project/project.h"
#include "model/store/model_file.h"

#include <string.h>

enum { MANIFEST_VERSION = 1, DRAWN = '+', FAILED = '-' };

typedef struct {
    Drawing drawing;
    size_t candidates;
} Search;

/* Answers with DRAWN and the candidates, or with FAILED and a message. */
static void draw_candidates(size_t place, StrBuf *out, void *context) {
    const Search *search = context;
    strbuf_printf(out, "%c", DRAWN);
    for (size_t i = 0; i < search->candidates; i++) {
        Candidate candidate;
        Diag diag;
        if (!candidate_draw(&search->drawing, (int)place + 1, (int)i, &candidate, &diag)) {
            strbuf_free(out);
            strbuf_printf(out, "%c%s", FAILED, diag.text);
            return;
        }
        strbuf_append(out, &candidate, sizeof candidate);
    }
}

static bool spread_of_model(const Model *model, Spread *spread, Arena *arena, Diag *diag) {
    Dataset dataset = {0};
    if (!model_dataset(model, &dataset, arena, diag))
        return false;
    for (size_t i = 0; i < dataset.measurements.count; i++)
        VEC_PUSH(arena, &spread->points, spread_point(&dataset.measurements.items[i].work));
    spread_fix_scale(spread);
    return true;
}

static Candidate farthest(const Spread *spread, const char *candidates, size_t count) {
    Candidate best = {0};
    double widest = -1;
    for (size_t i = 0; i < count; i++) {
        Candidate candidate;
        memcpy(&candidate, candidates + i * sizeof candidate, sizeof candidate);
        double gaps = 0;
        for (int row = 0; count > 1 && row < SIZES_PER_PROGRAM; row++)
            gaps += spread_gap(spread, &candidate.rows[row].point);
        if (gaps > widest) {
            widest = gaps;
            best = candidate;
        }
    }
    return best;
}

Member *set_choose(const SetRequest *request, Arena *arena, Diag *diag) {
    Search search = {.drawing = {.model = request->model, .seed = request->seed},
                     .candidates = request->candidates};
    Spread spread = {0};
    if (!machine_open(NULL, arena, &search.drawing.machine, diag) ||
        !spread_of_model(request->model, &spread, arena, diag))
        return NULL;
    search.drawing.folder = temporary_create(arena, diag);
    if (!search.drawing.folder)
        return NULL;
    Progress progress = project_progress("Drawing programs", request->count);
    const TaskResult *results = workers_run(
        arena, &(Tasks){draw_candidates, &search, request->count, request->workers, PROJECT_TIMEOUT_S},
        &progress);
    progress_clear(&progress);
    temporary_remove(search.drawing.folder);

    Member *members = ARENA_ARRAY(arena, Member, request->count);
    for (size_t i = 0; i < request->count; i++) {
        const Bytes answer = results[i].output;
        if (results[i].failure || answer.data[0] != DRAWN) {
            diag_set(diag, "program %zu: %s", i + 1,
                     results[i].failure ? results[i].failure
                                        : arena_strndup(arena, answer.data + 1, answer.length - 1));
            return NULL;
        }
        const Candidate chosen = farthest(&spread, answer.data + 1, request->candidates);
        synth_draw(chosen.outline_seed, chosen.detail_seed, (int)i + 1, arena, &members[i].program);
        for (int row = 0; row < SIZES_PER_PROGRAM; row++) {
            members[i].rows[row] = chosen.rows[row];
            VEC_PUSH(arena, &spread.points, chosen.rows[row].point);
        }
    }
    return members;
}

const char *set_file_name(const Member *member, Arena *arena) {
    return arena_printf(arena, "%s.c", member->program.function);
}

static const char *lengths_of(const SynthProgram *program, Arena *arena) {
    StrBuf text = {0};
    for (int i = 0; i < program->buffer_count; i++)
        strbuf_printf(&text, "%s%s=%s", i ? " " : "", program->buffers[i].name, program->buffers[i].length);
    return strbuf_finish(&text, arena);
}

const char *set_manifest(const Member *members, size_t count, Arena *arena) {
    CsvWriter csv = {0};
    strbuf_puts(&csv.text, "version,file,function,params,setup,lengths,family,kind\n");
    for (const Member *member = members; member < members + count; member++) {
        const SynthProgram *program = &member->program;
        for (int row = 0; row < SIZES_PER_PROGRAM; row++) {
            csv_put_number(&csv, MANIFEST_VERSION);
            csv_put_text(&csv, set_file_name(member, arena));
            csv_put_text(&csv, program->function);
            csv_put_text(&csv, synth_params(program, &member->rows[row].size, arena));
            csv_put_text(&csv, program->setup);
            csv_put_text(&csv, lengths_of(program, arena));
            csv_put_text(&csv, program->family);
            csv_put_text(&csv, "synthetic");
            csv_end_row(&csv);
        }
    }
    return strbuf_finish(&csv.text, arena);
}
