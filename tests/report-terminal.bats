#!/usr/bin/env bats
# Reports on a terminal.
load common
load report

# shown VALUE UNIT: the median as a terminal shows it.
shown() {
	tsv 'value unit' "$1 $2" | LC_ALL=C.UTF-8 bench-stat --format table |
		sed -n '3s/^ *//; 3s/  .*//p'
}

@test "values have three digits, and the unit is scaled with the number" {
	same "$(shown 0.012345 s)" '12.3 ms'
	same "$(shown 1.5e-6 s)" '1.50 µs'
	same "$(shown 0.9996 s)" '1.00 s'
	same "$(shown 0.09996 s)" '100 ms'
	same "$(shown 4321 s)" '4321 s'
	same "$(shown 0 s)" '0 s'
	same "$(shown -0.002 s)" '-2.00 ms'
	same "$(shown 5242880 B)" '5 MiB'
	same "$(shown 1536 B/s)" '1.50 KiB/s'
	same "$(shown 7 count)" '7'
	same "$(shown 1234567 ops/s)" '1.23M ops/s'
	same "$(shown 0.25 joules)" '0.250 joules'
}

@test "a verdict is a sentence with the change and its interval" {
	sides a 1 1.124 >in
	try 1 bench-cmp --format table in
	[[ $output =~ 'new is 12.4% slower (12.'[0-3]'% to 12.'[5-9]'%)' ]]
	sides a 1 0.25 >in
	try 0 bench-cmp --format table in
	[[ $output =~ 'new is 75.0% faster ('.*'): 4'[.0]*'x the speed' ]]
	sides a 1 1 >in
	try 0 bench-cmp --format table in
	has "$output" 'new is the same, within 2% (-0.'
	try 0 bench-cmp --format table --threshold 0 in
	has "$output" 'cannot tell yet: -0.'
}

@test "the words follow the unit and its direction" {
	for case in 'ops/s faster' 'B larger' 'count higher, so worse'; do
		sides a 100 120 | sed "s|\ts\t|\t${case%% *}\t|" >in
		try 0 bench-cmp --format table --fail-on none in
		has "$output" "new is 20.0% ${case#* } ("
	done
}

@test "the sides are drawn on one axis, whose ends are labelled" {
	sides a 1 2 >in
	try 1 bench-cmp --format table in
	local old=${lines[2]%%#*} new=${lines[3]%%#*} axis=${lines[4]%%998 ms*}
	same "${#old}" $((${#axis} + 1))
	same "${#new}" 78
	[[ ${lines[4]} == *'998 ms -'*'- 2.00 s' ]]
}

@test "the ends of a narrow axis get the digits that tell them apart" {
	try_sh 0 'printf "%s\n" 1000000 1001400 | bench-stat --format table'
	[[ ${lines[-1]} == *' 1M -'*'- 1.001M' ]]
}

@test "a wild run is pointed at, and does not stretch the axis" {
	try_sh 0 '{ seq 101 120; echo 9000; } | bench-stat --format table'
	[[ $output == *' >'$'\n'*' 101 -'*'- 139' ]]
}

@test "a change from zero is called undefined, and never inf or nan" {
	sides a 0 1 >in
	try 1 bench-cmp --format table in
	has "$output" 'ratio is undefined'
	sides b 0 0 >>in
	for format in table markdown html; do
		for detail in --format="$format" --detail; do
			try 1 bench-cmp --format "$format" "$detail" in
			same "$(grep -ciwE 'nan|inf' <<<"$output")" 0
		done
	done
}

@test "failed runs are shown with their side, and get no ratio" {
	sides a 1 fail >in
	try 1 bench-cmp --format table in
	has "$output" '12/12 failed'
	has "$output" 'new failed in 12 of 12 runs'
	lacks "$output" %
}

@test "every view fits the width, and a long name wraps but is all there" {
	local name
	name=$(printf 'Q%.0s' {1..150})
	{ sides "$name" 1 2 && sides b 1 fail; } >few
	{ cat few && many 30 7; } >lots
	nights >nightly
	for COLUMNS in 60 80 120; do
		export COLUMNS
		for command in 'stat few' 'stat lots' 'cmp few' 'cmp lots' 'cmp --detail few'; do
			run --separate-stderr bash -c "bench-$command --format table"
			same "$(tr -cd Q <<<"$output")" "$name"
			[ "$(widest)" -le "$COLUMNS" ]
		done
		try 1 bench-cmp --series commit --format table nightly
		[ "$(widest)" -le "$COLUMNS" ]
	done
}

@test "wide and combining characters keep the columns in line" {
	tsv 'name value' 'abcdef 1' '日本語 2' $'cafe\xcc\x81 3' >in
	LC_ALL=C.UTF-8 try 0 bench-stat --format table in
	has "$output" $'\nabcdef          1 '
	has "$output" $'\n日本語          2 '
	has "$output" $'\ncafe\xcc\x81            3 '
}

@test "outside a UTF-8 locale the output is ASCII, and names still differ" {
	{ sides 日 1e-6 2e-6 && sides 本 1e-6 1e-6; } >in
	LANG=en_US.UTF-8 try 1 bench-cmp --format table in
	same "$(tr -d '\n -~' <<<"$output")" ''
	has "$output" '\u65e5'
	has "$output" '\u672c'
	has "$output" '1.00 us'
}

@test "escapes, direction overrides and broken UTF-8 never reach the terminal" {
	sides $'a\e[2Jb\xc2\x9bc\xe2\x80\xaed\x9be\x01f' 1 1 >in
	LC_ALL=C.UTF-8 try 0 bench-cmp --format table in
	same "${lines[1]}" 'a [2Jb c d�e f'
}

@test "of hundreds of rows, those that matter come last, above the answer" {
	many 300 100 >in
	try 1 bench-cmp --format table in
	same "$(grep -c '^bench[0-9]' <<<"$output")" 300
	same "$(grep '^bench[0-9]' <<<"$output" | tail -n 3 | cut -d' ' -f1 | xargs)" 'bench100 bench200 bench300'
	has "$(tail -n 4 <<<"$output")" 'Regression: 3 worse'
}

@test "of many variants, each has its verdict beside it" {
	tsv 'variant value' 'a 10' 'b 10' 'c 20' 'd 5' 'e 10' 'f 10' >in
	try 1 bench-cmp --format table in
	[[ ${lines[3]} =~ ' c '.*'+100%  worse'$ ]]
	[[ ${lines[4]} =~ ' d '.*'-50.0%  better'$ ]]
}

@test "a terminal gets the table, at its own width, in colour unless NO_COLOR is set" {
	needs script
	sides a 1 2 >in
	has "$(on_terminal 70 'bench-cmp in')" $'\e[1;31mnew is 100% slower'
	output=$(COLUMNS=100 NO_COLOR=1 on_terminal 70 'bench-cmp in 2>/dev/null')
	has "$output" 'new is 100% slower'
	lacks "$output" $'\e'
	same "$(widest)" 70
}

@test "a history is a sparkline with its step and epoch marked, then the steps" {
	nights >in
	try 1 bench-cmp --series commit --base baseline --format table in
	[[ ${lines[1]} =~ [_.:]{5}\^[*#]{5,}\|[*#]+$ ]]
	[[ $output =~ c30\ +c31\ .*\+20\.0%.*worse ]]
	has "$output" '1 step for the worse'
}
