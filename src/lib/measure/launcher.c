#include "measure/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/process.h"
#include "measure/descendants.h"
#include "measure/spawner.h"

/* How long a hook or a server has to end after SIGTERM. */
#define GRACE_S 2.0
#define FIRST_PEEK_S 0.001
#define TRIM_EVERY_S 0.1

enum { TAIL_BYTES = 16 << 20 };

static struct mailbox *box;
static pid_t spawner;
static int requests_fd, replies_fd, drain_fd;
static size_t text_used;

/* Async-signal-safe. */
static void
cancel(int signal_number)
{
	box->is_cancelled = true;
	const pid_t target = box->running;

	kill_with_descendants(target, target < 0 ? SIGKILL : signal_number);
}

/* A hook may be a build, which should get to remove its half-made files. */
static void
on_interrupt(void)
{
	if (spawner == 0)
		return;
	cancel(SIGTERM);
	if (box->running > 0)
		kill(-spawner, SIGTERM);
}

static int
checked_fd(int fd)
{
	if (fd < 0)
		die_errno("cannot start the launcher");
	return fd;
}

static void
make_pipe(int *read_end, int *write_end)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		die_errno("cannot start the launcher");
	*read_end = ends[0];
	*write_end = ends[1];
}

static int
make_kept_stream(void)
{
	const int fd = checked_fd(memfd_create("bench-output", MFD_CLOEXEC));

	fcntl(fd, F_SETFL, O_APPEND);
	return fd;
}

static void
make_streams(int streams[static STREAM_COUNT])
{
	streams[STREAM_NULL] =
	    checked_fd(open("/dev/null", O_RDWR | O_CLOEXEC));
	streams[STREAM_OUTPUT] = make_kept_stream();
	streams[STREAM_ERRORS] = make_kept_stream();
	streams[STREAM_SHOWN] =
	    checked_fd(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3));
	make_pipe(&drain_fd, &streams[STREAM_PIPE]);
}

void
launcher_start(void)
{
	int its_requests_fd, its_replies_fd;

	box = mmap(NULL, sizeof *box, PROT_READ | PROT_WRITE,
	    MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (box == MAP_FAILED)
		die_errno("cannot start the launcher");
	make_streams(box->streams);
	box->way_out = isolation_find_exit();
	make_pipe(&its_requests_fd, &requests_fd);
	make_pipe(&replies_fd, &its_replies_fd);
	process_keep_statuses();
	if ((spawner = spawner_start(box, its_requests_fd, its_replies_fd)) < 0)
		die_errno("cannot start the launcher");
	/* its_requests_fd stays open, so that no request can raise SIGPIPE. */
	close(its_replies_fd);
	error_on_die(launcher_stop);
}

pid_t
launcher_pid(void)
{
	return spawner;
}

void
launcher_catch_interrupts(void)
{
	interrupt_catch(on_interrupt);
}

void
launcher_stop(void)
{
	const pid_t pid = spawner;

	if (pid == 0)
		return;
	cancel(SIGKILL);
	spawner = 0;
	write_all(requests_fd, (struct span){ &(char){ REQUEST_QUIT }, 1 });
	process_wait(pid);
}

void
launcher_huddle(bool is_wanted)
{
	cpu_set_t one;

	if (spawner == 0 || is_wanted == box->has_cpus)
		return;
	if (is_wanted &&
	    sched_getaffinity(0, sizeof box->cpus, &box->cpus) != 0)
		return;
	CPU_ZERO(&one);
	CPU_SET(sched_getcpu(), &one);
	sched_setaffinity(0, sizeof one, is_wanted ? &one : &box->cpus);
	sched_setaffinity(spawner, sizeof one, is_wanted ? &one : &box->cpus);
	box->has_cpus = is_wanted;
}

static void *
reserve_text(size_t size)
{
	void *room = box->text + text_used;

	if (size > sizeof box->text - text_used)
		die("a command and its environment take more than %zu MiB",
		    sizeof box->text >> 20);
	text_used += size;
	return room;
}

static char *
share_string(const char *string)
{
	const size_t size = string ? strlen(string) + 1 : 0;

	return string ? memcpy(reserve_text(size), string, size) : NULL;
}

static char **
share_strings(char *const strings[])
{
	size_t count = 0;

	while (strings[count])
		count++;
	reserve_text(-text_used % sizeof(char *));
	char **copies = reserve_text((count + 1) * sizeof(char *));

	for (size_t i = 0; i <= count; i++)
		copies[i] = share_string(strings[i]);
	return copies;
}

/* False if the deadline passes, or a signal comes, before the reply. */
static bool
await_reply(double deadline_s)
{
	struct pollfd fds[] = { { replies_fd, POLLIN, 0 },
		{ drain_fd, POLLIN, 0 } };
	static char dropped[1 << 16];

	do {
		const double left_ms = ceil((deadline_s - clock_now_s()) * 1e3);

		if (left_ms <= 0)
			return poll(fds, 1, 0) > 0;
		if (poll(fds, 2,
			isinf(left_ms) ? -1 : (int)fmin(left_ms, 1e9)) < 0)
			return false;
		if (fds[1].revents &&
		    read(drain_fd, dropped, sizeof dropped) < 0)
			return false;
	} while (!fds[0].revents);
	return true;
}

/* Returns when to do so again. */
static double
peek(double started_s)
{
	const pid_t command = abs(atomic_load(&box->running));
	const double now_s = clock_now_s();

	return now_s +
	    (command ? box->launch.peek(command, now_s - started_s)
		     : FIRST_PEEK_S);
}

/* The stream is in memory, which `yes >&2` would use up. Returns as peek(). */
static double
trim_errors(void)
{
	const int fd = box->streams[STREAM_ERRORS];
	const off_t excess = lseek(fd, 0, SEEK_END) - TAIL_BYTES;

	if (excess > 0)
		fallocate(
		    fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, excess);
	return clock_now_s() + TRIM_EVERY_S;
}

static struct outcome
ask(char request, double timeout_s)
{
	const double started_s = clock_now_s();
	double deadline_s = timeout_s > 0 ? started_s + timeout_s : INFINITY;
	double peek_s = request == REQUEST_LAUNCH && box->launch.peek
	    ? started_s + FIRST_PEEK_S
	    : INFINITY;
	double trim_s =
	    box->launch.needs_only_tail ? started_s + TRIM_EVERY_S : INFINITY;
	bool timed_out = false;

	box->outcome = (struct outcome){ 0 };
	box->is_cancelled = false;
	interrupt_check();
	write_all(requests_fd, (struct span){ &request, 1 });
	while (!await_reply(fmin(deadline_s, fmin(peek_s, trim_s)))) {
		if (clock_now_s() >= trim_s)
			trim_s = trim_errors();
		if (clock_now_s() >= peek_s)
			peek_s = peek(started_s);
		if (clock_now_s() >= deadline_s) {
			cancel(SIGKILL);
			timed_out = true;
			deadline_s = INFINITY;
		} else if (interrupt_is_pending()) {
			deadline_s = fmin(deadline_s, clock_now_s() + GRACE_S);
		}
	}
	if (read(replies_fd, &request, 1) != 1) {
		launcher_stop();
		die("the launcher was killed");
	}
	interrupt_check();
	box->outcome.timed_out = timed_out;
	return box->outcome;
}

struct outcome
launcher_run(const struct launch *launch)
{
	if (spawner == 0)
		return (struct outcome){ .failed_step = START_EXEC,
			.start_errno = ESRCH,
			.wait_status = 126 << 8 };
	text_used = 0;
	box->launch = *launch;
	box->launch.argv = share_strings(launch->argv);
	box->launch.envp = share_strings(launch->envp);
	box->launch.path = share_string(launch->path);
	box->launch.dir = share_string(launch->dir);
	box->launch.input_path = share_string(launch->input_path);
	box->launch.output_path = share_string(launch->output_path);
	struct outcome outcome = ask(REQUEST_LAUNCH, launch->timeout_s);

	/* The deadline may have passed while we were suspended. */
	outcome.timed_out |= launch->timeout_s > 0 &&
	    (double)outcome.wall_ns > launch->timeout_s * 1e9;
	return outcome;
}

int
launcher_stop_server(void)
{
	return spawner && box->server
	    ? ask(REQUEST_STOP_SERVER, GRACE_S).wait_status
	    : 0;
}

void
launcher_clear(void)
{
	for (enum stream stream = STREAM_OUTPUT; stream <= STREAM_ERRORS;
	     stream++)
		if (lseek(box->streams[stream], 0, SEEK_END) > 0 &&
		    ftruncate(box->streams[stream], 0) != 0)
			die_errno("cannot drop a command's output");
}

int
launcher_open(enum stream stream)
{
	const int fd = fcntl(box->streams[stream], F_DUPFD_CLOEXEC, 3);

	if (fd < 0 || lseek(fd, 0, SEEK_SET) != 0)
		die_errno("cannot read a command's output");
	return fd;
}

void
launcher_read(enum stream stream, size_t max_bytes, struct buffer *into)
{
	const int fd = box->streams[stream];
	const size_t size = (size_t)lseek(fd, 0, SEEK_END);

	if (lseek(fd, size > max_bytes ? (off_t)(size - max_bytes) : 0,
		SEEK_SET) < 0 ||
	    !read_all(fd, into))
		die_errno("cannot read a command's output");
}
