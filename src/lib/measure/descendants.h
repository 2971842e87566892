/* Ends a command even if, like timeout(1), it makes process groups. */
#ifndef MEASURE_DESCENDANTS_H
#define MEASURE_DESCENDANTS_H

#include <sys/types.h>

/*
 * As kill(2), and also signals the descendants of the target or its leader.
 * Those in another session are meant to survive, and do. A target of 0 is
 * nobody. Async-signal-safe.
 */
void kill_with_descendants(pid_t target, int signal_number);

#endif
