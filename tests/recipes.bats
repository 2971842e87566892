#!/usr/bin/env bats
# The recipes of bench(7), beyond what its examples show.
# shellcheck disable=SC2154 # bats sets $stderr
load common

setup() {
	common_setup
	cp -R "$FIXTURES/examples/recipes" .
	# shellcheck disable=SC1091
	source "$FIXTURES/examples/bench.7.setup"
	cd project || return
}

@test "the Makefile gate fails a slower branch, and passes main" {
	try 2 make -s -f gate.mk
	has "$stderr" 'gate failed: 2 worse, counting geomeans ('
	git checkout -q main
	try 0 make -s -f gate.mk
}

@test "the pull request job posts the verdict, and keeps logs and builds" {
	try 1 ./pull-request.sh 17
	has "$(cat ../posted)" $'pr comment\n'
	has "$(cat ../posted)" '+25.0%'
	has "$(cat "out/builds/tree-$(git rev-parse HEAD)/benchmarks")" 150
	has "$(cat out/logs/build-*.log)" install
}

@test "the nightly job alerts once, and names the commit" {
	[ ! -e ../posted ]
	try 1 ./nightly.sh
	has "$(cat ../posted)" 'Morning 5'
	try 0 ./nightly.sh
	git checkout -q main
	git commit -q --allow-empty -m 'Morning 8'
	try 0 ./nightly.sh
	same "$(grep -c '^issue create' ../posted)" 1
	has "$(cat index.html)" "$(git rev-parse --short=7 main)"
}

@test "a shard that fails stops the Slurm recipe" {
	printf 'f\told\tfalse\nf\tnew\tfalse\n' >>suite.tsv
	try 1 ./slurm.sh
	same "$output" ''
}

@test "the GNU parallel recipe judges every benchmark once" {
	parallel --version 2>/dev/null | grep -q GNU || skip 'needs GNU parallel'
	try 0 "$ROOT/scripts/parallel-shards"
}
