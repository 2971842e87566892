#include "sysroot.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/cpus.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"

static char root[PATH_MAX];

void
sysroot_set(const char *folder)
{
	if (!realpath(folder, root) || access(sysroot_path("/."), X_OK) != 0)
		die_errno("cannot use '%s' for --sysroot", folder);
	if (strcmp(root, "/") == 0)
		root[0] = '\0';
}

__attribute__((format(printf, 1, 0))) static const char *
join(const char *format, va_list args)
{
	/* What is cut short here is still too long for any system call. */
	static char path[2 * PATH_MAX];
	const size_t length = strlen(root);

	memcpy(path, root, length + 1);
	vsnprintf(path + length, sizeof path - length, format, args);
	return path;
}

/* Sets `path` from the arguments of the function that it stands in. */
#define JOIN(path, format)                   \
	do {                                 \
		va_list args;                \
		va_start(args, format);      \
		(path) = join(format, args); \
		va_end(args);                \
	} while (0)

const char *
sysroot_path(const char *format, ...)
{
	const char *path;

	JOIN(path, format);
	return path;
}

static char *
read_trimmed(const char *path)
{
	struct buffer text = { 0 };
	char *trimmed = NULL;

	if (read_file(path, &text)) {
		while (text.length > 0 && text.data[text.length - 1] == '\n')
			text.length--;
		trimmed = span_dup(span_trim(buffer_span(&text)));
	}
	buffer_free(&text);
	return trimmed;
}

char *
sysroot_read(const char *format, ...)
{
	const char *path;

	JOIN(path, format);
	return read_trimmed(path);
}

double
sysroot_number(const char *format, ...)
{
	const char *path;
	double number;

	JOIN(path, format);
	char *text = read_trimmed(path);

	if (number_scan(span_of(text), &number) == 0)
		number = NAN;
	free(text);
	return number;
}

cpu_set_t
sysroot_cpus(const char *format, ...)
{
	const char *path;
	cpu_set_t set;

	JOIN(path, format);
	char *text = read_trimmed(path);

	cpus_parse(span_of(text), &set);
	free(text);
	return set;
}

char *
sysroot_line(const char *path, const char *start)
{
	char *text = sysroot_read("%s", path), *found = NULL;
	struct span rest = span_of(text), line;

	while (!found && span_split(&rest, '\n', &line))
		if (span_skip(&line, start))
			found = span_dup(line);
	free(text);
	return found;
}

bool
sysroot_has_word(const char *path, const char *word)
{
	char *text = sysroot_read("%s", path), *rest = text;
	bool found = false;

	while (rest && !found)
		found = strcmp(strsep(&rest, " \t\n"), word) == 0;
	free(text);
	return found;
}

bool
sysroot_write(const char *path, const char *value, int flags)
{
	const int fd = open(sysroot_path("%s", path),
	    O_WRONLY | O_TRUNC | O_NOFOLLOW | O_CLOEXEC | flags, 0644);

	if (fd < 0)
		return false;
	char *line = xasprintf("%s\n", value);
	const bool done = write_all(fd, span_of(line));
	const int cause = errno;

	free(line);
	close(fd);
	errno = cause;
	return done;
}

static int
compare_paths(const void *a, const void *b)
{
	return strverscmp(*(char *const *)a, *(char *const *)b);
}

struct strlist
sysroot_glob(const char *pattern)
{
	struct buffer joined = { 0 };
	struct strlist paths = { 0 };
	glob_t found = { 0 };

	for (const char *c = root; *c; c++)
		buffer_printf(
		    &joined, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
	buffer_add_string(&joined, pattern);
	if (glob(buffer_string(&joined), GLOB_NOSORT, NULL, &found) == 0) {
		qsort(found.gl_pathv, found.gl_pathc, sizeof(char *),
		    compare_paths);
		for (size_t i = 0; i < found.gl_pathc; i++)
			strlist_add(&paths, found.gl_pathv[i] + strlen(root));
	}
	globfree(&found);
	buffer_free(&joined);
	return paths;
}
