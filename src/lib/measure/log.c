#include "measure/log.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"

char *
log_path(
    const struct trial *trial, const struct contender *c, const char *suffix)
{
	struct buffer path = { 0 };

	buffer_printf(&path, "%s/", trial->meter->settings->log_dir);
	path_add_name(&path, trial->name);
	buffer_printf(&path, ".%s", trial->batch);
	if (!make_folders(buffer_string(&path)))
		die_errno("cannot make the folder '%s'", path.data);
	buffer_printf(&path, "/%td-", c - trial->contenders + 1);
	path_add_name(&path, c->variant->name);
	buffer_printf(&path, ".%s.%s", trial->occasion.round, suffix);
	return buffer_detach(&path);
}

static void
keep(const struct trial *trial, const struct contender *c, const char *suffix,
    struct span bytes)
{
	char *path = log_path(trial, c, suffix);

	write_file_or_die(path, bytes);
	free(path);
}

void
log_run(const struct trial *trial, const struct contender *c)
{
	const struct settings *settings = trial->meter->settings;

	if (!settings->log_dir && !settings->shows_output)
		return;
	for (enum stream stream = STREAM_OUTPUT; stream <= STREAM_ERRORS;
	     stream++) {
		struct buffer bytes = { 0 };

		launcher_read(stream, SIZE_MAX, &bytes);
		if (settings->shows_output)
			write_all(STDERR_FILENO, buffer_span(&bytes));
		if (settings->log_dir)
			keep(trial, c,
			    stream == STREAM_OUTPUT ? "stdout" : "stderr",
			    buffer_span(&bytes));
		buffer_free(&bytes);
	}
}
