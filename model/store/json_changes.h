/* A JSON value as its changes from a like one. The workloads of one function differ in few numbers from size
 * to size. */
#ifndef MODEL_STORE_JSON_CHANGES_H
#define MODEL_STORE_JSON_CHANGES_H

#include <jansson.h>

/* Objects keep only the members that changed, with null for one that is gone. So do the objects in a list
   whose length stays the same. Neither value may hold a null. Both functions return a new reference. */
json_t *json_changes(json_t *before, json_t *after);
json_t *json_changed(json_t *before, json_t *changes);

#endif
