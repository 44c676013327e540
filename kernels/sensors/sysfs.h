/* The one-line files of /sys. */
#ifndef KERNELS_SENSORS_SYSFS_H
#define KERNELS_SENSORS_SYSFS_H

typedef struct {
    char text[128];
} SysfsText;

/* The first line without its end; empty if the file can't be read. */
SysfsText sysfs_text(const char *path);
/* The number that starts the file, times 1,024 if "K" follows it; NaN if there is none. */
double sysfs_number(const char *path);
/* A sensor's reading: NaN unless the whole line is a decimal integer. */
double sysfs_reading(const char *path);

#endif
