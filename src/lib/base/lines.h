/* Text input, a line at a time, with no copy or allocation per line. */
#ifndef BASE_LINES_H
#define BASE_LINES_H

#include <iconv.h>
#include <stdbool.h>
#include <sys/types.h>

#include "base/buffer.h"

enum {
	MAX_LINE_BYTES = 16 << 20,
	/* So many bytes after any returned text are safe to read. */
	LINES_PADDING = 64
};

struct lines {
	const char *path;  /* as given, or "stdin" */
	size_t number;	   /* of the line last returned, from 1 */
	bool unterminated; /* that line ended the input without a newline */
	char *fault;	   /* "path:line: cause" once reading has failed */

	int fd;
	bool at_end;
	pid_t gzip;
	struct buffer text;
	size_t next;
	bool is_utf16;
	iconv_t decoder;
	struct buffer undecoded;
};

/*
 * "-" is stdin, and a name ending in .gz is read through gzip(1). UTF-16 with a
 * byte order mark becomes UTF-8. If it cannot be opened, `fault` says why.
 */
void lines_open(struct lines *in, const char *path);

/* Reads from where fd stands, and closes it in the end. */
void lines_open_fd(struct lines *in, const char *path, int fd);

/*
 * The next line without its LF, CRLF or byte order mark; a NUL follows it. The
 * caller may change its bytes, which last until the next call on `in`. False at
 * the end, and after a fault.
 */
bool lines_next(struct lines *in, struct span *line);

/* The coming input, unconsumed: at least `bytes` of it, unless it ends. */
struct span lines_peek(struct lines *in, size_t bytes);

/* Consumes all the rest as one text, of any length; a NUL follows it. */
struct span lines_rest(struct lines *in);

/* Records a fault at the current line, unless one is known. Returns false. */
bool lines_fail(struct lines *in, const char *format, ...) PRINTF_LIKE(2);

/* NULL, or the fault, which the caller then frees and closing survives. */
char *lines_take_fault(struct lines *in);

/* Dies if there is a fault. */
void lines_close(struct lines *in);

#endif
