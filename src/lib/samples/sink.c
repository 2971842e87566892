#include "samples/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"

enum { PIPE_BYTES = 1 << 20 };

/* In memory shared with the watcher. */
struct last_words {
	size_t length;
	char row[1 << 16];
};

static bool
is_value_cell(struct span text, size_t at)
{
	const struct span name = SPAN("value");

	return (text.data[at] | 0x20) == 'v' &&
	    text.length - at > name.length &&
	    span_is_nocase(
		(struct span){ text.data + at, name.length }, name.data) &&
	    strchr("\t\r\n\" ", text.data[at + name.length]);
}

/* Whether our rows can follow `text`, whose first `seen` bytes are ours. */
static bool
is_under_our_header(const struct sink *sink, struct span text, size_t seen)
{
	for (size_t at = text.length; at-- > seen;) {
		if (!is_value_cell(text, at))
			continue;
		const char *newline = memrchr(text.data, '\n', at);
		const char *line = newline ? newline + 1 : text.data;

		return span_equal(sink->header,
		    span_head(span_between(line, span_end(text)),
			sink->header.length));
	}
	return seen > 0;
}

/*
 * What must come before our rows, in a file that others have written to: a
 * newline if theirs is missing, and our header unless it is the last one there.
 */
static void
add_preamble(const struct sink *sink, off_t size, struct buffer *out)
{
	char *data =
	    mmap(NULL, (size_t)size, PROT_READ, MAP_SHARED, sink->fd, 0);
	const struct span text = { data, (size_t)size };

	if (data == MAP_FAILED) {
		buffer_add(out, sink->header);
		return;
	}
	if (data[size - 1] != '\n')
		buffer_add_char(out, '\n');
	if (!is_under_our_header(
		sink, text, sink->end < size ? (size_t)sink->end : 0))
		buffer_add(out, sink->header);
	munmap(data, text.length);
}

static bool
append_locked(struct sink *sink, off_t size, struct span rows)
{
	struct buffer bytes = { 0 };

	if (sink->end == 0 || sink->end != size) {
		add_preamble(sink, size, &bytes);
		buffer_add(&bytes, rows);
		rows = buffer_span(&bytes);
	}
	const bool done = write_all(sink->fd, rows);

	if (done)
		sink->end = size + (off_t)rows.length;
	buffer_free(&bytes);
	return done;
}

/* A lock of fcntl(2) is per process, so jobs that share a descriptor wait. */
static void
set_lock(int fd, short type)
{
	const struct flock whole = { .l_type = type, .l_whence = SEEK_SET };
	const int cause = errno;

	while (fcntl(fd, F_SETLKW, &whole) != 0 && errno == EINTR)
		continue;
	errno = cause;
}

/*
 * After a failed write, as on a full disk, the file ends in half a row or, by
 * chance, in a whole one. The last words take that room if they fit; if not,
 * what fits of them still marks the file as cut off.
 */
static void
mend_end(struct sink *sink, off_t good_size)
{
	const int cause = errno;
	const struct last_words *words = sink->last_words;

	if (ftruncate(sink->fd, good_size) == 0 &&
	    lseek(sink->fd, good_size, SEEK_SET) >= 0)
		append_locked(sink, good_size,
		    (struct span){ words->row, words->length });
	errno = cause;
}

static bool
write_to_file(struct sink *sink, struct span rows)
{
	struct stat before;

	set_lock(sink->fd, F_WRLCK);
	const bool has_size = fstat(sink->fd, &before) == 0;
	const bool done = has_size && append_locked(sink, before.st_size, rows);

	if (has_size && !done)
		mend_end(sink, before.st_size);
	set_lock(sink->fd, F_UNLCK);
	return done;
}

/* Sends all before `cut`, which is in `lines`, and holds the rest back. */
static bool
write_to_pipe(struct sink *sink, struct span lines, const char *cut)
{
	const bool done = write_both(
	    sink->fd, buffer_span(&sink->held), span_between(lines.data, cut));

	sink->held.length = 0;
	buffer_add(&sink->held, span_between(cut, span_end(lines)));
	return done;
}

static _Noreturn void
watch(struct sink *sink, int fd)
{
	const struct last_words *words = sink->last_words;
	char all_is_well;
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	setsid();
	if (read(fd, &all_is_well, 1) == 0)
		write_to_file(sink, (struct span){ words->row, words->length });
	_exit(0);
}

static bool
start_watcher(struct sink *sink)
{
	int ends[2];

	sink->last_words = mmap(NULL, sizeof *sink->last_words,
	    PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (sink->last_words == MAP_FAILED ||
	    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
	    (sink->watcher = fork()) < 0)
		return false;
	if (sink->watcher == 0) {
		close(ends[1]);
		watch(sink, ends[0]);
	}
	close(ends[0]);
	sink->watcher_fd = ends[1];
	return true;
}

bool
sink_open(struct sink *sink, int fd, const char *name, struct span header)
{
	struct stat info;

	*sink = (struct sink){ .fd = fd, .name = name, .header = header };
	if (fstat(fd, &info) != 0)
		return false;
	sink->is_file = S_ISREG(info.st_mode);
	if (sink->is_file)
		return start_watcher(sink);
	/* With room to spare, neither end of a pipe waits for the other. */
	fcntl(fd, F_SETPIPE_SZ, PIPE_BYTES);
	/* Without its `value`, the header is not one yet. */
	return write_to_pipe(sink, header,
	    isatty(fd) ? span_end(header) : span_find(header, "\tvalue"));
}

bool
sink_write(struct sink *sink, struct span rows)
{
	if (rows.length == 0 || sink->has_failed)
		return true;
	sink->has_failed = sink->is_file
	    ? !write_to_file(sink, rows)
	    : !write_to_pipe(sink, rows,
		  sink->held.length > 0 ? memrchr(rows.data, '\t', rows.length)
					: span_end(rows));
	return !sink->has_failed;
}

void
sink_set_last_words(struct sink *sink, struct span row)
{
	if (sink->is_file && row.length <= sizeof sink->last_words->row) {
		memcpy(sink->last_words->row, row.data, row.length);
		sink->last_words->length = row.length;
	}
}

bool
sink_close(struct sink *sink)
{
	bool done = true;

	if (!sink->has_failed && !sink->is_file)
		done = write_all(sink->fd, buffer_span(&sink->held));
	else if (!sink->has_failed && sink->end == 0)
		done = write_to_file(sink, SPAN(""));
	const int cause = errno;

	if (sink->is_file) {
		send(sink->watcher_fd, "", 1, MSG_NOSIGNAL);
		close(sink->watcher_fd);
		process_wait(sink->watcher);
		munmap(sink->last_words, sizeof *sink->last_words);
	}
	buffer_free(&sink->held);
	errno = cause;
	return done;
}
