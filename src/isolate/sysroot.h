/*
 * The kernel's files. Paths are absolute and are joined to --sysroot only here.
 * What fails leaves the cause in errno.
 */
#ifndef ISOLATE_SYSROOT_H
#define ISOLATE_SYSROOT_H

#include <sched.h>
#include <stdbool.h>

#include "base/error.h"
#include "base/strlist.h"

#define CPU_FOLDER "/sys/devices/system/cpu"

/* Dies unless it is a folder. */
void sysroot_set(const char *folder);

/* Where the path really is. Valid until the next call of any function here. */
const char *sysroot_path(const char *format, ...) PRINTF_LIKE(1);

/* The contents, trimmed, for the caller to free; or NULL. */
char *sysroot_read(const char *format, ...) PRINTF_LIKE(1);

/* NaN if the file is missing or does not start with a number. */
double sysroot_number(const char *format, ...) PRINTF_LIKE(1);

/* Empty if the file is missing or holds no list of CPUs. */
cpu_set_t sysroot_cpus(const char *format, ...) PRINTF_LIKE(1);

/* The rest of the first line with that start, to be freed; or NULL. */
char *sysroot_line(const char *path, const char *start);

/* Whether the file has this word, between blanks. */
bool sysroot_has_word(const char *path, const char *word);

/* Writes a line in one piece. `flags` is 0 but for our own files: O_CREAT. */
bool sysroot_write(const char *path, const char *value, int flags);

/* The paths that exist, as glob(3) finds them, with cpu2 before cpu10. */
struct strlist sysroot_glob(const char *pattern);

#endif
