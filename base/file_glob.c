#include "base/file_glob.h"

#include "base/strbuf.h"

#include <glob.h>
#include <string.h>

TextList file_glob(Arena *arena, const char *folder, const char *pattern) {
    StrBuf whole = {0};
    for (const char *c = folder; *c; c++)
        strbuf_printf(&whole, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
    strbuf_printf(&whole, "%s%s", whole.length && whole.data[whole.length - 1] != '/' ? "/" : "", pattern);
    TextList paths = {0};
    glob_t found;
    if (glob(strbuf_finish(&whole, arena), 0, NULL, &found) != 0)
        return paths;
    for (size_t i = 0; i < found.gl_pathc; i++)
        VEC_PUSH(arena, &paths, arena_strdup(arena, found.gl_pathv[i]));
    globfree(&found);
    return paths;
}
