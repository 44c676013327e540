#include "kernels/sensors/sysfs.h"

#include "base/strbuf.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

SysfsText sysfs_text(const char *path) {
    SysfsText line = {""};
    FILE *file = fopen(path, "re");
    if (file) {
        if (fgets(line.text, sizeof line.text, file))
            line.text[strcspn(line.text, "\n")] = '\0';
        fclose(file);
    }
    return line;
}

double sysfs_number(const char *path) {
    const SysfsText line = sysfs_text(path);
    char *end = NULL;
    const double value = strtod(line.text, &end);
    return end == line.text ? NAN : value * (*end == 'K' ? 1024 : 1);
}

double sysfs_reading(const char *path) {
    const SysfsText line = sysfs_text(path);
    const char *digits = line.text + (line.text[0] == '-');
    return *digits && digits[strspn(digits, "0123456789")] == '\0' ? strtod(line.text, NULL) : NAN;
}

TextList sysfs_list(Arena *arena, const char *root, const char *pattern) {
    StrBuf whole = {0};
    for (const char *c = root; *c; c++)
        strbuf_printf(&whole, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
    strbuf_printf(&whole, "/%s", pattern);
    TextList paths = {0};
    glob_t found;
    if (glob(strbuf_finish(&whole, arena), 0, NULL, &found) != 0)
        return paths;
    for (size_t i = 0; i < found.gl_pathc; i++)
        VEC_PUSH(arena, &paths, arena_strdup(arena, found.gl_pathv[i]));
    globfree(&found);
    return paths;
}
