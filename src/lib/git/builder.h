/*
 * Checks out and builds revisions in work trees of its own. The user's checkout
 * is only read; commands find it in BENCH_ORIGIN.
 */
#ifndef GIT_BUILDER_H
#define GIT_BUILDER_H

#include "git/checkout.h"
#include "git/pool.h"

/*
 * Runs a shell command with more variables, given as shell words or NULL, and
 * tells if it worked. With `errors` NULL, both streams go to `output`.
 */
typedef bool command_runner(const char *command, const char *dir,
    const char *env, struct buffer *output, struct buffer *errors);

/* All of it is borrowed. */
struct build_options {
	const struct repository *origin; /* NULL: builds get empty folders */
	const char *command;		 /* or NULL */
	const struct strlist *pins;	 /* each DIR=COMMAND; or NULL */
	const char *log_dir;		 /* or NULL */
	command_runner *run;
	size_t tree_count;
	uint64_t session; /* finished builds of this session are used again */
};

/* What to build. */
struct source {
	const char *commit;
	const char *env;   /* for the build, as shell words; or NULL */
	const char *rival; /* a commit that it is compared with; or NULL */
	const struct hold *holds;
	bool is_snapshot;
};

struct builder {
	struct build_options options;
	char *folder, *tree_name;
	char *store; /* of snapshots, once there is one */
	struct pin *pins;
	size_t pin_count;
	struct pool pool;
	size_t build_count; /* failed ones too */
	/* After a failure: "does not build" or the like, and the output. */
	const char *failure;
	struct buffer log;
};

/* Where a project's work trees are. The caller frees it. */
char *builder_folder(const struct repository *origin);
void builder_open(struct builder *builder, const struct build_options *options);
void builder_close(struct builder *builder);

/* A commit of the user's files as they are now. The caller frees it. */
char *builder_snapshot(struct builder *builder);

/* Tells sources apart, and is never 0. */
uint64_t source_hash(const struct source *source);

/*
 * The slot that holds a finished build, or NULL. It counts as used: the slots
 * used longest ago are taken for new builds. Its notes are its parts.
 */
struct slot *builder_find(
    struct builder *builder, const struct source *source, bool is_afresh);

/*
 * Builds over an earlier build, unless `is_afresh`; or if that fails, afresh.
 * NULL if it cannot be built. A full disk is trouble.
 */
struct slot *builder_build(
    struct builder *builder, const struct source *source, bool is_afresh);

/* The user's folder, within a slot. The caller frees it. */
char *builder_dir(const struct builder *builder, const struct slot *slot);

/* Copies a built tree to `dir`/`name`, in place of an earlier copy. */
void builder_keep(const struct builder *builder, const struct slot *slot,
    const char *dir, const char *name);

/* Writes `dir`/KIND-COMMIT.log. */
void builder_write_log(const char *dir, const char *kind,
    const struct source *source, struct span text);

#endif
