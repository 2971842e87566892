/* The machine's CPUs, and how they are related. */
#ifndef ISOLATE_TOPOLOGY_H
#define ISOLATE_TOPOLOGY_H

#include <sched.h>

#define CGROUP_ROOT "/sys/fs/cgroup"

cpu_set_t topology_online(void);

/* The online CPUs that this process may run on. */
cpu_set_t topology_allowed(void);

/* Those that it may ask for: online, and in its cpuset of cgroup v2. */
cpu_set_t topology_permitted(void);

/* The folder of its group in cgroup v2, else the root's; to be freed. */
char *topology_cgroup(void);

/* The CPUs that the kernel was booted to keep free, with isolcpus. */
cpu_set_t topology_isolated(void);

/* The threads of the CPU's core, itself included. */
cpu_set_t topology_core(int cpu);

/* Those of `cpus` that are the small cores of a hybrid processor. */
cpu_set_t topology_slow(const cpu_set_t *cpus);

/* The NUMA node that has all of `cpus`, or -1. */
int topology_node(const cpu_set_t *cpus);

#endif
