/* Helper programs such as git and gzip. Timed commands use the launcher. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include <sys/types.h>

#include "base/buffer.h"

enum { PROCESS_NULL = -1 }; /* stands for /dev/null */

/* If SIGCHLD came to us ignored, no child would leave a status. */
void process_keep_statuses(void);

/*
 * Starts argv[0], found in PATH, on the given standard streams and with the
 * default action for SIGPIPE. Returns its pid, or -1 and sets errno.
 */
pid_t process_start(const char *const argv[], int in, int out, int err);

/* Its exit status, or 128 plus the signal that ended it. */
int process_wait(pid_t pid);

/*
 * Runs a program with no input, appends its output to `out` and `err` (NULL
 * discards), and returns as process_wait(): or -1, with errno, if it cannot.
 */
int process_capture(
    const char *const argv[], struct buffer *out, struct buffer *err);

/* "TERM" for SIGTERM; the number if it has no name. Not to be freed. */
const char *signal_name(int number);

#endif
