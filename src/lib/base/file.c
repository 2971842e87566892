#include "base/file.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/memory.h"

enum {
	READ_SIZE = 1 << 16,
	MAX_NAME_BYTES = 100 /* a SHA-256 hash and a suffix fit */
};

void
reserve_standard_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 &&
		    open("/dev/null",
			(fd == STDOUT_FILENO ? O_RDONLY : O_WRONLY) |
			    O_CLOEXEC) < 0)
			die_errno("cannot open /dev/null");
}

/* Moves past `count` bytes, and returns how many of them it lacked. */
static size_t
consume(struct iovec *part, size_t count)
{
	const size_t taken = count < part->iov_len ? count : part->iov_len;

	part->iov_base = (char *)part->iov_base + taken;
	part->iov_len -= taken;
	return count - taken;
}

bool
write_both(int fd, struct span first, struct span second)
{
	struct iovec parts[] = { { (char *)first.data, first.length },
		{ (char *)second.data, second.length } };

	while (parts[0].iov_len + parts[1].iov_len > 0) {
		const ssize_t done = writev(fd, parts, COUNT_OF(parts));

		if (done >= 0)
			consume(&parts[1], consume(&parts[0], (size_t)done));
		else if (errno == EAGAIN)
			poll(&(struct pollfd){ fd, POLLOUT, 0 }, 1, -1);
		else if (errno != EINTR)
			return false;
	}
	return true;
}

bool
write_all(int fd, struct span bytes)
{
	return write_both(fd, bytes, SPAN(""));
}

bool
read_all(int fd, struct buffer *into)
{
	for (;;) {
		const ssize_t got =
		    read(fd, buffer_reserve(into, READ_SIZE), READ_SIZE);

		if (got > 0)
			into->length += (size_t)got;
		else if (got == 0 || errno != EINTR)
			return got == 0;
	}
}

bool
read_file(const char *path, struct buffer *into)
{
	const int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return false;
	const bool done = read_all(fd, into);
	const int cause = errno;

	close(fd);
	errno = cause;
	return done;
}

void
write_file_or_die(const char *path, struct span bytes)
{
	const char *slash = strrchr(path, '/');
	char *dir = span_dup(span_between(path, slash ? slash : path));
	const int fd = make_folders(dir)
	    ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)
	    : -1;

	if (fd < 0 || !write_all(fd, bytes) || close(fd) != 0)
		die_errno("cannot write to '%s'", path);
	free(dir);
}

char *
path_from(const char *dir, const char *path)
{
	return dir && path[0] != '/' ? xasprintf("%s/%s", dir, path)
				     : xstrdup(path);
}

void
path_add_name(struct buffer *path, const char *text)
{
	const struct span name = span_head(span_of(text), MAX_NAME_BYTES);

	for (size_t i = 0; i < name.length; i++) {
		const char c = name.data[i];
		const bool is_plain = isalnum((unsigned char)c) || c == '-' ||
		    (c == '.' && i > 0);

		buffer_add_char(path, is_plain ? c : '_');
	}
}

int64_t
file_time_ns(const char *path)
{
	struct stat info;

	if (lstat(path, &info) != 0)
		return -1;
	return (int64_t)info.st_mtim.tv_sec * 1000000000 + info.st_mtim.tv_nsec;
}

bool
make_folders(const char *path)
{
	char *copy = xasprintf("%s/", path);
	bool done = true;

	for (char *slash = copy; done && (slash = strchr(slash + 1, '/'));) {
		*slash = '\0';
		done = mkdir(copy, 0777) == 0 || errno == EEXIST;
		*slash = '/';
	}
	free(copy);
	return done;
}
