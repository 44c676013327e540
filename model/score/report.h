/* Outcomes as `gpuworth eval` shows them. */
#ifndef MODEL_SCORE_REPORT_H
#define MODEL_SCORE_REPORT_H

#include "base/strbuf.h"
#include "model/score/outcomes.h"

#include <jansson.h>

/* A table for each kind of row. */
void score_report_text(const Outcomes *outcomes, StrBuf *text);
/* A new object with "targets", of all rows, and "subsets". */
json_t *score_report_json(const Outcomes *outcomes);
/* A line for each outcome. */
bool score_report_write_rows(const Outcomes *outcomes, const char *path, Diag *diag);

#endif
