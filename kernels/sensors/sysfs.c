#include "kernels/sensors/sysfs.h"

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
