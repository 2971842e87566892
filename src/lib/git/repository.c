#include "git/repository.h"

#include <signal.h>
#include <stdlib.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/process.h"

static bool
capture(struct strlist *argv, const char *const args[], struct buffer *out,
    struct buffer *err)
{
	for (; *args; args++)
		strlist_add(argv, *args);
	const int status =
	    process_capture((const char *const *)argv->items, out, err);

	interrupt_check();
	if (status < 0 && err)
		buffer_add_string(err, "cannot run git");
	if (status == 128 + SIGXFSZ && err)
		buffer_add_string(err, "git exceeded the file size limit\n");
	strlist_free(argv);
	return status == 0;
}

/* Told where it is, git cannot wander up into another repository. */
bool
git_run(const struct repository *repository, const char *const args[],
    struct buffer *out, struct buffer *err)
{
	struct strlist argv = { 0 };

	strlist_add(&argv, "git");
	strlist_add(&argv, "--no-optional-locks");
	strlist_add(&argv, "-C");
	strlist_add(&argv, repository->top);
	strlist_take(&argv, xasprintf("--git-dir=%s", repository->git_dir));
	strlist_take(&argv, xasprintf("--work-tree=%s", repository->top));
	return capture(&argv, args, out, err);
}

static char *
answer(bool has_worked, struct buffer *out)
{
	if (!has_worked) {
		buffer_free(out);
		return NULL;
	}
	out->length -= span_ends(buffer_span(out), "\n");
	return buffer_detach(out);
}

char *
git_ask(const struct repository *repository, const char *const args[])
{
	struct buffer out = { 0 };

	return answer(git_run(repository, args, &out, NULL), &out);
}

void
git_require(const struct repository *repository, const char *const args[],
    struct buffer *out)
{
	struct buffer err = { 0 };

	if (!git_run(repository, args, out, &err))
		die("git failed in '%s': %.*s", repository->top,
		    SPAN_ARGS(span_trim(buffer_span(&err))));
	buffer_free(&err);
}

char *
git_demand(const struct repository *repository, const char *const args[])
{
	struct buffer out = { 0 };

	git_require(repository, args, &out);
	return answer(true, &out);
}

void
git_quote(struct buffer *out, const char *path)
{
	buffer_add_char(out, '"');
	for (; *path; path++) {
		if (strchr("\"\\\n", *path))
			buffer_add_char(out, '\\');
		buffer_add_char(out, *path == '\n' ? 'n' : *path);
	}
	buffer_add_char(out, '"');
}

/* One question at a time, as a path may hold a newline. */
static char *
locate(const char *dir, const char *question, struct buffer *why)
{
	struct strlist argv = { 0 };
	struct buffer out = { 0 };

	return answer(capture(&argv,
			  GIT("git", "-C", dir, "rev-parse",
			      "--path-format=absolute", question),
			  &out, why),
	    &out);
}

/* In a pre-receive hook, the pushed commits are only there. */
static void
keep_objects_in_sight(void)
{
	const char *name = "GIT_ALTERNATE_OBJECT_DIRECTORIES";
	const char *objects = getenv("GIT_OBJECT_DIRECTORY");
	struct buffer list = { 0 };

	if (!objects)
		return;
	git_quote(&list, objects);
	buffer_printf(&list, ":%s", span_of(getenv(name)).data);
	setenv(name, buffer_string(&list), 1);
	buffer_free(&list);
}

static void
forget_location(void)
{
	static const char *const names[] = { "GIT_DIR", "GIT_WORK_TREE",
		"GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
		"GIT_OBJECT_DIRECTORY", "GIT_QUARANTINE_PATH", "GIT_PREFIX" };

	keep_objects_in_sight();
	for (size_t i = 0; i < COUNT_OF(names); i++)
		unsetenv(names[i]);
}

bool
repository_find(struct repository *r, const char *dir, struct buffer *why)
{
	*r = (struct repository){ .git_dir = locate(dir, "--git-dir", why) };
	if (r->git_dir) {
		r->common_dir = locate(dir, "--git-common-dir", why);
		r->prefix = locate(dir, "--show-prefix", why);
		if (!(r->top = locate(dir, "--show-toplevel", NULL)))
			r->top = xstrdup(r->git_dir);
	}
	forget_location();
	if (r->common_dir && r->prefix)
		return true;
	repository_free(r);
	return false;
}

bool
repository_find_top(struct repository *repository, const char *dir)
{
	if (!repository_find(repository, dir, NULL))
		return false;
	if (repository->prefix[0] == '\0')
		return true;
	repository_free(repository);
	return false;
}

void
repository_find_ours(struct repository *repository)
{
	struct buffer why = { 0 };

	if (!repository_find(repository, ".", &why))
		die("revisions need a git repository: %.*s",
		    SPAN_ARGS(span_trim(buffer_span(&why))));
	buffer_free(&why);
}

void
repository_at(struct repository *r, const char *top, const char *git_dir)
{
	*r = (struct repository){ xstrdup(top ? top : git_dir),
		xstrdup(git_dir), xstrdup(git_dir), xstrdup("") };
}

void
repository_free(struct repository *repository)
{
	free(repository->top);
	free(repository->git_dir);
	free(repository->common_dir);
	free(repository->prefix);
	*repository = (struct repository){ 0 };
}

void
repository_list_links(
    const struct repository *repository, struct strlist *links)
{
	struct buffer entries = { 0 };

	git_require(repository, GIT("ls-files", "--stage", "-z"), &entries);
	struct span rest = buffer_span(&entries), entry, commit;

	while (span_split(&rest, '\0', &entry))
		if (span_skip(&entry, "160000 ") &&
		    span_split(&entry, ' ', &commit)) {
			strlist_take(links, span_dup(commit));
			strlist_add(links, strchr(entry.data, '\t') + 1);
		}
	buffer_free(&entries);
}
