#include "git/folder.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/process.h"

enum { SCANT_BYTES = 1 << 20 };

static void
run_or_die(const char *const argv[])
{
	struct buffer why = { 0 };
	const int status = process_capture(argv, NULL, &why);

	interrupt_check();
	if (status != 0)
		die("%s failed: %.*s", argv[0],
		    SPAN_ARGS(span_trim(buffer_span(&why))));
	buffer_free(&why);
}

void
folder_remove(const char *path)
{
	const char *const remove[] = { "rm", "-rf", "--", path, NULL };

	if (access(path, F_OK) != 0 || process_capture(remove, NULL, NULL) == 0)
		return;
	process_capture(
	    (const char *const[]){ "chmod", "-R", "u+rwx", "--", path, NULL },
	    NULL, NULL);
	run_or_die(remove);
}

void
folder_copy(const char *from, const char *to)
{
	char *contents = xasprintf("%s/.", from);

	if (!make_folders(to))
		die_errno("cannot make the folder '%s'", to);
	run_or_die(
	    (const char *const[]){ "cp", "-RPpf", "--", contents, to, NULL });
	free(contents);
}

/* A copy would lack another owner's rights, or capabilities. */
static bool
is_plain_program(int fd, struct stat *info)
{
	char magic[4];

	return pread(fd, magic, sizeof magic, 0) == sizeof magic &&
	    memcmp(magic, "\177ELF", sizeof magic) == 0 &&
	    fstat(fd, info) == 0 && info->st_uid == geteuid() &&
	    fgetxattr(fd, "security.capability", NULL, 0) < 0;
}

static void
replace_by_copy(const char *path, int from, const struct stat *info)
{
	char *copy = xasprintf("%s.XXXXXX", path);
	const int to = mkstemp(copy);

	if (to >= 0) {
		const bool is_whole =
		    sendfile(to, from, NULL, (size_t)info->st_size) ==
			info->st_size &&
		    fchmod(to, info->st_mode) == 0 &&
		    futimens(to,
			(struct timespec[]){ info->st_atim, info->st_mtim }) ==
			0;

		if (close(to) != 0 || !is_whole || rename(copy, path) != 0)
			unlink(copy);
	}
	free(copy);
}

void
folder_renew_programs(const char *path)
{
	struct buffer names = { 0 };
	struct stat info;

	process_capture((const char *const[]){ "find", path, "-type", "f",
			    "-perm", "-100", "-print0", NULL },
	    &names, NULL);
	interrupt_check();
	struct span rest = buffer_span(&names), name;

	while (span_split(&rest, '\0', &name) && name.length > 0) {
		const int fd = open(name.data, O_RDONLY | O_CLOEXEC);

		if (fd < 0)
			continue;
		if (is_plain_program(fd, &info))
			replace_by_copy(name.data, fd, &info);
		close(fd);
	}
	buffer_free(&names);
}

/* Some blocks are kept for root. A total of 0 stands for no limit. */
static bool
is_scant(const char *path)
{
	struct statvfs disk;

	if (statvfs(path, &disk) != 0)
		return false;
	const fsblkcnt_t blocks = geteuid() == 0 ? disk.f_bfree : disk.f_bavail;

	return (disk.f_blocks > 0 && blocks * disk.f_frsize < SCANT_BYTES) ||
	    (disk.f_files > 0 && disk.f_ffree == 0);
}

/* A compiler removes what it could not finish, so the disk may look fine. */
void
folder_refuse_full(const char *path, const char *verb, struct span output)
{
	if (span_find(output, "No space left on device") ||
	    span_find(output, "Disk quota exceeded") || is_scant(path))
		die_with_tail(output,
		    "no space left to %s in '%s': make room, or set "
		    "BENCH_CACHE",
		    verb, path);
}
