/* The report of `advise`, for people and for spreadsheets. */
#ifndef PREDICTOR_REPORT_ADVICE_TEXT_H
#define PREDICTOR_REPORT_ADVICE_TEXT_H

#include "predictor/session/session.h"

/* Shows at most `top` regions. */
void advice_print_text(const Session *session, const json_t *report, size_t top);
/* The lines under a region's row: why, sizes, cautions and assumptions. */
void advice_print_remarks(Arena *arena, const json_t *region, int indent, size_t most_assumptions);
void advice_print_csv(Arena *arena, const json_t *report);

#endif
