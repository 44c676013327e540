/* A trained model: the corrections to the analytic model, their ranges, and the effort model. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "base/diag.h"

typedef struct Model Model;

/* Opens the model file at `path`, or the built-in model if `path` is NULL. Returns NULL with a message if it
   is missing, damaged or from a newer release. */
Model *model_open(const char *path, Diag *diag);
void model_close(Model *model);

/* Sixteen hexadecimal digits that identify the file. */
const char *model_hash(const Model *model);
/* What the user should be told about the model, such as that an older file was refitted; or NULL. */
const char *model_note(const Model *model);

#endif
