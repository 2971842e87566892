#!/usr/bin/env bats
# bench-bisect: who is blamed, and who never is.
# shellcheck disable=SC2016,SC2154 # commands expand later; bats sets $stderr

load common
load history

setup() {
	common_setup
	new_repository
}

# noisy STATUS [OPTION...]: a search in which the cost is scaled by recorded noise.
noisy() {
	"${CC:-cc}" -o ../replay "$ROOT/scripts/noise/replay.c"
	../replay ../state load 1234 <"$ROOT/scripts/noise/${NOISE:-sort-shared}.txt"
	search "$1" --seed 1 "${@:2}" "$PWD/../replay $PWD/../state ./cost"
}

@test "the culprit is named with its parent, its change and its subject" {
	make_history 32 11:cost=150
	search 0 'cat cost'
	same "$(cells commit parent name metric change verdict subject)" \
	    "$(hash_of c11) $(hash_of c10) bench value 50 culprit c11"
	same "$stderr" ''
	same "$(wc -l <"$BUILDS")" 7
}

@test "the first and the last commit can be the culprit, and the only one" {
	make_history 8 1:cost=150
	search 0 'cat cost'
	same "$(found)" 'culprit c1'
	search 0 --bad "$(hash_of c1)" 'cat cost'
	same "$(found)" 'culprit c1'
	commit last cost=300
	search 0 --good "$(hash_of c1)" 'cat cost'
	same "$(found)" 'culprit last'
}

@test "a 3% slowdown is found in recorded noise, with an interval" {
	make_history 32 21:cost=103
	noisy 0
	same "$(found)" 'culprit c21'
	awk '{ exit !($1 > 0 && $1 < $2 && $2 < $3 && $4 < 0.01) }' \
	    <<<"$(cells low change high p)"
}

@test "with no slowdown, noise gets no one blamed" {
	make_history 32
	noisy 1
	same "$(found)" ''
	said 'the ends do not differ'
	same "$(wc -l <"$BUILDS")" 2
}

@test "a machine that slows down during the search gets no one else blamed" {
	make_history 16 5:cost=110
	echo 1000 >../load
	search 0 --seed 1 'n=$(cat $BENCH_ORIGIN/../load)
	    echo $((n + 10)) >$BENCH_ORIGIN/../load; echo $((n * $(cat cost)))'
	same "$(found)" 'culprit c5'
}

@test "a probe that is misled is recovered from" {
	make_history 16 12:cost=150
	# The first probe, c8, seems slow for as long as it is first measured.
	search 0 --setup 'grep -qx 8 serial-c && echo >>$BENCH_ORIGIN/../visits; :' \
	    'if grep -qx 8 serial-c && [ $(wc -l <$BENCH_ORIGIN/../visits) = 1 ]
	    then c=150; else c=$(cat cost); fi; echo $c.$((BENCH_RUN % 7))' -w 0
	same "$(found)" 'culprit c12'
}

@test "a change under the threshold is none, unless the threshold is lowered" {
	make_history 8 3:cost=101
	search 1 'cat cost'
	said 'value changes by +1%, and the threshold is 2%'
	search 0 --threshold 0.5 'cat cost'
	same "$(found)" 'culprit c3'
}

@test "every culprit is reported, in history order" {
	make_history 32 4:cost=105 13:cost=200 14:cost=220 29:cost=330
	search 0 'cat cost'
	same "$(cells subject change)" 'c4 5,c13 90.4761905,c14 10,c29 50'
}

@test "two equal slowdowns in noise are both found, and nothing between" {
	make_history 16 3:cost=105 13:cost=110.25
	NOISE=gzip-pinned noisy 0
	same "$(found)" 'culprit c3,culprit c13'
}

@test "an improvement is not blamed, and hides no slowdown" {
	make_history 16 3:cost=150 10:cost=90 13:cost=120
	search 0 'cat cost'
	same "$(found)" 'culprit c3,culprit c13'
}

@test "a slow creep is one range, and no culprit" {
	mapfile -t steps < <(for i in $(seq 9 24); do echo "$i:cost=$((92 + i))"; done)
	make_history 32 "${steps[@]}"
	search 1 'cat cost'
	same "$(cells verdict parent commit change)" "range $(hash_of c8) $(hash_of c24) 16"
}

@test "a step within a creep is still a culprit" {
	mapfile -t steps < <(for i in $(seq 16); do echo "$i:cost=$((100 + i + (i > 4) * 40))"; done)
	make_history 16 "${steps[@]}"
	search 0 'cat cost'
	same "$(found)" 'range c4,culprit c5,range c16'
}

@test "a rate is worse when it falls, and --better turns a search around" {
	make_history 8 3:cost=150 6:cost=50
	search 0 --good "$(hash_of c3)" --unit ops/s --metric rate 'cat cost'
	same "$(cells subject metric change)" 'c6 rate -66.6666667'
	search 1 'cat cost'
	said 'better at the bad end, by -50%; --better higher'
	search 0 --better higher 'cat cost'
	same "$(found)" 'culprit c6'
}

@test "a count that rises from zero is found" {
	make_history 8 0:cost=0 5:cost=3
	search 0 'cat cost'
	same "$(cells subject change)" 'c5 inf'
}

@test "exact numbers take one run a probe" {
	make_history 32 11:cost=150
	search 0 --trail 'cat cost'
	same "$(cells position runs value state)" \
	    '0 5 100 good,8 1 100 good,10 6 100 good,11 6 150 bad,12 1 150 bad,16 1 150 bad,32 5 150 bad'
}

@test "of many benchmarks the worst is followed, unless --name picks one" {
	make_history 8 0:b=100 3:cost=110 6:b=200
	harness='echo BenchmarkA 1 $(cat cost) ns/op; echo BenchmarkB 1 $(cat b) ns/op'
	search 0 --parse go "$harness"
	same "$(cells name metric subject)" 'B time c6'
	said "following time of 'B', the worst of 2 benchmarks"
	search 0 --parse go --name A "$harness"
	same "$(cells name subject)" 'A c3'
	search 125 --parse go --name C "$harness"
	has "$stderr" $'reports no time of C\n    it has time of A'
}

@test "commits that do not build or run are stepped around" {
	make_history 16 7:broken=build 9:broken=no 12:cost=junk 13:cost=100 14:cost=150
	RECIPE='! grep -qs build broken' search 0 'cat cost'
	same "$(found)" 'culprit c14'
	has "$stderr" "skipping $(hash_of c8 | cut -c 1-10), which does not build"
}

@test "a culprit among unbuildable commits is the narrowest range" {
	make_history 32 14:broken=yes 16:cost=150 19:broken=no
	RECIPE='! grep -qs yes broken' search 1 'cat cost'
	same "$(cells verdict parent commit change)" "range $(hash_of c13) $(hash_of c19) 50"
}

@test "runs that fail now and then change nothing" {
	make_history 16 5:cost=150
	search 0 'echo >>$BENCH_ORIGIN/../runs
	    [ $(($(wc -l <$BENCH_ORIGIN/../runs) % 3)) != 0 ] && cat cost'
	same "$(found)" 'culprit c5'
}

@test "a timeout is slow, not a skip" {
	make_history 4 3:hang=yes
	search 0 --timeout 500ms -w 0 '[ ! -e hang ] || sleep 99; cat cost'
	same "$(cells verdict subject change)" 'culprit c3 inf'
}

@test "a stale incremental build gets no one blamed" {
	# The rule forgets that `out` depends on `cost`.
	make_history 32 0:source=0 '0:Makefile=out: source; cp cost out' 9:cost=150 \
	    11:source=1 19:source=2
	RECIPE='make -s' search 0 'cat out'
	same "$(found)" 'culprit c9'
}

@test "a build that fails quietly cannot pass an older binary off as its own" {
	make_history 32 9:broken=yes 11:cost=150 12:broken=no
	RECIPE='grep -qs yes broken || cp cost out' search 1 'cat out'
	same "$(cells verdict parent commit)" "range $(hash_of c8) $(hash_of c12)"
}

@test "--works finds the commit that broke the command" {
	make_history 16 11:cost=0
	for option in --works --metric=WORKS; do
		try 0 bench-bisect --good "$(hash_of c0)" $option 'grep -q 100 cost'
		same "$(cells verdict subject metric change)" 'culprit c11 works '
	done
}

@test "--works is not fooled by a flaky command" {
	make_history 16 11:cost=0
	try 0 bench-bisect --good "$(hash_of c0)" --works --seed 1 \
	    'echo >>$BENCH_ORIGIN/../runs; [ $(($(wc -l <$BENCH_ORIGIN/../runs) % 17)) != 0 ] &&
	    grep -q 100 cost'
	same "$(found)" 'culprit c11'
}

@test "--works refuses ends that both fail, and blames no one if both work" {
	make_history 4
	try 125 bench-bisect --good "$(hash_of c0)" --works false
	said BENCH_ORIGIN
	try 1 bench-bisect --good "$(hash_of c0)" --works true
	said 'fails no more often'
}

@test "a measured metric is followed as well as a reported one" {
	make_history 4 0:cost=1 3:cost=64
	try 0 bench-bisect --good "$(hash_of c0)" --metric rss --threshold 50 \
	    'dd if=/dev/zero of=/dev/null count=1 bs=$(cat cost)M'
	same "$(cells subject metric)" 'c3 rss'
}

@test "a stale build beside the work tree gets no one blamed either" {
	make_history 32 0:source=0 '0:Makefile=../out: source; cp cost ../out' 9:cost=150 \
	    11:source=1 19:source=2
	RECIPE='make -s' search 0 'cat ../out'
	same "$(found)" 'culprit c9'
}

@test "exact counts from valgrind lead to the culprit" {
	command -v valgrind >/dev/null || skip 'needs valgrind'
	make_history 2 0:cost=10 2:cost=90000
	try 0 bench-bisect --good main~2 --valgrind --build 'seq $(cat cost) >in' 'cksum in'
	same "$(cells subject metric)" 'c2 instructions'
}

@test "runs that take turns on a fast and a slow CPU do not hide a slowdown" {
	make_history 16 5:cost=103
	search 0 --seed 1 'echo >>$BENCH_ORIGIN/../runs; n=$(wc -l <$BENCH_ORIGIN/../runs)
	    echo $(($(cat cost) * (1000 + n % 2 * 200 + n * n % 7)))'
	same "$(found)" 'culprit c5'
	[ "$(wc -l <../runs)" -lt 400 ]
}

@test "--works finds the commit that made the command flaky" {
	make_history 8 3:cost=0
	try 0 bench-bisect --good "$(hash_of c0)" --works --seed 1 \
	    'grep -q 100 cost || [ $((BENCH_RUN % 2)) = 0 ]'
	same "$(found)" 'culprit c3'
}

@test "an unlucky copy of a program gets no one blamed" {
	make_history 8 8:unlucky=yes
	RECIPE='cp /bin/sh app; ls -i app >first-copy' search 1 \
	    './app -c "test -e unlucky && ls -i app | cmp -s - first-copy" &&
	    echo 150 || echo 100'
	lacks "$output" culprit
}

@test "the commit that brings a committed build product up to date is not blamed" {
	make_history 32 '0:Makefile=zapp: cost; cp cost zapp' 0:zapp=100 9:cost=150 21:zapp=150
	for recipe in 'make -s' 'make -s; touch log'; do
		RECIPE=$recipe search 0 'cat zapp'
		same "$(found)" 'culprit c9'
	done
}
