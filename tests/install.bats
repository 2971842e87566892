#!/usr/bin/env bats
# make install, and the completions that it generates.
# shellcheck disable=SC2016 # scripts are for another shell to expand
load common

# Uses the programs under test as they are, and builds nothing. They are named
# through a link, as make cannot take a path with blanks.
make_here() {
	local program bin=$BATS_TEST_TMPDIR/bin unchanged=()
	ln -sfn "$(dirname "$(type -P bench-run)")" "$bin"
	for program in $(programs); do
		unchanged+=(-o "$bin/$program")
	done
	make -s -C "$ROOT" "${unchanged[@]}" BIN="$bin" \
	    BUILD="$BATS_TEST_TMPDIR/build" DESTDIR="$PWD/st age" PREFIX=/opt "$@"
}

@test "install puts every program and page under DESTDIR, and uninstall removes all" {
	make_here install
	for program in $(programs); do
		"st age/opt/bin/$program" --version
		[ -f "st age/opt/share/man/man1/$program.1" ]
	done
	[ -f 'st age/opt/share/man/man5/bench-tsv.5' ]
	[ -f 'st age/opt/share/man/man7/bench.7' ]
	make_here uninstall
	same "$(find 'st age' -type f)" ''
}

@test "bash completes options" {
	make_here install
	try_sh 0 '. "st age/opt/share/bash-completion/completions/bench-run"
		_bench_run bench-run --ma; echo "${COMPREPLY[*]}"'
	same "$output" '--max-runs --max-time'
}

@test "fish completes options, with their summaries" {
	command -v fish || skip 'needs fish'
	make_here install
	HOME=$PWD try 0 fish -c 'source "st age/opt/share/fish/vendor_completions.d/bench-run.fish"
		complete -C "bench-run --na"'
	has "$output" $'--name\tthe benchmark\'s name'
}

@test "zsh gets each option, its summary escaped" {
	command -v zsh || skip 'needs zsh'
	make_here install
	try 0 zsh -c '_arguments() { print -rl -- "$@" }; . "st age/opt/share/zsh/site-functions/_bench-run"'
	has "$output" '*--param=[fill {KEY} with each of a,b,c or 1..8\[\:step\]]: :_files'
	has "$output" '*--stamp[add the columns commit, host and isolation]'$'\n'
}
