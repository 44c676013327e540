#include "base/progress.h"

#include "base/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double first_bar_s = 0.5, bar_interval_s = 0.1, line_interval_s = 15;

Progress progress_start(FILE *stream, const char *title, size_t total) {
    const char *terminal = getenv("TERM");
    const bool is_terminal = stream && isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
    const double now_s = clock_now_s();
    return (Progress){.stream = stream,
                      .title = title,
                      .total = total,
                      .start_s = now_s,
                      .next_print_s = now_s + (is_terminal ? first_bar_s : line_interval_s),
                      .is_terminal = is_terminal};
}

void progress_describe(const Progress *progress, double elapsed_s, char *text, size_t text_bytes) {
    char left[48] = "";
    if (progress->done > 0 && progress->done < progress->total) {
        const double left_s = elapsed_s * (double)(progress->total - progress->done) / (double)progress->done;
        const bool is_long = left_s >= 90;
        snprintf(left, sizeof left, ", about %.0f %s left", is_long ? round(left_s / 60) : ceil(left_s),
                 is_long ? "min" : "s");
    }
    snprintf(text, text_bytes, "%s: %zu of %zu%s", progress->title, progress->done, progress->total, left);
}

void progress_advance(Progress *progress) {
    static const char bar[] = "====================";
    const size_t width = sizeof bar - 1;
    progress->done++;
    const double now_s = clock_now_s();
    if (!progress->stream || now_s < progress->next_print_s || progress->done > progress->total)
        return;
    char text[160];
    progress_describe(progress, now_s - progress->start_s, text, sizeof text);
    if (progress->is_terminal)
        fprintf(progress->stream, "\r[%-*.*s] %s\033[K", (int)width,
                (int)(width * progress->done / progress->total), bar, text);
    else
        fprintf(progress->stream, "%s\n", text);
    fflush(progress->stream);
    progress->bar_is_shown = progress->is_terminal;
    progress->next_print_s = now_s + (progress->is_terminal ? bar_interval_s : line_interval_s);
}

void progress_clear(Progress *progress) {
    if (progress->bar_is_shown) {
        fputs("\r\033[K", progress->stream);
        fflush(progress->stream);
    }
    progress->bar_is_shown = false;
}
