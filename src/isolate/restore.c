#include "restore.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/process.h"
#include "journal.h"
#include "profile.h"
#include "shield.h"

/* One write can undo or unblock another, so they are gone over again. */
enum { PASSES = 3 };

static struct {
	int journal;
	pid_t owner, watcher;
} guard;

static bool
restore_row(const struct setting *row)
{
	/* The row says whether the cpuset controller was on. */
	if (knob_is(row->knob, KNOB_SHIELD))
		return shield_lower(strcmp(row->wanted, "on") == 0);
	return !knob_is_written(row->knob) ||
	    knob_write(row->path, row->wanted) ||
	    (errno == ENOENT && row->knob->may_refuse);
}

static bool
restore_or_tell(const struct setting *row, bool is_last_pass)
{
	const bool done = restore_row(row);

	if (!done && is_last_pass)
		notice("cannot put %s back to '%s': %s; --restore tries again",
		    row->path, row->wanted, strerror(errno));
	return done;
}

/*
 * The shield goes last. On Linux 6.1, lowering it confines the root group's
 * processes for good to the CPUs that are online at that moment.
 */
static bool
restore_rows(const struct setting_list *rows, bool is_last_pass)
{
	const struct setting *shield = profile_find(rows, KNOB_SHIELD);
	bool done = true;

	for (size_t i = rows->count; i-- > 0;)
		if (&rows->items[i] != shield)
			done &= restore_or_tell(&rows->items[i], is_last_pass);
	return (!shield || restore_or_tell(shield, is_last_pass)) && done;
}

bool
restore_journal(int journal)
{
	struct setting_list rows = { 0 };
	const bool is_loaded = journal_load(journal, &rows);
	bool done = false;

	for (int pass = 1; is_loaded && pass <= PASSES; pass++)
		done = restore_rows(&rows, pass == PASSES);
	if (done)
		journal_remove(journal);
	setting_list_free(&rows);
	return done;
}

/* Its own session and name keep it from being killed along with us. */
static _Noreturn void
watch(int lifeline)
{
	sigset_t all;
	char byte;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	setsid();
	prctl(PR_SET_NAME, "bench-watcher");
	while (read(lifeline, &byte, 1) != 0)
		;
	_exit(!restore_journal(guard.journal));
}

static void
restore_on_die(void)
{
	if (getpid() == guard.owner)
		restore_now();
}

void
restore_guard(int journal)
{
	int lifeline[2];

	guard.journal = journal;
	guard.owner = getpid();
	error_on_die(restore_on_die);
	if (pipe2(lifeline, O_CLOEXEC) != 0 || (guard.watcher = fork()) < 0)
		die_errno("cannot start the watcher");
	if (guard.watcher == 0) {
		close(lifeline[1]);
		watch(lifeline[0]);
	}
	close(lifeline[0]);
}

bool
restore_now(void)
{
	const bool done = restore_journal(guard.journal);

	restore_never();
	return done;
}

void
restore_never(void)
{
	if (guard.watcher > 0) {
		kill(guard.watcher, SIGKILL);
		process_wait(guard.watcher);
	}
	guard.owner = guard.watcher = 0;
}
