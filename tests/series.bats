#!/usr/bin/env bats
# bench-cmp --series: the steps in a history.
# shellcheck disable=SC2154 # bats sets $stderr
load common

# nights COUNT AWK: a history. For each night i, the code calls row(VALUE), or
# sets status and calls row(). It may change any column; noise() is about 1%.
nights() {
	awk -v OFS='\t' -v count="$1" '
		function uniform() { return (seed = seed * 16807 % 2147483647) / 2147483647 }
		function noise() { return 1 + (uniform() + uniform() + uniform() - 1.5) / 50 }
		function row(value) {
			print name, variant, metric, value, unit, batch, status, commit, host, epoch
		}
		BEGIN {
			seed = 12345; OFMT = "%.12g"
			print "name\tvariant\tmetric\tvalue\tunit\tbatch\tstatus\tcommit\thost\tepoch"
			for (i = 1; i <= count; i++) {
				name = "x"; variant = "main"; metric = "time"; unit = "s"; status = "ok"
				batch = "b" i; commit = "c" i; host = "h"; epoch = ""
				'"$2"'
			}
		}' >in.tsv
}

# steps STATUS EXPECTED [OPTION...]: the name, old, new and verdict of each.
steps() {
	try "$1" bench-cmp --series commit "${@:3}" in.tsv
	same "$(cells name old new verdict)" "$2"
}

@test "a step is placed between two points, with its size, and fails the gate" {
	nights 100 'row((i >= 60 ? 2.1 : 2) * noise())'
	steps 1 'x c59 c60 worse'
	same "$(cells metric unit old_n new_n method threshold)" 'time s 30 30 unpaired 2'
	near "$(cells change)" 5 0.15
	near "$(cells new_value)" 2.1 0.01
	cells low high p | awk '{ exit !($1 < 5 && $2 > 5 && $2 - $1 < 2 && $3 < 1e-9) }'
	said "gate failed: 1 worse (time of 'x' in 'c60': +"
}

@test "a steady history gives only the header, and says nothing" {
	nights 100 'row(noise())'
	steps 0 ''
	has "$output" $'name\tmetric\tunit\told\tnew\t'
	same "$stderr" ''
}

@test "spikes of one or two points are not steps, even at either end" {
	nights 100 'row((i <= 2 || i == 30 || i == 60 || i == 61 || i >= 99 ? 3 : 1) * noise())'
	steps 0 ''
}

@test "three points make a step, at either end and in the middle" {
	nights 100 'row((i <= 3 || i >= 50 && i <= 52 || i >= 98 ? 1.1 : 1) * noise())'
	steps 1 'x c3 c4 better,x c49 c50 worse,x c52 c53 better,x c97 c98 worse'
}

@test "a step onto a wild new level is still seen" {
	nights 60 'row(i < 58 ? noise() : i == 58 ? 1.5 : i == 59 ? 4 : 2)'
	steps 1 'x c57 c58 worse'
}

@test "the noise between points is learned, however tight each point is" {
	nights 100 'level = noise() ^ 4; for (r = 0; r < 20; r++) row(level + r / 1e5)'
	steps 0 ''
}

@test "a clock that flips between two ticks makes no step" {
	nights 200 'row(uniform() < 0.25 ? 0.11 : 0.10)'
	steps 0 ''
}

@test "a steady creep is not cut into steps, and hides none" {
	nights 200 'row((i >= 120 ? 1.1 : 1) * 1.002 ^ i * noise())'
	steps 1 'x c119 c120 worse'
	near "$(cells change)" 10 0.1
}

@test "exact counts give exact steps, down to the threshold" {
	nights 30 'unit = "count"; row(i < 10 ? 1000 : i < 20 ? 1030 : 1031)'
	steps 1 'x c9 c10 worse'
	steps 1 'x c9 c10 worse,x c19 c20 worse' --threshold time=0.01
	same "$(cells change low high p | cut -d, -f1)" '3 3 3 0'
	steps 0 '' --threshold 5
}

@test "a step from zero is infinite" {
	nights 12 'unit = "count"; row(i < 7 ? 0 : 5)'
	steps 1 'x c6 c7 worse'
	same "$(cells change)" inf
}

@test "where higher is better, a fall is worse" {
	nights 60 'unit = "ops/s"; row((i < 20 ? 100 : i < 40 ? 120 : 90) * noise())'
	steps 1 'x c19 c20 better,x c39 c40 worse'
	steps 1 'x c39 c40 worse' --quiet
	steps 0 'x c19 c20 better,x c39 c40 worse' --fail-on none
}

@test "failed and aborted nights are gaps, and a step spans them" {
	nights 40 'if (i == 20) { status = "exit:1"; row() }
		else if (i >= 21 && i <= 23) { row(9); status = "aborted"; row() }
		else row((i > 20 ? 1.2 : 1) * noise())'
	steps 1 'x c19 c24 worse'
}

@test "stderr tells when the newest night failed" {
	nights 20 'if (i < 20) row(noise()); else { status = "timeout"; row() }'
	steps 0 ''
	said 'the newest point is a gap in 1 series'
}

@test "a commit measured on several nights is one point" {
	nights 40 'if (i >= 20 && i < 25) commit = "c20"; row((commit == "c20" ? 2 : 1) * noise())'
	steps 0 ''
	try 1 bench-cmp --series batch in.tsv
	same "$(cells old new verdict)" 'b19 b20 worse,b24 b25 better'
}

@test "--stat chooses what a point's runs come to" {
	nights 20 'for (r = 0; r < 5; r++) row((r == 0 && i > 10 ? 3 : 1) * noise())'
	steps 0 ''
	steps 1 'x c10 c11 worse' --stat mean
}

@test "a baseline cancels the machine, whichever commit its rows name" {
	for label in commit '"v1"'; do
		nights 90 'speed = (i >= 30 ? 2 : 1) * noise() ^ 5; host = "h" int(i / 4)
			row(speed * (i >= 60 ? 1.08 : 1) * noise())
			variant = "old"; commit = '"$label"'; row(speed)'
		steps 1 'x c59 c60 worse' --base old
		same "$(cells method)" paired
		near "$(cells change)" 8 0.1
	done
}

@test "--ignore variant joins all variants but the baseline, as it advises" {
	nights 30 'speed = i >= 10 ? 2 : 1; variant = "rev" i
		row(speed * (i >= 20 ? 1.5 : 1) * noise()); variant = "old"; row(speed)'
	try 125 bench-cmp --series commit --base old in.tsv
	said '--ignore variant'
	steps 1 'x c19 c20 worse' --base old --ignore variant
}

@test "a night whose baseline failed is a gap" {
	nights 30 'slow = i >= 10 && i < 15; row((slow ? 2 : 1) * noise())
		variant = "old"; if (slow) { status = "failed"; row() } else row(1)'
	steps 0 '' --base old
}

@test "a baseline in other batches is matched by its point" {
	nights 30 'row((i > 10 ? 2 : 1) * (i > 20 ? 2 : 1) * noise())
		variant = "old"; batch = "other" i; row(i > 10 ? 2 : 1)'
	steps 1 'x c20 c21 worse' --base old
}

@test "a benchmark whose baseline is missing or zero is judged as it is" {
	nights 12 'row(i < 7 ? 0 : 5); variant = "old"; row(0)
		name = "y"; variant = "main"; row(i < 5 ? 1 : 2)'
	steps 1 'x c6 c7 worse,y c4 c5 worse' --base old
}

@test "a new host starts afresh, unless it is ignored" {
	nights 60 'host = i < 20 ? "a" : "b"; row((i < 20 ? 1 : i < 40 ? 2 : 3) * noise())'
	steps 1 'x c39 c40 worse'
	steps 1 'x c19 c20 worse,x c39 c40 worse' --ignore host
}

@test "a new host every night is trouble, even after a long stretch on one" {
	nights 45 'host = i < 30 ? "a" : i; row((i < 40 ? 1 : 2) * noise())'
	steps 125 ''
	said "the column 'host' keeps splitting them"
	nights 33 'host = i < 30 ? "a" : "b"; row(noise())'
	steps 0 ''
}

@test "hosts that take turns are each judged alone" {
	nights 60 'host = i % 2; row((1 + host) * (i > 40 ? 1.2 : 1) * noise())'
	steps 1 'x c39 c41 worse,x c40 c42 worse'
}

@test "a host that returns after another took over starts afresh" {
	nights 60 'host = i > 20 && i <= 40; row((i > 30 ? 1.2 : 1) * noise())'
	steps 1 'x c30 c31 worse'
}

@test "a new epoch starts afresh even with a baseline, and lasts until the next" {
	nights 40 'if (i == 20) epoch = "new-libc"
		row((i < 20 ? 1 : 2) * noise()); variant = "old"; row(1)'
	steps 0 '' --base old
}

@test "--recent 3 alerts on one night only, though nights fail around it" {
	for count in 21 22 23 24 25 26; do
		nights $count 'if (i == 21 || i == 24) { status = "failed"; row() }
			else row((i >= 20 ? 1.2 : 1) * noise())'
		bench-cmp --series commit --recent 3 in.tsv >/dev/null 2>&1 || echo "$count $?"
	done >alerts
	same "$(cat alerts)" '23 1'
}

@test "--recent forgets a benchmark that was retired just after a step" {
	nights 30 'row(noise()); name = "y"; if (i <= 22) row((i >= 20 ? 2 : 1) * noise())'
	steps 1 'y c19 c20 worse'
	steps 0 '' --recent 5
}

@test "among many benchmarks only those that stepped are rows" {
	nights 50 'for (b = 0; b < 200; b++) { name = "n" b
		row((b == 7 && i >= 30 ? 1.06 : uniform() < 0.01 ? 1.5 : 1) * noise()) }'
	steps 1 'n7 c29 c30 worse'
}

@test "points keep their order when the first benchmark lacks some" {
	nights 60 'n = (i - 1) % 30 + 1; commit = "c" n; name = i <= 30 ? "x" : "y"
		if (name == "y" || n > 5 && n != 19) row((n >= 20 ? 2 : 1) * noise())'
	steps 1 'x c18 c20 worse,y c19 c20 worse'
}

@test "a point that is filled in later takes its old place" {
	nights 30 'row(noise()); name = "y"
		if (i < 5 || i > 8) row((i >= 20 ? 2 : 1) * noise())
		if (i == 30) for (k = 5; k <= 8; k++) { commit = "c" k; row(noise()) }'
	steps 1 'y c19 c20 worse'
}

@test "each variant is a series, and is named if there are several" {
	nights 20 'row(noise()); variant = "jit"; row((i > 10 ? 2 : 1) * noise())'
	try 1 bench-cmp --series commit in.tsv
	same "$(cells variant new)" 'jit c11'
}

@test "files are joined, and variants can be the points" {
	for n in 1 2 3 4 5 6; do
		tsv 'value commit' "$((n < 4 ? 1 : 10)) c$n" >"night$n"
		tsv 'value variant' "$((n < 4 ? 1 : 10)) v$n" >"release$n"
	done
	try 1 bench-cmp --series commit night?
	same "$(cells old new change)" 'c3 c4 900'
	try 1 bench-cmp --series variant release?
	same "$(cells old new change)" 'v3 v4 900'
}

@test "--short leaves out steps between short times" {
	nights 20 'row((i > 10 ? 0.002 : 0.001) * noise())'
	steps 0 '' --short 5ms
}

@test "a history too short to judge is trouble, and the cause is named" {
	nights 5 'row(noise())'
	try 125 bench-cmp --series commit in.tsv
	said 'no series has the 6 good points'
	nights 20 'host = i; row(noise())'
	try 125 bench-cmp --series commit in.tsv
	said '--ignore host pools over it'
	nights 20 'variant = i; row(noise())'
	try 125 bench-cmp --series commit in.tsv
	said '--ignore variant pools over it'
	same "$output" ''
}

@test "a missing column or baseline, or a --recent that cannot fire, is trouble" {
	nights 20 'row(noise())'
	try 125 bench-cmp --series date in.tsv
	said "nothing in the column 'date'"
	try 125 bench-cmp --series commit --base old in.tsv
	said "no side is named 'old'"
	try 125 bench-cmp --series commit --base main in.tsv
	said "'main' is the only side"
	try 125 bench-cmp --series commit --recent 2 in.tsv
	said '--recent'
	try 125 bench-cmp --recent 3 in.tsv
	said '--recent needs --series'
}

@test "every format reports a step" {
	nights 20 'row((i > 10 ? 2 : 1) * noise()); name = "y"; row(i < 5 ? 0 : -1)'
	for format in table markdown json html; do
		try 1 bench-cmp --series commit --format $format in.tsv
		has "$output" c11
	done
}

@test "the geomean follows its members, and not their coming and going" {
	nights 40 'row(i > 10 ? 4 : 1); name = "y"; if (i <= 20) row(1000)
		name = "z"; if (i > 30) row(0.001)'
	try 1 bench-cmp --series commit --format table in.tsv
	same "$(awk '$1 == "(geomean)" { print $3, $4 }' <<<"$output")" '40 2.00'
}

@test "a geomean that overflows is a gap, not a crash" {
	awk -v OFS='\t' 'BEGIN {
		print "name", "commit", "value"
		for (i = 1; i <= 90; i++) for (b = 1; b <= 2; b++)
			print "b" b, i, (i * i % 7 < 2 ? "1e149" : "1e-300")
	}' >in
	try 0 bench-cmp --series commit --fail-on none --format table in
	has "$output" '(geomean)'
	lacks "$output" nan
}

@test "an earlier spike of the same size does not hide a step in a short history" {
	nights 20 'row((i == 4 || i == 5 || i > 10 ? 1.2 : 1) * noise())'
	steps 1 'x c10 c11 worse'
}
