#include "choice.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "activity.h"
#include "base/cpus.h"
#include "base/isolation.h"
#include "base/memory.h"
#include "sysroot.h"
#include "topology.h"

/* What speaks against a CPU, the weightiest first. */
enum flaw {
	FLAW_UNPREPARED,
	FLAW_NOT_ISOLATED,
	FLAW_SLOW,
	FLAW_NEEDS_SMT,
	FLAW_BUSY,
	FLAW_CPU_ZERO,
	FLAW_CORE_BUSY,
	FLAW_CORE_ZERO,
	FLAW_SECOND_THREAD,
	FLAW_CORE_INTERRUPTS,
	FLAW_COUNT
};

struct candidate {
	int cpu, first_thread;
	double flaws[FLAW_COUNT];
};

struct ranking {
	struct candidate *candidates; /* the best first */
	size_t count;
};

struct facts {
	cpu_set_t prepared, isolated, slow, busy;
	double interrupts[MAX_CPUS];
	bool is_for_tuning;
};

static struct candidate
assess(int cpu, const struct facts *facts)
{
	const cpu_set_t core = topology_core(cpu);
	struct candidate candidate = { cpu, cpus_next(&core, 0),
		{ [FLAW_UNPREPARED] = !CPU_ISSET(cpu, &facts->prepared),
		    [FLAW_NOT_ISOLATED] = !CPU_ISSET(cpu, &facts->isolated),
		    [FLAW_SLOW] = CPU_ISSET(cpu, &facts->slow),
		    [FLAW_BUSY] = CPU_ISSET(cpu, &facts->busy),
		    [FLAW_CPU_ZERO] = cpu == 0,
		    [FLAW_CORE_ZERO] = CPU_ISSET(0, &core) } };

	candidate.flaws[FLAW_SECOND_THREAD] = cpu != candidate.first_thread;
	candidate.flaws[FLAW_NEEDS_SMT] =
	    facts->is_for_tuning && cpu != candidate.first_thread;
	FOR_EACH_CPU (thread, &core) {
		candidate.flaws[FLAW_CORE_BUSY] +=
		    CPU_ISSET(thread, &facts->busy);
		candidate.flaws[FLAW_CORE_INTERRUPTS] +=
		    facts->interrupts[thread];
	}
	return candidate;
}

static int
compare_candidates(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	for (int i = 0; i < FLAW_COUNT; i++)
		if (a->flaws[i] != b->flaws[i])
			return a->flaws[i] < b->flaws[i] ? -1 : 1;
	return b->cpu - a->cpu;
}

/* Processes start without the isolated CPUs, which is not a ban on them. */
static cpu_set_t
eligible_cpus(const cpu_set_t *isolated)
{
	const cpu_set_t online = topology_online();
	const cpu_set_t allowed = topology_allowed();
	const cpu_set_t withheld = cpus_without(&online, &allowed);

	if (CPU_COUNT(&withheld) > 0 && cpus_within(&withheld, isolated))
		return topology_permitted();
	return allowed;
}

/* Fills in the facts that are the same for every caller. */
static struct ranking
rank(struct facts *facts)
{
	struct ranking ranking = { 0 };

	facts->isolated = topology_isolated();
	const cpu_set_t eligible = eligible_cpus(&facts->isolated);

	facts->slow = topology_slow(&eligible);
	activity_count_interrupts(facts->interrupts);
	FOR_EACH_CPU (cpu, &eligible)
		APPEND(ranking.candidates, ranking.count, assess(cpu, facts));
	if (ranking.count > 0)
		qsort(ranking.candidates, ranking.count,
		    sizeof *ranking.candidates, compare_candidates);
	return ranking;
}

/* Frees the ranking. */
static cpu_set_t
take(struct ranking *ranking, size_t place)
{
	cpu_set_t chosen;

	CPU_ZERO(&chosen);
	if (place < ranking->count)
		CPU_SET(ranking->candidates[place].cpu, &chosen);
	free(ranking->candidates);
	return chosen;
}

cpu_set_t
choice_best(void)
{
	struct ranking ranking = rank(&(struct facts){ .is_for_tuning = true });

	return take(&ranking, 0);
}

/*
 * A lock on a folder of sysfs needs no rights, is seen by all users and ends
 * with its holder. False only if someone else has it.
 */
static bool
lock_folder(const char *path)
{
	const int fd = open(path, O_RDONLY);

	if (fd < 0)
		return true;
	const bool locked = flock(fd, LOCK_EX | LOCK_NB) == 0;

	if (locked)
		fcntl(fd, F_DUPFD, FIRST_INHERITED_FD);
	close(fd);
	return locked;
}

static bool
claim_cpu(int cpu)
{
	return lock_folder(sysroot_path(CPU_FOLDER "/cpu%d", cpu));
}

static bool
claim_core(int first_thread)
{
	return lock_folder(
	    sysroot_path(CPU_FOLDER "/cpu%d/topology", first_thread));
}

/* A core of our own, else a thread of our own, else the best, shared. */
static size_t
claim_place(const struct ranking *ranking)
{
	for (size_t i = 0; i < ranking->count; i++)
		if (claim_core(ranking->candidates[i].first_thread) &&
		    claim_cpu(ranking->candidates[i].cpu))
			return i;
	for (size_t i = 0; i < ranking->count; i++)
		if (claim_cpu(ranking->candidates[i].cpu))
			return i;
	return 0;
}

cpu_set_t
choice_claim_quietest(const cpu_set_t *prepared, const cpu_set_t *busy)
{
	struct ranking ranking =
	    rank(&(struct facts){ .prepared = *prepared, .busy = *busy });

	return take(&ranking, claim_place(&ranking));
}

void
choice_claim(const cpu_set_t *cpus)
{
	FOR_EACH_CPU (cpu, cpus) {
		const cpu_set_t core = topology_core(cpu);

		claim_core(cpus_next(&core, 0));
		claim_cpu(cpu);
	}
}
