#include "base/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/process.h"

enum { READ_SIZE = 1 << 16 };
static const char utf8_mark[] = "\xef\xbb\xbf";

bool
lines_fail(struct lines *in, const char *format, ...)
{
	char cause[512];
	va_list args;

	va_start(args, format);
	vsnprintf(cause, sizeof cause, format, args);
	va_end(args);
	if (!in->fault)
		in->fault = in->number > 0
		    ? xasprintf("%s:%zu: %s", in->path, in->number, cause)
		    : xasprintf("%s: %s", in->path, cause);
	return false;
}

static struct span
unread(const struct lines *in)
{
	return (struct span){ in->text.data + in->next,
		in->text.length - in->next };
}

static void
reach_end(struct lines *in)
{
	in->at_end = true;
	if (in->gzip > 0 && process_wait(in->gzip) != 0)
		lines_fail(in, "gzip cannot read it: damaged or cut off");
	in->gzip = 0;
	if (in->undecoded.length > 0)
		lines_fail(in, "cut off inside a UTF-16 character");
}

static void
decode(struct lines *in)
{
	char *from = buffer_string(&in->undecoded);
	size_t left = in->undecoded.length, room = 2 * left;
	char *to = buffer_reserve(&in->text, room);

	if (iconv(in->decoder, &from, &left, &to, &room) == (size_t)-1 &&
	    errno != EINVAL)
		lines_fail(in, "not valid UTF-16");
	in->text.length = (size_t)(to - in->text.data);
	memmove(in->undecoded.data, from, left);
	in->undecoded.length = left;
}

/* False once there is no more. */
static bool
read_more(struct lines *in)
{
	struct buffer *into = in->is_utf16 ? &in->undecoded : &in->text;
	ssize_t got;

	if (in->at_end || in->fault)
		return false;
	if (in->next > 0) {
		in->text.length -= in->next;
		memmove(
		    in->text.data, in->text.data + in->next, in->text.length);
		in->next = 0;
	}
	/* Half will do, so that a small file never makes the buffer move. */
	char *end = buffer_reserve(
	    into, into->length ? READ_SIZE / 2 : READ_SIZE + LINES_PADDING);
	const size_t room = into->capacity - into->length - LINES_PADDING - 1;

	do
		got = read(in->fd, end, room < READ_SIZE ? room : READ_SIZE);
	while (got < 0 && errno == EINTR);
	if (got < 0)
		lines_fail(in, "%s", strerror(errno));
	else if (got == 0)
		reach_end(in);
	else
		into->length += (size_t)got;
	if (got > 0 && in->is_utf16)
		decode(in);
	memset(buffer_reserve(&in->text, LINES_PADDING), 0, LINES_PADDING);
	return got > 0;
}

static void
start_utf16(struct lines *in, const char *encoding)
{
	in->decoder = iconv_open("UTF-8", encoding);
	if ((intptr_t)in->decoder == -1) {
		lines_fail(in, "cannot convert UTF-16: %s", strerror(errno));
		return;
	}
	in->is_utf16 = true;
	buffer_add(&in->undecoded, unread(in));
	in->text.length = 0;
	decode(in);
	memset(buffer_reserve(&in->text, LINES_PADDING), 0, LINES_PADDING);
}

static void
begin(struct lines *in)
{
	memset(buffer_reserve(&in->text, LINES_PADDING), 0, LINES_PADDING);
	const struct span start = lines_peek(in, strlen(utf8_mark) + 1);

	if (span_starts(start, "\xff\xfe"))
		start_utf16(in, "UTF-16LE");
	else if (span_starts(start, "\xfe\xff"))
		start_utf16(in, "UTF-16BE");
	if (span_starts(unread(in), utf8_mark))
		in->next = strlen(utf8_mark);
}

void
lines_open_fd(struct lines *in, const char *path, int fd)
{
	*in = (struct lines){ .path = path, .fd = fd };
	begin(in);
}

static void
start_gzip(struct lines *in)
{
	static const char *const argv[] = { "gzip", "-dc", NULL };
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0) {
		lines_fail(in, "cannot make a pipe: %s", strerror(errno));
		return;
	}
	in->gzip = process_start(argv, in->fd, ends[1], PROCESS_NULL);
	if (in->gzip < 0)
		lines_fail(in, "cannot run gzip: %s", strerror(errno));
	close(in->fd);
	close(ends[1]);
	in->fd = ends[0];
}

void
lines_open(struct lines *in, const char *path)
{
	const bool is_stdin = strcmp(path, "-") == 0;

	*in = (struct lines){ .path = is_stdin ? "stdin" : path,
		.fd = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
			       : open(path, O_RDONLY | O_CLOEXEC) };
	if (in->fd < 0)
		lines_fail(in, "%s", strerror(errno));
	else if (span_ends(span_of(path), ".gz"))
		start_gzip(in);
	begin(in);
}

/* Reads on until a line is whole, and returns its length. */
static size_t
complete_line(struct lines *in)
{
	size_t length = unread(in).length;

	while (length <= MAX_LINE_BYTES && read_more(in)) {
		const struct span text = unread(in);
		const char *newline =
		    memchr(text.data + length, '\n', text.length - length);

		length = newline ? (size_t)(newline - text.data) : text.length;
		if (newline)
			break;
	}
	if (length > MAX_LINE_BYTES) {
		in->number++;
		lines_fail(in, "line longer than %d MiB", MAX_LINE_BYTES >> 20);
	}
	return length;
}

bool
lines_next(struct lines *in, struct span *line)
{
	const struct span text = unread(in);
	const char *newline = memchr(text.data, '\n', text.length);
	size_t length =
	    newline ? (size_t)(newline - text.data) : complete_line(in);
	char *start = in->text.data + in->next;

	if (in->fault || in->next == in->text.length)
		return false;
	in->unterminated = length == unread(in).length;
	in->next += length + !in->unterminated;
	in->number++;
	while (length > 0 && start[length - 1] == '\r')
		length--;
	*line = (struct span){ start, length };
	/* Files joined with cat(1) have a mark at the start of each. */
	if (start[0] == utf8_mark[0])
		span_skip(line, utf8_mark);
	start[length] = '\0';
	return true;
}

struct span
lines_peek(struct lines *in, size_t bytes)
{
	while (unread(in).length < bytes && read_more(in))
		continue;
	return unread(in);
}

struct span
lines_rest(struct lines *in)
{
	const struct span rest = lines_peek(in, SIZE_MAX);

	in->next = in->text.length;
	return rest;
}

char *
lines_take_fault(struct lines *in)
{
	char *fault = in->fault;

	in->fault = NULL;
	return fault;
}

void
lines_close(struct lines *in)
{
	if (in->fd >= 0)
		close(in->fd);
	if (in->gzip > 0)
		process_wait(in->gzip);
	if (in->is_utf16)
		iconv_close(in->decoder);
	buffer_free(&in->text);
	buffer_free(&in->undecoded);
	if (in->fault)
		die("%s", in->fault);
}
