#!/usr/bin/env bats
# The manual agrees with the programs, and its examples work.
load common

run_examples() {
	local setup
	setup=$FIXTURES/examples/$(basename "$1").setup
	[ -e "$setup" ] || setup=
	cp -R "$FIXTURES/examples/." .
	awk -v setup="$setup" -f "$ROOT/tests/examples.awk" "$1" </dev/null 3>&-
}

help_options() {
	"$1" --help | grep -oE '^ +(-., )?--[a-z-]+' | grep -oE -- '-[a-zA-Z-]+' | sort
}

page_options() {
	grep -E '^\.It Fl ' "$ROOT/man/$1.1" | grep -oE 'Fl [a-zA-Z-]+' | sed 's/Fl /-/' | sort -u
}

@test "each page lists the options of --help, and no others" {
	for program in $(programs); do
		diff <(help_options "$program") <(page_options "$program")
	done
}

@test "each SYNOPSIS is the usage of --help" {
	command -v mandoc || skip 'needs mandoc'
	for program in $(programs); do
		same "$(mandoc -T ascii -O width=200 "$ROOT/man/$program.1" | sed 's/.\x08//g' |
			sed -n '/^SYNOPSIS/,/^[A-Z]/s/^  *//p' | tr -d ' ')" \
		    "$("$program" --help | sed -n "s/^\(usage:\)\? *\($program \)/\2/p" | tr -d ' ')"
	done
}

@test "each page but the changelog has EXIT STATUS and EXAMPLES" {
	for page in "$ROOT"/man/*.[1-8]; do
		[[ $page != */bench-changes.7 ]] || continue
		grep -qx '.Sh EXIT STATUS' "$page"
		grep -qx '.Sh EXAMPLES' "$page"
	done
}

@test "the runner of examples fails on wrong output, a wrong status, or none" {
	for body in '$ echo a\nb' '$ false' '$ seq 3\n...\n2' 'no command'; do
		printf '.Bd -literal\n%b\n.Ed\n' "$body" >page.1
		run -1 run_examples page.1
	done
}

@test "the examples of bench(7) work" { run_examples "$ROOT/man/bench.7"; }
@test "the examples of bench-tsv(5) work" { run_examples "$ROOT/man/bench-tsv.5"; }

@test "the example of the README works" { run_examples "$ROOT/README.md"; }

@test "the examples of each program's page work" {
	for program in $(programs); do
		mkdir "$program"
		(cd "$program" && run_examples "$ROOT/man/$program.1")
	done
}
