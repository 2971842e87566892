/*
 * Samples in memory, in groups. Every string here is interned and lives as long
 * as the dataset: equal text has equal pointers, and absent text is `empty`.
 */
#ifndef SAMPLES_DATASET_H
#define SAMPLES_DATASET_H

#include "base/dict.h"
#include "base/lines.h"
#include "base/option.h"
#include "base/strlist.h"
#include "samples/points.h"
#include "samples/sample.h"

/* The labels that say where a side came from, not what it measured. */
enum provenance {
	FROM_COMMIT,
	FROM_HOST,
	FROM_ISOLATION,
	FROM_URL,
	FROM_EPOCH,
	PROVENANCE_COUNT
};

extern const char *const provenance_names[PROVENANCE_COUNT];

bool label_is_provenance(const char *label);

struct dataset_options {
	struct strlist ignored; /* columns to pool over, in lower case */
	struct strlist metrics; /* if any are named, the others are dropped */
	/* This column's cell is `side` in the group, and no label; or NULL. */
	const char *side_column;
	/* This column's cell is `step` in the origin, and no label; or NULL. */
	const char *series_column;
	bool provenance_splits; /* it is a label like any other, too */
	bool inputs_split;	/* no group spans two inputs */
	bool takes_aborted;	/* else an `aborted` row is trouble */
};

/* Takes --ignore COLUMN, or a list of them. */
void dataset_ignore(
    struct dataset_options *options, const struct option_use *use);
void dataset_options_free(struct dataset_options *options);

/* What a row says of its making. Many rows share one. */
struct origin {
	uint32_t batch_number; /* the same for one batch; 0 for none */
	bool is_aborted;       /* some row of this origin is */
	const char *batch;
	const char *step;
	const char *from[PROVENANCE_COUNT];
};

/* Interned too: the same labels have the same address. */
struct labels {
	size_t count;	      /* any later ones are empty */
	const char *values[]; /* parallel to the dataset's label_names */
};

struct group {
	const char *name, *variant, *metric, *side;
	const struct labels *labels;
	const char *unit;   /* of its good rows, if it has any */
	enum better better; /* never unstated */
	uint32_t input;	    /* where its first row was, from 0 */
	bool has_variant;   /* else the variant is the input's path */
	bool has_value;	    /* some row is good */
	size_t count;	    /* of points: good and failed rows, not skipped */
	struct points points;
};

struct dataset {
	struct group *groups; /* all three in order of first appearance */
	struct origin *origins;
	const char **label_names;
	size_t group_count, origin_count, label_count;
	const char **inputs; /* paths, as given */
	size_t input_count;
	const char *empty;
	size_t aborted_count;

	const struct dataset_options *options;
	struct dict text, label_sets, group_keys, origin_keys, batches, columns;
	struct arena points;
};

/* The options must outlive the dataset. */
void dataset_init(struct dataset *data, const struct dataset_options *options);

/*
 * Adds the rows of an input that is open, and closes it. Dies at a row that it
 * cannot read, and if there is none.
 */
void dataset_read(struct dataset *data, const struct lines *in);

/* The same for each path, or for stdin if there is none. */
void dataset_read_paths(
    struct dataset *data, char *const paths[], size_t count);
bool dataset_has_metric(const struct dataset *data, const char *metric);
void dataset_free(struct dataset *data);

static inline const char *
label_value(const struct labels *labels, size_t index)
{
	return index < labels->count ? labels->values[index] : "";
}

#endif
