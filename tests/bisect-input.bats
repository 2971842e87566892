#!/usr/bin/env bats
# bench-bisect: candidates and steps on stdin, config files, git bisect run.
# shellcheck disable=SC2016,SC2154 # commands expand later; bats sets $stderr

load common
load history

setup() {
	common_setup
	new_repository
}

# piped STATUS ARGUMENT...: a search that reads ../table.
piped() {
	try "$1" bench-bisect --parse numbers "${@:2}" <../table
}

# A history that the config file fits: c5 is slower, and c8 fails.
configure() {
	cp "$FIXTURES/bisect/harness" . && commit harness cost=100
	make_history 8 5:cost=150 8:cost=200
	git tag fast "$(hash_of c0)" && git tag slow "$(hash_of c7)"
	sed "${1:-}" "$FIXTURES/bisect/bisect-benchmark.ini" >../config.ini
}

# bisect_run STATUS ARGUMENT...
bisect_run() {
	git bisect start main "$(hash_of c0)" >/dev/null
	run --separate-stderr git bisect run bench-bisect --step --parse numbers "${@:2}"
	same "$((status != 0))" "$1"
}

@test "a table of packages needs no git, and its cells reach the build" {
	mkdir ../nightly && cd ../nightly && rm -rf ../project
	for night in 1 2 3 4 5 6; do echo $((night < 4 ? 100 : 150)) >"p $night;.deb"; done
	printf 'Commit\tpackage file\r\n' >../table
	printf 'night-%s\tp %s;.deb\r\n' 1 1 2 2 3 3 4 4 5 5 6 6 >>../table
	piped 0 --build '[ -z "$(ls -A)" ] && cp "$BENCH_ORIGIN/$package_file" cost' 'cat cost'
	same "$(cells commit parent verdict)" 'night-4 night-3 culprit'
	same "$stderr" ''
}

@test "commits on stdin are searched, and then the history between two of them" {
	make_history 16 10:cost=150
	{ echo commit; for n in 0 4 4 8 12 16; do hash_of c$n | cut -c 1-9; done; } >../table
	piped 0 'cat cost'
	same "$(cells commit verdict)" "$(hash_of c10) culprit"
}

@test "--no-git takes names for names, though git knows them" {
	make_history 4
	tsv 'commit cost' 'main~4 1' 'main~2 2' 'main 2' >../table
	piped 0 --no-git 'echo $cost'
	same "$(cells commit parent)" 'main~2 main~4'
}

@test "a table that is unfit for a search is trouble" {
	make_history 4
	while IFS='|' read -r table message; do
		printf '%b' "$table" >../table
		piped 125 'cat cost'
		said "$message"
	done <<-'END'
		|stdin is empty
		commit\nmain\n|at least two candidates
		commit\nmain\nmain~3\n|give the oldest first
		commit\nmain~3\ntypo\nmain\n|unknown revision 'typo'
		commit\turl\n\tx\n|the column 'commit' is empty
		a\nb\n|with no --good
	END
}

@test "of a history's steps, the worse ones are searched, each with its name" {
	make_history 16 0:a=100 '0:b $(touch pwned)=100' 3:a=150 '11:b $(touch pwned)=200' 14:a=50
	printf '%s\t%s\t%s\t%s\t%s\n' name metric old new verdict \
	    a time "$(hash_of c0 | cut -c 1-7)" "$(hash_of c8)" worse \
	    'b $(touch pwned)' time main~8 main worse \
	    a time main~8 main better >../table
	for command in 'cat {name}' "cat './{name}'" 'cat "./{name}"'; do
		piped 0 "$command"
		same "$(cells name metric subject)" 'a time c3,b $(touch pwned) time c11'
	done
	same "$(find .. -name pwned)" ''
}

@test "a step whose ends fail is trouble, but the others' findings are kept" {
	make_history 8 3:cost=150
	tsv 'name old new verdict' 'nothing main~8 main worse' 'cost main~8 main worse' >../table
	piped 125 'cat {name}'
	same "$(cells name subject)" 'cost c3'
	has "$stderr" 'nothing: No such file'
}

@test "a history with no step for the worse is fine" {
	tsv 'name metric old new verdict' >../table
	piped 0 'cat cost'
	same "${#lines[@]} $stderr" '1 '
}

@test "bench-cmp --series leads to the culprit" {
	make_history 24 11:cost=150
	for n in $(seq 0 2 24); do
		bench-run -r 3 --parse numbers --rev "$(hash_of "c$n")" 'cat cost' |
			cut -f 1,3-
	done >../history.tsv
	try_sh 0 "bench-cmp --series commit ../history.tsv | bench-bisect --parse numbers 'cat cost'"
	same "$(found)" 'culprit c11'
}

@test "GraalPy's config file drives a search, with mx's results" {
	configure
	try 0 bench-bisect --config ../config.ini --log ../logs
	same "$(cells subject name metric change)" 'c5 suite.loop time 50'
	same "$(cat "../logs/rerun1-$(hash_of c4).log")" 100
	same "$(cat "../logs/rerun2-$(hash_of c5).log")" '--filter=*measure* 100%'
}

@test "of several entries in mx's results the last counts, as in GraalPy" {
	configure
	point='{"benchmark":"loop","metric.name":"time","metric.value":%s}'
	try 0 bench-bisect --config ../config.ini --build true --name loop \
	    "printf '{\"queries\":[$point,$point,$point]}' 7 7 \$(cat cost) >bench-results.json"
	same "$(cells subject change)" 'c5 50'
}

@test "the config may be named by the environment, and have lost its indentation" {
	configure 's/^  *//; s/$/\r/'
	BISECT_BENCHMARK_CONFIG=../config.ini try 0 bench-bisect
	same "$(found)" 'culprit c5'
	has "$stderr" '    --filter=*measure* 100%'
}

@test "the config's older criterion and WORKS are understood" {
	configure 's/^benchmark_metric.*/benchmark_criterion = BEST/'
	try 0 bench-bisect --config ../config.ini
	same "$(cells subject change)" 'c5 50'
	sed -i 's/^benchmark_criterion.*/benchmark_metric = WORKS/' ../config.ini
	try 0 bench-bisect --config ../config.ini --bad main
	same "$(cells subject metric)" 'c8 works'
}

@test "a fault in the config is named, with its line" {
	while IFS='|' read -r edit message; do
		sed "$edit" "$FIXTURES/bisect/bisect-benchmark.ini" >../config.ini
		try 125 bench-bisect --config ../config.ini
		said "$message"
	done <<-'END'
		/^good/d|[bisect-benchmark] does not set 'good'
		s/^bad/bda/|config.ini:4: 'bda' is no setting
		s/^bad/good/|config.ini:4: 'good' is set twice
		s/false/maybe/|config.ini:10: 'enterprise' must be true or false
		s/cost"/cost/|config.ini:6: 'build_command' has a quote
		1d|config.ini:2: expected a [section]
		s/^bad:/bad/|config.ini:4: expected KEY = VALUE
	END
}

@test "--step leads git bisect run to the culprit, and measures the ends once" {
	make_history 16 8:broken=yes 9:broken=no 11:cost=150
	bisect_run 0 --build "git log -1 --format=%s >>$BUILDS; ! grep -qs yes broken" 'cat cost'
	has "$output" "$(hash_of c11) is the first bad commit"
	same "$(sort "$BUILDS" | uniq -d)" ''
	has "$stderr" 'does not build'
}

@test "--step takes the first of two slowdowns, under any terms and with no checkout" {
	make_history 16 3:cost=150 13:cost=225
	git bisect start --no-checkout --term-old fast --term-new slow main main~16 >/dev/null
	try 0 git bisect run bench-bisect --step --parse numbers 'cat cost'
	has "$output" "$(hash_of c3) is the first slow commit"
}

@test "--step does not blame a branch for lacking a later speed-up" {
	commit slow cost=100 base=200 && git branch side
	commit good base=100
	git checkout -q side && SUBJECT=side make_history 8
	git checkout -q main && git merge -q --no-edit side
	commit guilty cost=160 && commit last
	git bisect start main "$(hash_of good)" >/dev/null
	try 0 git bisect run bench-bisect --step --parse numbers \
	    'echo $(($(cat base) + $(cat cost)))'
	has "$output" "$(hash_of guilty) is the first bad commit"
}

# unlucky STATUS N: git's search, where cN's first copy of a program is slower.
# A later copy may get its inode again, but not its time too.
unlucky() {
	bisect_run "$1" --build "cp /bin/sh app; grep -qx $2 serial-c && stat -c '%i %z' app >slow; :" \
	    'echo $(($(cat cost) + $(stat -c "%i %z" app | cmp -s - slow && echo 900 || echo 0)))'
}

@test "--step does not call a commit bad for an unlucky copy of its program" {
	make_history 8 6:cost=150
	unlucky 0 4
	has "$output" "$(hash_of c6) is the first bad commit"
}

@test "--step does not call a commit good for an unlucky copy of the good end's" {
	make_history 8 3:cost=150
	# The ends take two copies. The second turns slow once c4 is built.
	bisect_run 0 --build 'cp /bin/sh app
	    ! grep -qx 4 serial-c || find "$BENCH_CACHE" -name app ! -samefile app \
	    -printf "%i %C@" >$BENCH_ORIGIN/../slow' \
	    'find app -printf "%i %C@" | cmp -s - $BENCH_ORIGIN/../slow && echo 150 || cat cost'
	has "$output" "$(hash_of c3) is the first bad commit"
}

@test "--step does not blame the bad end for an unlucky copy of its program" {
	make_history 8 6:cost=150
	unlucky 0 8
	has "$output" "$(hash_of c6) is the first bad commit"
	git bisect reset && git reset -q --hard "$(hash_of c5)"
	unlucky 1 5
	has "$stderr" 'the ends do not differ'
}

@test "--step stops git if the ends do not differ" {
	make_history 8
	bisect_run 1 'cat cost'
	has "$stderr" 'the ends do not differ'
	lacks "$output" 'first bad commit'
}

@test "any trouble under --step is 255, which git does not take for a skip" {
	make_history 2
	try 255 bench-bisect --nope --step true
	try 255 bench-bisect --step true
	said '--step is for git bisect run'
}

@test "wrong usage is trouble" {
	try 125 bench-bisect --good main
	said 'give a command'
	try 125 bench-bisect --good main cat cost
	said 'quote a command'
	try 125 bench-bisect --bad main true
	said '--bad needs --good'
	try 125 bench-bisect --good main --works --parse numbers true
	said '--works looks only at the exit status'
}
