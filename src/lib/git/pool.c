#include "git/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/dict.h"
#include "base/file.h"
#include "base/record.h"

/* The coarsest file times in use are two seconds apart. */
enum { TICK_NS = 2000000, MAX_TICKS = 1100 };

static char *
cache_folder(void)
{
	const char *own = getenv("BENCH_CACHE");
	const char *shared = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");

	if (own && *own)
		return xstrdup(own);
	if (shared && *shared)
		return path_from(shared, "bench");
	if (!home || !*home)
		die("set BENCH_CACHE to a folder for work trees: HOME is "
		    "unset");
	return path_from(home, ".cache/bench");
}

char *
pool_folder(const char *project, const char *title)
{
	char *cache = cache_folder();
	char *path = xasprintf("%s/%.*s-%012" PRIx64, cache,
	    SPAN_BRIEF(span_of(title)), hash_bytes(span_of(project), 0) >> 16);
	char *ignore = path_from(path, ".gitignore"), *folder;

	/* Copies of private sources stay private. */
	if (!make_folders(cache) ||
	    (mkdir(path, 0700) != 0 && errno != EEXIST) ||
	    !(folder = realpath(path, NULL)))
		die_errno(
		    "cannot make '%s' (BENCH_CACHE names another place)", path);
	/* In case the cache lies inside the user's checkout. */
	if (access(ignore, F_OK) != 0)
		write_file_or_die(ignore, SPAN("*\n"));
	free(ignore);
	free(cache);
	free(path);
	return folder;
}

/* The lock file holds it. */
static void
read_stamp(struct slot *slot)
{
	struct buffer bytes = { 0 };
	struct span record;

	read_all(slot->lock_fd, &bytes);
	struct span rest = buffer_span(&bytes);

	if (record_next(&rest, &record))
		record_read(
		    record, &slot->stamp, sizeof slot->stamp, &slot->notes);
	buffer_free(&bytes);
}

static void
slot_close(struct slot *slot)
{
	close(slot->lock_fd);
	free(slot->dir);
	strlist_free(&slot->notes);
}

/* False if there is no such slot. Unless NULL, `session` must have built it. */
static bool
claim(
    struct pool *pool, const char *folder, int number, const uint64_t *session)
{
	char *lock = xasprintf("%s/%03d.lock", folder, number);
	struct slot slot = { .dir = xasprintf("%s/%03d", folder, number),
		.lock_fd = open(
		    lock, O_RDWR | O_CLOEXEC | (session ? 0 : O_CREAT), 0666) };
	const bool is_free =
	    slot.lock_fd >= 0 && flock(slot.lock_fd, LOCK_EX | LOCK_NB) == 0;

	if (!is_free && !session && errno != EWOULDBLOCK)
		die_errno("cannot lock '%s'", lock);
	free(lock);
	if (is_free)
		read_stamp(&slot);
	if (is_free && (!session || slot.stamp.session == *session)) {
		slot.used_at = session ? ++pool->uses : 0;
		pool->slots[pool->count++] = slot;
	} else {
		slot_close(&slot);
	}
	return slot.lock_fd >= 0;
}

void
pool_open(struct pool *pool, const char *folder, size_t count, uint64_t session)
{
	*pool = (struct pool){ .slots = xcalloc(count, sizeof(struct slot)) };
	for (int i = 0;
	     pool->count < count && claim(pool, folder, i, &session);)
		i++;
	for (int i = 0; pool->count < count; i++) {
		if (i == MAX_SLOTS)
			die("more than %d work trees are needed at once",
			    MAX_SLOTS);
		claim(pool, folder, i, NULL);
	}
}

void
pool_close(struct pool *pool)
{
	for (size_t i = 0; i < pool->count; i++)
		slot_close(&pool->slots[i]);
	free(pool->slots);
}

void
pool_use(struct pool *pool, struct slot *slot)
{
	slot->used_at = ++pool->uses;
}

struct slot *
pool_spare(const struct pool *pool)
{
	struct slot *spare = pool->slots;

	for (size_t i = 1; i < pool->count; i++)
		if (pool->slots[i].used_at < spare->used_at)
			spare = &pool->slots[i];
	return spare;
}

/* make(1) overlooks a source that is exactly as old as the last build. */
void
slot_unstamp(struct slot *slot)
{
	char *lock = xasprintf("%s.lock", slot->dir);
	const int64_t built_at_ns = file_time_ns(lock);

	if (ftruncate(slot->lock_fd, 0) != 0)
		die_errno("cannot write to '%s'", lock);
	for (int tick = 0; slot->stamp.source != 0 && tick < MAX_TICKS &&
	     futimens(slot->lock_fd, NULL) == 0 &&
	     file_time_ns(lock) <= built_at_ns;
	     tick++)
		nanosleep(&(struct timespec){ .tv_nsec = TICK_NS }, NULL);
	slot->stamp = (struct stamp){ 0 };
	strlist_free(&slot->notes);
	free(lock);
}

void
slot_stamp(struct slot *slot, const struct stamp *stamp)
{
	struct buffer bytes = { 0 };

	slot->stamp = *stamp;
	record_add(&bytes, DICT_KEY(*stamp), &slot->notes);
	if (lseek(slot->lock_fd, 0, SEEK_SET) != 0 ||
	    !write_all(slot->lock_fd, buffer_span(&bytes)))
		die_errno("cannot write to '%s.lock'", slot->dir);
	buffer_free(&bytes);
}
