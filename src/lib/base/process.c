#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

void
process_keep_statuses(void)
{
	signal(SIGCHLD, SIG_DFL);
}

pid_t
process_start(const char *const argv[], int in, int out, int err)
{
	const int streams[] = { in, out, err };
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t defaults;
	pid_t pid;

	process_keep_statuses();
	posix_spawn_file_actions_init(&actions);
	for (int fd = 0; fd < 3; fd++) {
		if (streams[fd] == PROCESS_NULL)
			posix_spawn_file_actions_addopen(
			    &actions, fd, "/dev/null", O_RDWR, 0);
		else
			posix_spawn_file_actions_adddup2(
			    &actions, streams[fd], fd);
	}
	sigemptyset(&defaults);
	sigaddset(&defaults, SIGPIPE);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigdefault(&attributes, &defaults);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
	const int failure = posix_spawnp(
	    &pid, argv[0], &actions, &attributes, (char *const *)argv, environ);

	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	errno = failure;
	return failure ? -1 : pid;
}

int
process_wait(pid_t pid)
{
	int status;

	while (waitpid(pid, &status, 0) < 0)
		if (errno != EINTR)
			return -1;
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* Files in memory, not pipes, so that neither stream can block the other. */
int
process_capture(
    const char *const argv[], struct buffer *out, struct buffer *err)
{
	struct buffer *const buffers[] = { out, err };
	int fds[] = { PROCESS_NULL, PROCESS_NULL };

	for (size_t i = 0; i < COUNT_OF(fds); i++)
		if (buffers[i] &&
		    (fds[i] = memfd_create("output", MFD_CLOEXEC)) < 0)
			die_errno("cannot capture the output of %s", argv[0]);
	const pid_t pid = process_start(argv, PROCESS_NULL, fds[0], fds[1]);
	const int status = pid < 0 ? -1 : process_wait(pid);
	const int cause = errno;

	for (size_t i = 0; i < COUNT_OF(fds); i++) {
		if (!buffers[i])
			continue;
		if (lseek(fds[i], 0, SEEK_SET) < 0 ||
		    !read_all(fds[i], buffers[i]))
			die_errno("cannot read the output of %s", argv[0]);
		close(fds[i]);
	}
	errno = cause;
	return status;
}

const char *
signal_name(int number)
{
	static const char *const names[] = { [SIGHUP] = "HUP",
		[SIGINT] = "INT",
		[SIGQUIT] = "QUIT",
		[SIGILL] = "ILL",
		[SIGTRAP] = "TRAP",
		[SIGABRT] = "ABRT",
		[SIGBUS] = "BUS",
		[SIGFPE] = "FPE",
		[SIGKILL] = "KILL",
		[SIGUSR1] = "USR1",
		[SIGSEGV] = "SEGV",
		[SIGUSR2] = "USR2",
		[SIGPIPE] = "PIPE",
		[SIGALRM] = "ALRM",
		[SIGTERM] = "TERM",
		[SIGSTOP] = "STOP",
		[SIGTSTP] = "TSTP",
		[SIGTTIN] = "TTIN",
		[SIGTTOU] = "TTOU",
		[SIGXCPU] = "XCPU",
		[SIGXFSZ] = "XFSZ",
		[SIGSYS] = "SYS" };
	static char digits[16];

	if (number > 0 && (size_t)number < COUNT_OF(names) && names[number])
		return names[number];
	snprintf(digits, sizeof digits, "%d", number);
	return digits;
}
