#include "model/store/json_changes.h"

#include <stdbool.h>

static bool are_like_lists(const json_t *a, const json_t *b) {
    return json_is_object(json_array_get(a, 0)) && json_array_size(a) == json_array_size(b);
}

static json_t *each_pair(json_t *(*combine)(json_t *, json_t *), const json_t *a, const json_t *b) {
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(a); i++)
        json_array_append_new(list, combine(json_array_get(a, i), json_array_get(b, i)));
    return list;
}

json_t *json_changes(json_t *before, json_t *after) {
    if (are_like_lists(before, after))
        return each_pair(json_changes, before, after);
    if (!json_is_object(before) || !json_is_object(after))
        return json_incref(after);
    json_t *changes = json_object(), *value = NULL;
    const char *key = NULL;
    json_object_foreach(after, key, value) {
        if (!json_equal(json_object_get(before, key), value))
            json_object_set_new(changes, key, json_changes(json_object_get(before, key), value));
    }
    json_object_foreach(before, key, value) {
        if (!json_object_get(after, key))
            json_object_set_new(changes, key, json_null());
    }
    return changes;
}

json_t *json_changed(json_t *before, json_t *changes) {
    if (are_like_lists(before, changes))
        return each_pair(json_changed, before, changes);
    if (!json_is_object(before) || !json_is_object(changes))
        return json_incref(changes);
    json_t *after = json_copy(before), *value = NULL;
    const char *key = NULL;
    json_object_foreach(changes, key, value) {
        if (json_is_null(value))
            json_object_del(after, key);
        else
            json_object_set_new(after, key, json_changed(json_object_get(before, key), value));
    }
    return after;
}
