/* JSON, as an index over the text: eight bytes for each key and value. */
#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

#include <stdint.h>

#include "base/lines.h"
#include "base/memory.h"

enum { MAX_JSON_DEPTH = 200 };

/* Bare NaN and Infinity are numbers, as harnesses write them. */
enum json_kind {
	JSON_ABSENT,
	JSON_NULL,
	JSON_BOOLEAN,
	JSON_NUMBER,
	JSON_STRING,
	JSON_ARRAY,
	JSON_OBJECT
};

struct json_node {
	uint32_t offset;
	uint32_t size; /* bytes; of an array or object, the nodes inside it */
};

struct json_file {
	struct lines *in;
	/* Takes comments, stray or missing commas, and keys in any case. */
	bool is_lenient;
	struct span text;
	size_t next;
	struct json_node *nodes;
	size_t node_count;
	struct arena strings;
};

/* Valid until its file moves on. Functions take an absent one without harm. */
struct json {
	struct json_file *file;
	const struct json_node *node; /* NULL: absent */
	const struct json_node *end;  /* of the array or object that holds it */
	bool has_key;
};

/* Whether an object with a key, or an array of objects, starts here. */
bool json_starts(struct span text);

/* Consumes all of the input, which gets any fault. */
void json_open(struct json_file *file, struct lines *in, bool is_lenient);

/* Parses the next document, passing over lines that start none. */
bool json_next_document(struct json_file *file, struct json *document);
void json_close(struct json_file *file);

/* Records a fault at the line that `offset` is on. Returns false. */
bool json_fail_at(struct json_file *file, size_t offset, const char *cause);

/* The same for a value: "expected WHAT". */
bool json_expected(struct json found, const char *what);

enum json_kind json_kind(struct json value);
struct json json_get(struct json object, const char *key);
struct json json_first(struct json container);
struct json json_next(struct json item);
struct span json_key(struct json member);

#define JSON_EACH(item, container)                                  \
	for (struct json item = json_first(container); (item).node; \
	     (item) = json_next(item))

static inline bool
json_has(struct json object, const char *key)
{
	return json_get(object, key).node != NULL;
}

/* A string decoded, or a number or boolean as it is written; else empty. */
struct span json_text(struct json value);

static inline struct span
json_get_text(struct json object, const char *key)
{
	return json_text(json_get(object, key));
}

/* Decodes what stood between a string's quotes; `out` needs as many bytes. */
struct span json_unescape(char *out, struct span rest);

/* A number, even in quotes; else NaN. */
double json_number(struct json value);

/* Even in quotes. */
bool json_is_true(struct json value);

#endif
