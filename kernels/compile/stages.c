#include "kernels/compile/stages.h"

#include "base/csv_table.h"
#include "base/csv_writer.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { STAGES_VERSION = 1 };

static const char header[] = "version,started,stage,program,detail,tool,outcome,seconds\n";

static void append(StageLog *log, const char *text, size_t length) {
    const ssize_t written = write(log->descriptor, text, length);
    if (written != (ssize_t)length && log->error == 0)
        log->error = written < 0 ? errno : ENOSPC;
}

bool stage_log_open(Arena *arena, const char *path, StageLog *log, Diag *diag) {
    *log = (StageLog){0};
    if (!file_make_directories(path_directory(arena, path), diag))
        return false;
    log->descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (log->descriptor < 0)
        return DIAG_FAIL(diag, "%s: cannot write: %s", path, strerror(errno));
    log->path = arena_strdup(arena, path);
    log->started = date_now();
    flock(log->descriptor, LOCK_EX);
    if (lseek(log->descriptor, 0, SEEK_END) == 0)
        append(log, header, strlen(header));
    flock(log->descriptor, LOCK_UN);
    return true;
}

void stage_log_add(StageLog *log, StageTime time) {
    static const char *const stages[] = {[STAGE_GENERATE] = "generate",
                                         [STAGE_COMPILE] = "compile",
                                         [STAGE_LOAD] = "load",
                                         [STAGE_RUN] = "run"};
    static const char *const outcomes[] = {
        [STAGE_DONE] = "done", [STAGE_CACHED] = "cached", [STAGE_FAILED] = "failed"};
    if (!log || !log->path)
        return;
    const char *const cells[] = {log->started.text, stages[time.stage], time.program,
                                 time.detail,       time.tool,          outcomes[time.outcome]};
    CsvWriter csv = {0};
    csv_put_number(&csv, STAGES_VERSION);
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        csv_put_text(&csv, cells[i]);
    csv_put_number(&csv, time.seconds);
    csv_end_row(&csv);
    append(log, csv.text.data, csv.text.length);
    strbuf_free(&csv.text);
}

void stage_log_import(StageLog *log, const char *bundle) {
    if (!log || !log->path)
        return;
    Arena arena = {0};
    Bytes theirs, ours;
    Diag ignored;
    if (file_read(&arena, path_join(&arena, bundle, STAGE_BUNDLE_FILE), CSV_MAX_FILE_BYTES, &theirs,
                  &ignored) &&
        strncmp(theirs.data, header, strlen(header)) == 0 &&
        file_read(&arena, log->path, CSV_MAX_FILE_BYTES, &ours, &ignored)) {
        const char *rows = theirs.data + strlen(header);
        if (!strstr(ours.data, rows))
            append(log, rows, strlen(rows));
    }
    arena_free(&arena);
}

bool stage_log_close(StageLog *log, Diag *diag) {
    const char *path = log->path;
    if (!path)
        return true;
    log->path = NULL;
    if (close(log->descriptor) != 0 && log->error == 0)
        log->error = errno;
    return log->error == 0 || DIAG_FAIL(diag, "%s: cannot write: %s", path, strerror(log->error));
}
