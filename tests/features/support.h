/* What the analyser's tests share. */
#ifndef TESTS_FEATURES_SUPPORT_H
#define TESTS_FEATURES_SUPPORT_H

#include "features/analysis.h"

/* The contents of a file that must exist. */
const char *support_read(Arena *arena, const char *path);
/* Parses and verifies a file, with the flags of its `flags:` comment if it has one. */
IrUnit *support_parse(Arena *arena, const char *path);
/* The same for source text. */
IrUnit *support_parse_text(Arena *arena, const char *text);
/* Analyses source text as a program of one file. Free the result before the arena. */
Analysis *support_analyse_text(Arena *arena, const char *text);
/* The answer's name, or for `unknown` that of its cause. */
const char *support_answer_name(const LoopAnswer *answer);

#endif
