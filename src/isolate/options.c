#include "options.h"

#include "base/number.h"
#include "profile.h"
#include "sysroot.h"

enum { DEFAULT_PATIENCE_S = 240 };

enum {
	OPTION_ASLR = OPTION_LONG_ONLY,
	OPTION_PRIORITY,
	OPTION_NO_HUGE_PAGES,
	OPTION_DROP_CACHES,
	OPTION_WAIT_LOAD,
	OPTION_WAIT_TEMP,
	OPTION_WAIT_LIMIT,
	OPTION_SYSTEM,
	OPTION_APPLY,
	OPTION_RESTORE,
	OPTION_PROFILE,
	OPTION_CHECK,
	OPTION_FORMAT,
	OPTION_SYSROOT
};

static const struct program program = { .name = "bench-isolate",
	.usage = "[options] COMMAND [ARG...]\n"
		 "[options] --apply\n"
		 "[options] --restore\n"
		 "[options]",
	.summary = "Run a command on a quiet machine; with none, audit the "
		   "machine.",
	.wraps_command = true };

static const struct option_spec specs[] = {
	{ 'c', "cpus", "LIST", "use these CPUs, or all (the quietest one)" },
	{ OPTION_ASLR, "aslr", "on|off", "address space randomization (off)" },
	{ OPTION_PRIORITY, "priority", "HOW",
	    "keep, nice or realtime (the best allowed)" },
	{ OPTION_NO_HUGE_PAGES, "no-huge-pages", NULL,
	    "no transparent huge pages for the command" },
	{ OPTION_DROP_CACHES, "drop-caches", NULL,
	    "empty the file caches first" },
	{ OPTION_WAIT_LOAD, "wait-load", "N",
	    "wait until the load average is below N" },
	{ OPTION_WAIT_TEMP, "wait-temp", "CELSIUS",
	    "wait until every sensor is below that" },
	{ OPTION_WAIT_LIMIT, "wait-limit", "D",
	    "give up waiting after D (4m)" },
	{ 'q', "quiet", NULL, "do not say what took effect" },
	{ OPTION_SYSTEM, "system", NULL,
	    "also tune the machine while the command runs" },
	{ OPTION_APPLY, "apply", NULL, "tune the machine and leave it so" },
	{ OPTION_RESTORE, "restore", NULL, "put back the journal's values" },
	{ OPTION_PROFILE, "profile", "FILE",
	    "take knobs and values from an edited audit" },
	{ OPTION_CHECK, "check", NULL, "exit 1 if the audit finds noise" },
	{ OPTION_FORMAT, "format", "FORMAT",
	    "tsv, table, markdown, json or html" },
	{ OPTION_SYSROOT, "sysroot", "DIR", "let DIR stand in for /" },
	{ 0 },
};

/* The options, and for each use of the program, one that calls for it. */
struct parse {
	struct options opt;
	const char *mode, *for_command, *for_audit;
};

static double
option_limit(const struct option_use *use)
{
	double limit;

	if (!number_parse(span_of(use->value), &limit) || limit <= 0)
		option_reject(use, "expected a number above 0");
	return limit;
}

static void
set_mode(struct parse *parse, const struct option_use *use, enum mode mode)
{
	if (parse->mode && parse->opt.mode != mode)
		die("--%s and --%s exclude each other", parse->mode, use->name);
	parse->mode = use->name;
	parse->opt.mode = mode;
}

static void
apply_command_option(struct options *opt, const struct option_use *use)
{
	static const char *const priorities[] = { "keep", "nice", "realtime",
		NULL };

	switch (use->id) {
	case OPTION_PRIORITY:
		opt->priority = (enum priority)option_choice(use, priorities);
		break;
	case OPTION_NO_HUGE_PAGES:
		opt->no_huge_pages = true;
		break;
	case OPTION_DROP_CACHES:
		opt->drop_caches = true;
		break;
	case OPTION_WAIT_LOAD:
		opt->max_load = option_limit(use);
		break;
	case OPTION_WAIT_TEMP:
		opt->max_celsius = option_limit(use);
		break;
	default:
		opt->patience_s = option_duration_s(use);
	}
}

static void
apply_option(void *target, const struct option_use *use)
{
	static const char *const switches[] = { "off", "on", NULL };
	struct parse *parse = target;
	struct options *opt = &parse->opt;

	switch (use->id) {
	case 'c':
		opt->has_cpus = true;
		if (!profile_parse_cpus(use->value, &opt->cpus))
			option_reject(
			    use, "expected a list such as 2,4-7, or all");
		break;
	case 'q':
		opt->quiet = true;
		break;
	case OPTION_ASLR:
		opt->aslr = (enum aslr)option_choice(use, switches);
		break;
	case OPTION_SYSTEM:
		set_mode(parse, use, MODE_SYSTEM);
		parse->for_command = use->name;
		break;
	case OPTION_APPLY:
		set_mode(parse, use, MODE_APPLY);
		break;
	case OPTION_RESTORE:
		set_mode(parse, use, MODE_RESTORE);
		break;
	case OPTION_PROFILE:
		opt->profile = use->value;
		break;
	case OPTION_CHECK:
		opt->check = true;
		parse->for_audit = use->name;
		break;
	case OPTION_FORMAT:
		opt->format = format_from_option(use);
		parse->for_audit = use->name;
		break;
	case OPTION_SYSROOT:
		sysroot_set(use->value);
		break;
	default:
		apply_command_option(opt, use);
		parse->for_command = use->name;
	}
}

static void
settle_mode(struct parse *parse)
{
	struct options *opt = &parse->opt;
	const bool has_command = opt->command[0];

	if (has_command && opt->mode == MODE_AUDIT)
		opt->mode = opt->profile ? MODE_SYSTEM : MODE_COMMAND;
	if (has_command &&
	    (opt->mode == MODE_APPLY || opt->mode == MODE_RESTORE))
		die("--%s takes no command; --system tunes around one",
		    parse->mode);
	if (!has_command && parse->for_command)
		die("--%s needs a command", parse->for_command);
	if (opt->mode != MODE_AUDIT && parse->for_audit)
		die("--%s is only for the audit", parse->for_audit);
	if (opt->mode == MODE_RESTORE && opt->profile)
		die("--restore and --profile exclude each other");
}

struct options
parse_options(int argc, char *argv[])
{
	struct parse parse = {
		.opt = { .aslr = ASLR_DEFAULT,
		    .priority = PRIORITY_DEFAULT,
		    .patience_s = DEFAULT_PATIENCE_S,
		    .format = format_default() },
	};
	const struct option_group group = { specs, apply_option, &parse };

	parse.opt.command =
	    argv + options_parse(&program, &group, 1, argc, argv);
	settle_mode(&parse);
	return parse.opt;
}
