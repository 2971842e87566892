/*
 * Runs and times commands from a separate, tiny process.
 *
 * A child's peak memory starts from that of the process that spawned it, so the
 * launcher is forked before the program has grown. It also outlives a SIGKILL
 * of the program by long enough to end whatever is running.
 */
#ifndef MEASURE_LAUNCHER_H
#define MEASURE_LAUNCHER_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/buffer.h"
#include "measure/event.h"

enum launch_kind {
	LAUNCH_TIMED,  /* what it leaves running ends with it */
	LAUNCH_HOOK,   /* what it leaves running ends with the launcher */
	LAUNCH_SERVER, /* not waited for, until launcher_stop_server() */
};

enum stream {
	STREAM_NULL,
	STREAM_OUTPUT, /* kept, for launcher_read() */
	STREAM_ERRORS, /* likewise */
	STREAM_SHOWN,  /* our stderr */
	STREAM_PIPE,   /* read and dropped */
	STREAM_COUNT
};

struct launch {
	enum launch_kind kind;
	const char *path; /* of the program; if relative, to `dir` */
	char *const *argv, *const *envp;
	const char *dir, *input_path, *output_path; /* each may be NULL */
	enum stream output, errors;
	double timeout_s;      /* 0: none */
	bool needs_only_tail;  /* of STREAM_ERRORS, if that grows large */
	bool fixes_addresses;  /* no ASLR, where that is allowed */
	bool leaves_isolation; /* gets back what bench-isolate took away */
	/* Unless NULL, called as it runs. Returns the time to the next call. */
	double (*peek)(pid_t command, double elapsed_s);
};

enum start_step { STARTED, START_INPUT, START_OUTPUT, START_DIR, START_EXEC };

/* As wait4(2) writes it; libc's struct rusage differs on some systems. */
struct usage {
	struct usage_time {
		long s, us;
	} user, system;
	long peak_kib, unused_sizes[3];
	long minor_faults, major_faults, unused_counts[6];
	long voluntary_switches, forced_switches;
};

struct outcome {
	enum start_step failed_step;
	int start_errno;
	int wait_status;
	bool timed_out;
	int64_t wall_ns;
	struct usage usage;
	double counts[EVENT_COUNT]; /* zero, for a caller to fill in */
};

/* Call it early. It stops by itself on die(). */
void launcher_start(void);

/* Call it once stdin has been read: until then, Ctrl-C should just end us. */
void launcher_catch_interrupts(void);
void launcher_stop(void);
pid_t launcher_pid(void);

/* Ends the program, by interrupt_check(), if it is interrupted. */
struct outcome launcher_run(const struct launch *launch);

/*
 * Keeps us and the launcher on one CPU, or lets go. Waking another CPU takes
 * tens of microseconds, which a brief run would be charged with; a long run
 * might find that one CPU busy when it ends. Commands keep all their CPUs.
 */
void launcher_huddle(bool is_wanted);

/* The server's status if it had ended by itself; else 0. */
int launcher_stop_server(void);

/* Forgets what the two kept streams hold. */
void launcher_clear(void);

/* A descriptor for a kept stream, at its start. The caller closes it. */
int launcher_open(enum stream stream);

/* Appends a kept stream, or at most its last max_bytes. */
void launcher_read(enum stream stream, size_t max_bytes, struct buffer *into);

#endif
