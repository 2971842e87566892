/*
 * Every page that this process touches counts towards each command's peak
 * memory, and the kernel maps 64 KiB of libc around each function called. So it
 * calls just two until its end: clone() and syscall().
 */
#include "measure/spawner.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "measure/descendants.h"

enum {
	STACK_BYTES = 64 << 10,
	ORPHANED_SIGNAL = SIGUSR2,
	MASK_BYTES = _NSIG / 8
};

static struct mailbox *box;
static sigset_t commands_mask;
static int requests_fd, replies_fd;
static pid_t parent;
static int64_t started_ns;

static int64_t
now_ns(void)
{
	long now[2] = { 0 };

	syscall(SYS_clock_gettime, CLOCK_MONOTONIC, now);
	return (int64_t)now[0] * 1000000000 + now[1];
}

static void
send_signal(long target, int number)
{
	if (target != 0)
		syscall(SYS_kill, target, number);
}

/* Hooks run in our own group, so the last call ends their leftovers and us. */
static void
end_everything(int signal_number)
{
	(void)signal_number;
	kill_with_descendants(box->running, SIGKILL);
	kill_with_descendants(box->server, SIGKILL);
	send_signal(-syscall(SYS_getpid), SIGKILL);
}

static bool
redirect(int target, const char *path, int flags, enum stream otherwise)
{
	const long fd = path ? syscall(SYS_openat, AT_FDCWD, path,
				   flags | O_CLOEXEC | O_LARGEFILE, 0666)
			     : box->streams[otherwise];

	return fd >= 0 && syscall(SYS_dup3, fd, target, 0) == target;
}

static enum start_step
set_up_child(const struct launch *launch)
{
	if (!redirect(STDIN_FILENO, launch->input_path, O_RDONLY, STREAM_NULL))
		return START_INPUT;
	if (!redirect(STDOUT_FILENO, launch->output_path,
		O_WRONLY | O_CREAT | O_TRUNC, launch->output) ||
	    !redirect(STDERR_FILENO, NULL, 0, launch->errors))
		return START_OUTPUT;
	if (launch->dir && syscall(SYS_chdir, launch->dir) != 0)
		return START_DIR;
	if (box->has_cpus) {
		/*
		 * The program and the launcher each stay queued until their
		 * next turn, and exec would move us off a CPU that looks so
		 * busy.
		 */
		syscall(SYS_sched_yield);
		syscall(SYS_sched_yield);
		syscall(SYS_sched_setaffinity, 0, sizeof box->cpus, &box->cpus);
	}
	if (launch->fixes_addresses)
		syscall(SYS_personality, (long)ADDR_NO_RANDOMIZE);
	if (launch->leaves_isolation)
		isolation_leave(&box->way_out);
	return START_EXEC;
}

/* Runs in our memory, while we are suspended, until it has called execve. */
static int
become_command(void *unused)
{
	const struct launch *launch = &box->launch;
	const bool has_own_group = launch->kind != LAUNCH_HOOK;
	const pid_t self = (pid_t)syscall(SYS_getpid);

	(void)unused;
	if (has_own_group)
		syscall(SYS_setpgid, 0, 0);
	syscall(SYS_prctl, PR_SET_PDEATHSIG, (long)SIGKILL);
	/* Told, then checked: a cancellation sees one or the other. */
	box->running = has_own_group ? -self : self;
	if (box->is_cancelled)
		return 1;
	const enum start_step step = set_up_child(launch);

	if (step == START_EXEC) {
		syscall(SYS_rt_sigprocmask, SIG_SETMASK, &commands_mask, NULL,
		    (long)MASK_BYTES);
		started_ns = now_ns();
		syscall(SYS_execve, launch->path, launch->argv, launch->envp);
	}
	box->outcome.failed_step = step;
	box->outcome.start_errno = errno;
	return errno == ENOENT ? 127 : 126;
}

static bool
wait_for(pid_t pid, int options)
{
	return syscall(SYS_wait4, pid, &box->outcome.wait_status, options,
		   &box->outcome.usage) == pid;
}

/* A command that wants the terminal is stopped, and would be so for ever. */
static void
reap(pid_t pid)
{
	struct outcome *outcome = &box->outcome;
	int wanted_terminal = 0;

	while (wait_for(pid, WUNTRACED) && WIFSTOPPED(outcome->wait_status)) {
		const int number = WSTOPSIG(outcome->wait_status);

		if (number == SIGTTIN || number == SIGTTOU) {
			wanted_terminal = number;
			send_signal(box->running, SIGKILL);
		}
	}
	outcome->wall_ns = now_ns() - started_ns;
	if (wanted_terminal)
		outcome->wait_status = wanted_terminal;
	if (box->running < 0)
		send_signal(box->running, SIGKILL);
}

static void
launch_command(void)
{
	static _Alignas(16) char stack[STACK_BYTES];
	const pid_t pid = clone(become_command, stack + sizeof stack,
	    CLONE_VM | CLONE_VFORK | SIGCHLD, NULL);

	if (pid < 0) {
		box->outcome.failed_step = START_EXEC;
		box->outcome.start_errno = errno;
		box->outcome.wait_status = 126 << 8;
	} else if (box->launch.kind == LAUNCH_SERVER &&
	    box->outcome.failed_step == STARTED) {
		box->server = -pid;
	} else {
		reap(pid);
	}
}

static void
stop_server(void)
{
	const pid_t pid = -box->server;

	box->running = -pid;
	if (!wait_for(pid, WNOHANG)) {
		send_signal(-pid, SIGTERM);
		reap(pid);
		box->outcome.wait_status = 0;
	}
	send_signal(-pid, SIGKILL);
	box->server = 0;
}

static int
serve(void *name)
{
	char request = REQUEST_QUIT;

	syscall(SYS_setpgid, 0, 0);
	syscall(SYS_prctl, PR_SET_NAME, name);
	syscall(SYS_prctl, PR_SET_PDEATHSIG, (long)ORPHANED_SIGNAL);
	/* So that the program alone decides when its output ends. */
	redirect(STDOUT_FILENO, NULL, 0, STREAM_NULL);
	if (syscall(SYS_getppid) != parent)
		return 0;
	while (syscall(SYS_read, requests_fd, &request, 1L) == 1 &&
	    request != REQUEST_QUIT) {
		if (request == REQUEST_LAUNCH)
			launch_command();
		else
			stop_server();
		box->running = 0;
		if (syscall(SYS_write, replies_fd, &request, 1L) != 1)
			break;
	}
	end_everything(0);
	return 0;
}

/* It inherits its signal handling, so that it need not call libc for that. */
pid_t
spawner_start(struct mailbox *mailbox, int its_requests_fd, int its_replies_fd)
{
	static _Alignas(16) char stack[STACK_BYTES];
	static char name[] = "bench-launcher";
	const struct sigaction orphaned = { .sa_handler = end_everything,
		.sa_flags = SA_RESTART };
	struct sigaction before;
	sigset_t all_others;

	box = mailbox;
	requests_fd = its_requests_fd;
	replies_fd = its_replies_fd;
	parent = getpid();
	sigfillset(&all_others);
	sigdelset(&all_others, ORPHANED_SIGNAL);
	sigprocmask(SIG_SETMASK, &all_others, &commands_mask);
	sigaction(ORPHANED_SIGNAL, &orphaned, &before);
	const pid_t pid = clone(serve, stack + sizeof stack, SIGCHLD, name);

	sigaction(ORPHANED_SIGNAL, &before, NULL);
	sigprocmask(SIG_SETMASK, &commands_mask, NULL);
	return pid;
}
