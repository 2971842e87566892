#!/usr/bin/env bats
# The reader of bench-tsv(5), as files are really saved.
# shellcheck disable=SC2154 # bats sets $stderr
load common

setup() {
	common_setup
	tsv 'name variant value unit size' 'a x 1 s 10' 'a x 3 s 10' 'b x 2 s 20' >clean.tsv
	expected=$(bench-stat clean.tsv)
}

# reads_alike SCRIPT: what it prints gives the same summary as clean.tsv.
reads_alike() {
	bash -c "$1" >saved.tsv
	try 0 bench-stat saved.tsv
	same "$output" "$expected"
	same "$stderr" ''
}

@test "columns are found in any order and letter case" {
	reads_alike "awk -v OFS='\t' '{ print \$5, \$3, \$1, \$4, \$2 }' clean.tsv | sed '1s/.*/\U&/'"
}

@test "CRLF, a byte order mark and no final newline change nothing" {
	reads_alike "printf '\357\273\277'; sed 's/\$/\r/' clean.tsv | head -c -2"
}

@test "UTF-16 and gzip change nothing" {
	reads_alike 'iconv -t UTF-16 clean.tsv'
	gzip clean.tsv
	same "$(bench-stat clean.tsv.gz)" "$expected"
}

@test "gzip's status is seen even if the caller ignores SIGCHLD" {
	gzip clean.tsv
	same "$(trap '' CHLD && exec bench-stat clean.tsv.gz)" "$expected"
}

@test "titles, comments and blank rows change nothing" {
	reads_alike "printf 'Results\t\t\t\t\n\n# by night\n'; sed '2a\\\t\t\t\t\n\n# half way\t\t\t\t' clean.tsv"
}

@test "a spreadsheet's quotes, blanks and empty columns change nothing" {
	reads_alike "sed 's/[^\t]*/\"&\"/g' clean.tsv"
	reads_alike "sed 's/\t/ \t /g; s/\$/\t\t/' clean.tsv"
}

@test "joined files may each have a header of their own" {
	reads_alike "head -n 2 clean.tsv; printf 'Night two\n\357\273\277'
		printf 'size\tVALUE\tunit\tvariant\tname\t_note\n10\t3000\tms\tx\ta\thi\n'
		sed '2,3d' clean.tsv"
}

@test "a whole row is a row, even if it starts with # or its metric is value" {
	tsv 'name metric value status' '#1 value 5 ok' '#1 value . failed' >in.tsv
	try 0 bench-stat in.tsv
	same "$(cells name n failed)" '#1 1 1'
}

@test "bare numbers are samples, with the file as their variant" {
	printf '1\n\n-2.5e0\n 7 \n' >numbers
	try 0 bench-stat numbers
	same "$(cells name variant metric n min max)" 'bench numbers value 3 -2.5 7'
}

@test "a bad cell is an error with file, line and cause" {
	for cell in 3,1 nan inf 1e999 '12 ms' ''; do
		printf 'name\tvalue\na\t1\na\t%s\n' "$cell" >in.tsv
		try 125 bench-stat in.tsv
		said "in.tsv:3: expected a number in column 'value', found '$cell'"
		same "$output" ''
	done
}

@test "a bad status, direction or run is an error" {
	for column in status better run; do
		tsv "value $column" '1 1.5' >in.tsv
		try 125 bench-stat in.tsv
		said "in column '$column', found '1.5'"
	done
}

@test "a row with too few or too many cells is an error" {
	for row in 'a' 'a x 1' 'a x 1 s 10 more'; do
		try_sh 125 "{ cat clean.tsv; echo '$(tsv "$row")'; tail -n 1 clean.tsv; } | bench-stat"
		said 'stdin:5: row is'
	done
}

@test "rows that have lost their header are not taken for a title" {
	try_sh 125 '{ tail -n 2 clean.tsv; cat clean.tsv; } | bench-stat'
	said 'stdin:1: expected a tab-separated header'
	try_sh 125 "printf '1,5\n2\n3\n' | bench-stat"
	said "found '1,5'"
}

@test "a cut-off file with another joined to it is an error" {
	for bytes in 1 4 8; do
		try_sh 125 "{ head -c -$bytes clean.tsv; cat clean.tsv; } | bench-stat"
	done
}

@test "a foreign format gets a pointer to bench-parse" {
	for text in 'name,value\na,1' 'BenchmarkX-8 \t100\t5 ns/op' '{"results": []}'; do
		try_sh 125 "printf '$text\n' | bench-stat"
		said bench-parse
	done
}

@test "lines that end in CR alone are named as the cause" {
	try_sh 125 "tr '\n' '\r' <clean.tsv | bench-stat"
	said 'CR alone'
}

@test "units that cannot be converted are not pooled" {
	try_sh 125 "{ cat clean.tsv; printf 'a\tx\t1\tKiB\t10\n'; } | bench-stat"
	said "stdin:5: unit 'B' cannot be converted to 's'"
}

@test "a missing file, a folder or a damaged archive is one clear line" {
	try 125 bench-stat absent.tsv
	said 'absent.tsv: No such file'
	try 125 bench-stat .
	said 'Is a directory'
	gzip <clean.tsv | head -c -4 >cut.tsv.gz
	try 125 bench-stat cut.tsv.gz
	said 'damaged or cut off'
}

@test "past the limits on a line, input is refused without being read to its end" {
	try 125 bench-stat /dev/zero
	said 'line longer than 16 MiB'
	try_sh 125 "yes '' | head -n 20000 | tr '\n' '\t' | bench-stat"
	said 'more than 10000 cells'
	try_sh 125 'yes 2>/dev/null | bench-stat'
	said 'stdin:1:'
}

# That release wrote the file, which must never be edited.
@test "rows stored by release 0.1.0 open whole" {
	try 0 bench-stat "$FIXTURES/stored/0.1.0.tsv"
	same "$(cells n failed)" '2 0,2 0,2 0,2 0,0 1,0 1,0 1,1 0,1 0,1 0,0 0'
	same "$(cells mean)" '0.001,0.015,0.002,0.025,,,,0.00000025,4000000,2,'
	has "$(cells name variant label.n commit host)" 'say new 2 c1 alpha,'
	has "$(cells metric unit suite)" 'throughput B/s example.com/a,'
}
