#!/usr/bin/env bats
# bench-cmp: sides, methods, verdicts and the gate.
# shellcheck disable=SC2154 # bats sets $stderr
load common

HEADER='name variant metric value unit run batch status'

# side NAME VARIANT BATCH VALUE...: rows of time. A word is a status.
side() {
	local run=0 value
	for value in "${@:4}"; do
		if [[ $value == [a-z]* ]]; then
			tsv "$1 $2 time . s $((++run)) $3 $value"
		else
			tsv "$1 $2 time $value s $((++run)) $3 ok"
		fi
	done
}

# about N FACTOR: N values around FACTOR, within half a percent.
about() {
	awk -v n="$1" -v f="$2" 'BEGIN {
		for (i = 0; i < n; i++) print f * (1 + (i * 7 % 11 - 5) / 1000) }'
}

# pair 'OLD VALUES' 'NEW VALUES' [NEW_BATCH]: writes in.tsv.
pair() {
	local old new
	read -rd '' -a old <<<"$1" || true
	read -rd '' -a new <<<"$2" || true
	{
		tsv "$HEADER"
		side x old b1 "${old[@]}"
		side x new "${3:-b1}" "${new[@]}"
	} >in.tsv
}

@test "a slowdown in shared rounds is worse, and stderr says why in one line" {
	pair "$(about 12 1)" "$(about 12 1.03)"
	try 1 bench-cmp in.tsv
	same "$(cells old new old_n new_n change method threshold verdict)" \
	    'old new 12 12 3 paired 2 worse'
	near "$(cells p)" 0.00048828125
	said "gate failed: 1 worse (time of 'x' in 'new': +3.0%)"
}

@test "a speed-up is better, and passes" {
	pair "$(about 12 1)" "$(about 12 0.9)"
	try 0 bench-cmp in.tsv
	same "$(cells change verdict)" '-10 better'
	same "$stderr" ''
}

@test "a real change within the threshold is the same" {
	pair "$(about 12 1)" "$(about 12 1.01)"
	try 0 bench-cmp in.tsv
	same "$(cells verdict)" same
	try 1 bench-cmp --threshold 0.5 in.tsv
	try 1 bench-cmp --threshold time=0.5 --threshold 9 in.tsv
}

@test "drift that both sides share makes no difference" {
	pair "$(seq 100 10 390)" "$(seq 100.1 10 390.1)"
	try 0 bench-cmp in.tsv
	same "$(cells verdict)" same
}

@test "sides from different batches are unpaired, with a wider threshold" {
	pair "$(about 12 1)" "$(about 12 1.03)" b2
	try 0 bench-cmp in.tsv
	same "$(cells method threshold verdict)" 'unpaired 5 same'
}

@test "rows with no batch are never paired" {
	pair "$(about 12 1)" "$(about 12 1.2)"
	try_sh 1 'cut -f 1-6 in.tsv | bench-cmp'
	same "$(cells method verdict)" 'unpaired worse'
}

@test "a noisy estimate past the threshold is unsure, and stderr counts it" {
	pair '1 1 1 1 1 1 1 1' '0.7 1.6 0.8 1.5 0.9 1.4 1.7 0.75'
	try 0 bench-cmp --threshold 10 in.tsv
	same "$(cells verdict)" unsure
	said '1 row is unsure'
	try 1 bench-cmp --threshold 10 --fail-on unsure in.tsv
}

@test "too few runs are judged by overlap, with no interval" {
	pair '1 1.02' '1.2 1.3'
	try 1 bench-cmp in.tsv
	same "$(cells method threshold low high p verdict)" 'threshold 10    worse'
	pair '1 1.3' '1.2 1.5'
	try 0 bench-cmp in.tsv
	same "$(cells verdict)" unsure
	pair '1 1.02' '1.01 1.05'
	try 0 bench-cmp in.tsv
	same "$(cells verdict)" same
}

@test "a change of exactly the threshold is not past it" {
	pair 1 1.1
	try 0 bench-cmp in.tsv
	same "$(cells verdict)" same
}

@test "a tenfold slowdown fails at any number of runs and rows, by any statistic" {
	for runs in 1 2 5 6 7 12 13 20 60; do
		for rows in 1 300; do
			awk -v runs="$runs" -v rows="$rows" -v OFS='\t' 'BEGIN {
				print "name", "variant", "value", "run", "batch"
				for (b = 1; b <= rows; b++) for (r = 1; r <= runs; r++) {
					print "b" b, "old", 1 + r % 3 / 4, r, "b"
					print "b" b, "new", (1 + r % 4 / 6) * (b == 1 ? 10 : 1), r, "b"
				} }' >in.tsv
			for options in --stat=median --stat=mean --stat=p90 --ignore=batch; do
				try 1 bench-cmp "$options" in.tsv
				has "$(cells name verdict)" 'b1 worse'
			done
		done
	done
}

@test "one wild run on the old side does not excuse a tenfold slowdown" {
	for runs in 2 4 6; do
		pair "$(about "$runs" 1) 15" "$(about $((runs + 1)) 10)"
		try 1 bench-cmp in.tsv
		try 0 bench-cmp --base new in.tsv
		same "$(cells verdict)" better
	done
	tsv 'variant value unit' old\ {100,101,5}\ ops/s new\ {10,11,9}\ ops/s >in.tsv
	try 1 bench-cmp in.tsv
}

@test "a change that is real alone is not among many rows" {
	local old='1 1 1 1 1 1 1 1 1 1 1 1 1 1'
	pair "$old" '1.1 1.11 1.12 1.13 1.14 1.15 1.16 1.17 1.18 1.19 1.2 0.99 0.98 0.895'
	try 1 bench-cmp in.tsv
	for i in $(seq 40); do
		# shellcheck disable=SC2086 # one argument for each value
		{ side "b$i" old "c$i" $old && side "b$i" new "c$i" $old; } >>in.tsv
	done
	try 0 bench-cmp in.tsv
	has "$(cells name method verdict)" 'x paired unsure'
}

@test "a side that is slow in one run of six is not the same" {
	for rounds in 6 12 30 600; do
		pair "$(about "$rounds" 1)" "$(about "$rounds" 1 | awk '{ print NR % 6 ? $1 : 1.5 }')"
		try 0 bench-cmp in.tsv
		same "$(cells verdict)" unsure
	done
	said 'try --stat mean'
	try 1 bench-cmp --stat mean in.tsv
	try 1 bench-cmp --stat p90 in.tsv
}

@test "the interval for a ratio of means allows for the error of the old mean" {
	pair '9 11 9 11 9 11' '40 40 40 40 40 40'
	try 1 bench-cmp --stat mean in.tsv
	# 300 - 100 * t(0.975, 5) * sd(40 - 4 * old) / sqrt(6) / 10
	near "$(cells low)" 254.016023
}

@test "one wild run does not spoil the same" {
	pair "$(about 20 1)" "$(about 19 1) 9"
	try 0 bench-cmp in.tsv
	same "$(cells verdict)" same
}

@test "a rate in capitals is a rate" {
	tsv 'VARIANT VALUE UNIT' 'OLD 100 OPS/S' 'NEW 50 OPS/S' >in.tsv
	try 1 bench-cmp in.tsv
	same "$(cells verdict)" worse
}

@test "the column better decides the direction, and so does a rate" {
	tsv 'variant value unit' 'old 100 ops/s' 'new 50 ops/s' >in.tsv
	try 1 bench-cmp in.tsv
	tsv 'variant value better' 'old 50 higher' 'new 100 higher' >in.tsv
	try 0 bench-cmp in.tsv
	same "$(cells verdict)" better
}

@test "counts have a threshold of 2 by any method" {
	tsv 'variant value unit' 'old 100 count' 'new 103 count' >in.tsv
	try 1 bench-cmp in.tsv
	same "$(cells method threshold)" 'threshold 2'
}

@test "zero to five is an infinite change, and zero to zero none" {
	pair '0 0 0 0 0 0 0' '5 5 5 5 5 5 5'
	try 1 bench-cmp in.tsv
	same "$(cells change verdict)" 'inf worse'
	pair '0 0 0 0 0 0 0' '0 0 0 0 0 0 0'
	try 0 bench-cmp in.tsv
	same "$(cells change verdict)" '0 same'
}

@test "negative values are compared by their differences" {
	pair '-10 -10 -10 -10 -10 -10' '-5 -5 -5 -5 -5 -5'
	try 1 bench-cmp in.tsv
	same "$(cells change verdict)" '50 worse'
}

@test "the rows of one process count as one run" {
	{
		tsv 'variant value run batch'
		about 50 1 | sed 's/.*/old\t&\t1\ta/'
		about 50 1.07 | sed 's/.*/new\t&\t1\tb/'
	} >in.tsv
	try 0 bench-cmp in.tsv
	same "$(cells old_n new_n method)" '1 1 threshold'
}

@test "failures give failed, fixed and broken, and a timeout no ratio" {
	{
		tsv "$HEADER"
		side fine old b 1 && side fine new b 1
		side some old b 1 1 && side some new b 1 exit:1
		side all old b 1 exit:1 && side all new b timeout timeout
		side both old b 1 1 exit:1 && side both new b 1 exit:1 1
		side fixed old b signal:SEGV && side fixed new b 1
		side broken old b failed && side broken new b failed
	} >in.tsv
	try 1 bench-cmp in.tsv
	same "$(cells name change verdict)" "fine 0 same,some  failed,all  failed,both 0 same,$(
	    )fixed  fixed,broken  broken,(geomean) 0 same"
}

@test "one failure on the old side does not excuse many on the new" {
	pair "$(about 19 1) failed" "1 $(yes failed | head -n 19)"
	try 1 bench-cmp in.tsv
	same "$(cells verdict)" failed
	pair "$(about 19 1) failed" "$(about 15 1) $(yes failed | head -n 5)"
	try 0 bench-cmp in.tsv
	same "$(cells verdict)" same
}

@test "a benchmark that is gone or skipped fails the gate; one added does not" {
	{ tsv "$HEADER" && side a old b 1 && side a new b 1 && side b new b 1; } >in.tsv
	try 0 bench-cmp in.tsv
	has "$(cells name verdict)" 'b added'
	{ side c old b 1 && side c new b skipped; } >>in.tsv
	try 1 bench-cmp in.tsv
	has "$(cells name verdict)" 'c gone'
	try 0 bench-cmp --fail-on none in.tsv
}

@test "a new benchmark that only fails, fails the gate" {
	{ tsv "$HEADER" && side a old b 1 && side a new b 1 && side b new b failed; } >in.tsv
	try 1 bench-cmp in.tsv
	has "$(cells name verdict)" 'b failed'
}

@test "with no row to judge, that is trouble" {
	pair failed failed
	try 125 bench-cmp in.tsv
	said 'no row could be judged: 1 broken'
}

@test "the geomean gates by itself, and leaves short times out" {
	tsv 'name variant metric value unit' 'a old time 1 s' 'a new time 1.04 s' \
	    'b old time 4 s' 'b new time 4.36 s' 'c old time 0.1 s' 'c new time 0.5 s' \
	    'c old rss 100 B' 'c new rss 101 B' >in.tsv
	try 1 bench-cmp --threshold 10 --geomean-threshold 5 --short 0.5s in.tsv
	same "$(cells name metric verdict)" \
	    'a time same,b time same,c time short,c rss same,(geomean) time worse'
	try 1 bench-cmp --geomean-threshold 5 --short 500ms --quiet in.tsv
	near "$(cells change)" 6.47065323
	near "$(cells old_value)" 2
}

@test "the geomean sees a small change that all benchmarks share" {
	tsv "$HEADER" >in.tsv
	for i in $(seq 30); do
		# shellcheck disable=SC2046 # one argument for each value
		{
			side "b$i" old "c$i" $(yes 1 | head -n 14)
			side "b$i" new "c$i" $(seq 0.955 0.012 1.12)
		} >>in.tsv
	done
	try 1 bench-cmp --quiet in.tsv
	same "$(cells name method verdict)" '(geomean) paired worse'
	{ side brief old d 1 1 && side brief new d 1.03 1.04; } >>in.tsv
	try 1 bench-cmp --quiet in.tsv
	same "$(cells name method verdict)" '(geomean) paired worse'
}

@test "files are the sides, whatever their one variant is called" {
	tsv 'variant value' 'app-1.0 1' >a.tsv
	tsv 'variant value' 'app-2.0 2' >b.tsv
	try 1 bench-cmp a.tsv b.tsv
	same "$(cells old new change)" 'a.tsv b.tsv 100'
	try 0 bench-cmp --base b.tsv a.tsv b.tsv
	same "$(cells old new change)" 'b.tsv a.tsv -50'
	try 0 bench-cmp a.tsv a.tsv
}

@test "in files with several variants, like is set against like" {
	tsv 'variant value' 'gcc 1' 'clang 5' >a.tsv
	tsv 'variant value' 'clang 5' 'gcc 2' >b.tsv
	try 1 bench-cmp a.tsv b.tsv
	has "$(cells variant verdict)" 'gcc worse,clang same'
}

@test "--by chooses the sides, and each is set against the base" {
	tsv 'cc value' 'gcc 1' 'clang 2' 'tcc 4' >in.tsv
	try 1 bench-cmp --by CC --base clang in.tsv
	same "$(cells old new verdict)" 'clang gcc better,clang tcc worse'
	try 125 bench-cmp --by os in.tsv
	said "nothing in the column 'os'"
}

@test "labels split groups, unless ignored; a host need not match" {
	tsv 'value size host' '1 10 a' >a.tsv
	tsv 'value size host' '1 20 b' >b.tsv
	try 125 bench-cmp a.tsv b.tsv
	said "the column 'size' differs ('10' against '20')"
	try 0 bench-cmp --ignore size a.tsv b.tsv
}

@test "several commits are not pooled into one side unless told" {
	tsv 'variant value commit' 'old 1 c1' 'old 1 c2' 'new 1 c3' >in.tsv
	try 125 bench-cmp in.tsv
	said 'several commits'
	try 0 bench-cmp --ignore commit in.tsv
}

@test "units are converted, or refused" {
	tsv 'variant value unit' 'old 1 s' 'new 1000 ms' >in.tsv
	try 0 bench-cmp in.tsv
	tsv 'variant value unit' 'old 1 s' 'new 1 B' >in.tsv
	try 125 bench-cmp in.tsv
	said "cannot convert the unit 'B' to 's'"
}

@test "one side, an unknown base or a misspelt metric is trouble" {
	try_sh 125 'seq 9 | bench-cmp'
	said 'only one side'
	pair 1 1
	try 125 bench-cmp --base main in.tsv
	said "no side is named 'main'"
	try 125 bench-cmp --metric time,instructons in.tsv
	said "no samples of the metric 'instructons'"
}

@test "empty, aborted or cut-off input passes no gate" {
	try 125 bench-cmp /dev/null
	said 'no samples'
	pair '1 1' '1 aborted'
	try 125 bench-cmp in.tsv
	said "in.tsv:5: 'x' was aborted"
	pair '1 1' '1 1'
	for bytes in 2 3 4 10 20; do
		try_sh 125 "head -c -$bytes in.tsv | bench-cmp"
		said 'stdin:5:'
	done
}

@test "a failed write is trouble" {
	pair 1 1
	try_sh 125 'bench-cmp in.tsv >/dev/full'
	said 'No space left'
}
