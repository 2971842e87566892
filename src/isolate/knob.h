/* Everything about a machine that the audit reports and --system sets. */
#ifndef ISOLATE_KNOB_H
#define ISOLATE_KNOB_H

#include <sched.h>
#include <stdbool.h>

#include "base/span.h"

/* Knobs whose names the code needs. */
#define KNOB_CPUS "cpus"
#define KNOB_SHIELD "shield"

/* What the machine is to be quiet for. */
struct goal {
	cpu_set_t cpus; /* empty: no CPU in particular */
	bool wants_aslr;
};

enum state { STATE_OK, STATE_NOISY, STATE_UNAVAILABLE };

/* One file of a knob. It owns its strings. */
struct setting {
	const struct knob *knob;
	char *path;
	char *now;    /* NULL if unknown */
	char *wanted; /* NULL if any value will do */
	enum state state;
	bool is_selected; /* by the profile, if there is one */
};

/* Writing one knob of a family can change the others: all are saved. */
enum family { FAMILY_NONE, FAMILY_FREQUENCY, FAMILY_HOTPLUG };

struct knob {
	const char *name;
	const char *path;   /* a * stands for a number */
	const char *wanted; /* unless inspect() works it out */
	/*
	 * For a knob that is written: corrects `now` and `wanted` after its
	 * file was read. For any other: fills in the whole setting.
	 */
	void (*inspect)(struct setting *setting, const struct goal *goal);
	enum family family;
	bool may_refuse; /* its files come and go, and some cannot be set */
	const char *fix; /* only for a knob that is not simply written */
};

/* In the order they are set, and ended by a zeroed row. */
extern const struct knob knobs[];

static inline bool
knob_is_written(const struct knob *knob)
{
	return !knob->fix;
}

static inline bool
knob_is(const struct knob *knob, const char *name)
{
	return strcmp(knob->name, name) == 0;
}

/* In any letter case; NULL if there is none. */
const struct knob *knob_named(struct span name);
bool knob_has_path(const struct knob *knob, struct span path);

/* Whether it is a word, number, list or mask, as all written knobs hold. */
bool knob_takes(struct span value);

/* The file's value, for the caller to free; or NULL. */
char *knob_read(const char *path);

/* Writes only if the file, at this moment, holds something else. */
bool knob_write(const char *path, const char *value);

#endif
