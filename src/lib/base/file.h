/* Files and folders. What returns false leaves the cause in errno. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

/*
 * Keeps a closed stdin, stdout or stderr from being taken by a file that is
 * opened later. Using the first two still fails, and exec closes them again.
 */
void reserve_standard_streams(void);

bool write_all(int fd, struct span bytes);

/* One after the other, in one call where the kernel takes them whole. */
bool write_both(int fd, struct span first, struct span second);

/* These append all that is left to read. */
bool read_all(int fd, struct buffer *into);
bool read_file(const char *path, struct buffer *into);

/* Replaces the file, and makes its folder if need be. */
void write_file_or_die(const char *path, struct span bytes);

/* `path` as seen from `dir`, which may be NULL. The caller frees it. */
char *path_from(const char *dir, const char *path);

/* Adds people's text as part of a file's name, which cannot lead elsewhere. */
void path_add_name(struct buffer *path, const char *text);

/* When it was last written, or -1. A link is not followed. */
int64_t file_time_ns(const char *path);

/* Like mkdir -p. */
bool make_folders(const char *path);

#endif
