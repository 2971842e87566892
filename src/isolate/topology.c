#include "topology.h"

#include <math.h>
#include <stdlib.h>

#include "base/cpus.h"
#include "base/memory.h"
#include "sysroot.h"

#define NODE_PREFIX "/sys/devices/system/node/node"

/* Cores of one kind differ too, by a few percent. */
static const double SLOW_RATIO = 0.9;

/* Read from the file, where there is one, so that --sysroot covers it. */
static cpu_set_t
read_affinity(void)
{
	char *list = sysroot_line("/proc/self/status", "Cpus_allowed_list:");
	cpu_set_t set;

	if (!cpus_parse(span_of(list), &set) &&
	    sched_getaffinity(0, sizeof set, &set) != 0)
		die_errno("cannot find the allowed CPUs");
	free(list);
	return set;
}

cpu_set_t
topology_online(void)
{
	const cpu_set_t online = sysroot_cpus(CPU_FOLDER "/online");

	return CPU_COUNT(&online) > 0 ? online : read_affinity();
}

cpu_set_t
topology_allowed(void)
{
	const cpu_set_t online = topology_online();
	cpu_set_t allowed = read_affinity();

	CPU_AND(&allowed, &allowed, &online);
	return allowed;
}

char *
topology_cgroup(void)
{
	char *name = sysroot_line("/proc/self/cgroup", "0::");
	char *folder = xasprintf(CGROUP_ROOT "%s", name ? name : "");

	free(name);
	return folder;
}

/* A group without the controller is bound by the nearest one above with it. */
cpu_set_t
topology_permitted(void)
{
	char *folder = topology_cgroup();
	cpu_set_t cpus;

	do {
		cpus = sysroot_cpus("%s/cpuset.cpus.effective", folder);
		*strrchr(folder, '/') = '\0';
	} while (
	    CPU_COUNT(&cpus) == 0 && strlen(folder) >= strlen(CGROUP_ROOT));
	free(folder);
	return CPU_COUNT(&cpus) > 0 ? cpus : topology_online();
}

cpu_set_t
topology_isolated(void)
{
	return sysroot_cpus(CPU_FOLDER "/isolated");
}

cpu_set_t
topology_core(int cpu)
{
	cpu_set_t core = sysroot_cpus(
	    CPU_FOLDER "/cpu%d/topology/thread_siblings_list", cpu);

	CPU_SET(cpu, &core);
	return core;
}

/* Adds the CPUs whose number in that file is well below the highest. */
static void
add_laggards(const cpu_set_t *cpus, const char *file, cpu_set_t *slow)
{
	double speeds[MAX_CPUS], top = 0;

	FOR_EACH_CPU (cpu, cpus) {
		speeds[cpu] = sysroot_number(CPU_FOLDER "/cpu%d/%s", cpu, file);
		top = fmax(top, speeds[cpu]);
	}
	FOR_EACH_CPU (cpu, cpus)
		if (speeds[cpu] < SLOW_RATIO * top)
			CPU_SET(cpu, slow);
}

cpu_set_t
topology_slow(const cpu_set_t *cpus)
{
	cpu_set_t slow = sysroot_cpus("/sys/devices/cpu_atom/cpus");

	add_laggards(cpus, "cpu_capacity", &slow);
	if (CPU_COUNT(&slow) == 0)
		add_laggards(cpus, "cpufreq/cpuinfo_max_freq", &slow);
	return slow;
}

int
topology_node(const cpu_set_t *cpus)
{
	struct strlist lists = sysroot_glob(NODE_PREFIX "*/cpulist");
	int node = -1;

	for (size_t i = 0; i < lists.count; i++) {
		const cpu_set_t members = sysroot_cpus("%s", lists.items[i]);

		if (cpus_within(cpus, &members))
			node = atoi(lists.items[i] + strlen(NODE_PREFIX));
	}
	strlist_free(&lists);
	return node;
}
