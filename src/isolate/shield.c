#include "shield.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cpus.h"
#include "base/isolation.h"
#include "base/memory.h"
#include "sysroot.h"
#include "topology.h"

#define CONTROL CGROUP_ROOT "/cgroup.subtree_control"
#define CPUS SHIELD_PATH "/cpuset.cpus"
#define PARTITION SHIELD_PATH "/cpuset.cpus.partition"
#define MEMBERS SHIELD_PATH "/cgroup.procs"

/* Processes that are ending hold on to a group for a moment. */
enum { REMOVE_TRIES = 200, REMOVE_PAUSE_US = 10000 };

bool
shield_has_controller(void)
{
	return sysroot_has_word(CONTROL, "cpuset");
}

/* A plain file under --sysroot would take "+cpuset" for its whole contents. */
static bool
can_add_controller(void)
{
	const int fd = open(sysroot_path(CONTROL), O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return false;
	const bool is_real = isolation_is_cgroup_file(fd);

	close(fd);
	return is_real &&
	    sysroot_has_word(CGROUP_ROOT "/cgroup.controllers", "cpuset");
}

bool
shield_is_possible(const cpu_set_t *cpus)
{
	const cpu_set_t online = topology_online();

	return CPU_COUNT(cpus) > 0 && !cpus_within(&online, cpus) &&
	    (shield_has_controller() || can_add_controller()) &&
	    access(sysroot_path(SHIELD_PATH), F_OK) != 0;
}

/* The kernel accepts the write, and then reads "root invalid (why)". */
bool
shield_is_up(void)
{
	char *kind = sysroot_read(PARTITION);
	const bool is_up = span_is(span_of(kind), "root") ||
	    span_is(span_of(kind), "isolated");

	free(kind);
	return is_up;
}

/*
 * New kernels want an `isolated` partition around isolcpus, and Linux 6.12 only
 * if that is said before the CPUs. Old kernels lack that kind.
 */
static bool
make_partition(const cpu_set_t *cpus)
{
	const cpu_set_t isolated = topology_isolated();
	const bool has_kind = cpus_within(cpus, &isolated) &&
	    sysroot_write(PARTITION, "isolated", O_CREAT);
	char *list = cpus_format(cpus);
	const bool written = sysroot_write(CPUS, list, O_CREAT) &&
	    (has_kind || sysroot_write(PARTITION, "root", O_CREAT));

	free(list);
	return written;
}

bool
shield_raise(const cpu_set_t *cpus)
{
	if ((!shield_has_controller() &&
		!sysroot_write(CONTROL, "+cpuset", 0)) ||
	    mkdir(sysroot_path(SHIELD_PATH), 0755) != 0 ||
	    !make_partition(cpus))
		return false;
	const bool is_up = shield_is_up();

	errno = EINVAL;
	return is_up;
}

/* The members' file of this process's group, but never the shield's. */
static char *
home_members(void)
{
	char *folder = topology_cgroup();
	char *path = xasprintf("%s/cgroup.procs",
	    strcmp(folder, SHIELD_PATH) == 0 ? CGROUP_ROOT : folder);

	free(folder);
	return path;
}

static void
export_way_out(void)
{
	char *home = home_members();
	const int fd = open(sysroot_path("%s", home), O_WRONLY);

	free(home);
	if (fd < 0)
		return;
	char *number = xasprintf("%d", fcntl(fd, F_DUPFD, FIRST_INHERITED_FD));

	setenv(ISOLATION_CGROUP_FD, number, true);
	free(number);
	close(fd);
}

bool
shield_enter(void)
{
	export_way_out();
	return sysroot_write(MEMBERS, "0", O_CREAT);
}

/* What the command has left running lives on, under its old group's limits. */
static void
evict(void)
{
	char *pids = sysroot_read(MEMBERS), *rest = pids;
	char *home = home_members();

	for (const char *pid; (pid = strsep(&rest, "\n")) && *pid;)
		sysroot_write(home, pid, 0);
	free(home);
	free(pids);
}

static bool
remove_group(void)
{
	static const char *const files[] = { CPUS, PARTITION, MEMBERS };

	/* Gives the CPUs back at once, however long the rest takes. */
	sysroot_write(PARTITION, "member", 0);
	/* Only under --sysroot do they not go with the folder. */
	for (size_t i = 0; i < COUNT_OF(files); i++)
		unlink(sysroot_path("%s", files[i]));
	for (int tries = 0; rmdir(sysroot_path(SHIELD_PATH)) != 0; tries++) {
		if (errno != EBUSY || tries == REMOVE_TRIES)
			return errno == ENOENT;
		evict();
		usleep(REMOVE_PAUSE_US);
	}
	return true;
}

bool
shield_lower(bool keep_controller)
{
	/* EBUSY: another group has come to depend on the controller. */
	return remove_group() &&
	    (keep_controller || !shield_has_controller() ||
		sysroot_write(CONTROL, "-cpuset", 0) || errno == EBUSY);
}
