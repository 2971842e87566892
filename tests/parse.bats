#!/usr/bin/env bats
# bench-parse: files, options, bad input, and the formats that take any data.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load parse

# Rows without the batch, which differs from call to call.
steady_rows() {
	bench-parse >rows.tsv && cut -f 1-7,9- rows.tsv
}

# unchanged_by FILTER [FILE...]: each sample reads the same after the filter.
unchanged_by() {
	local file files=("${@:2}")
	[ $# -gt 1 ] || files=("$SAMPLES"/*)
	for file in "${files[@]}"; do
		same "$file $(bash -c "$1" <"$file" | steady_rows)" "$file $(steady_rows <"$file")"
		[ "$(wc -l <rows.tsv)" -gt 1 ]
	done
}

@test "CRLF, CR, a byte order mark and a missing last newline change nothing" {
	unchanged_by "printf '\xef\xbb\xbf'; sed 's/\$/\r/'"
	unchanged_by "tr '\n' '\r'"
	# shellcheck disable=SC2016 # for the inner shell
	unchanged_by 'printf %s "$(cat)"'
}

@test "UTF-16 gives the same rows as UTF-8" {
	command -v iconv || skip 'needs iconv'
	unchanged_by 'iconv -f UTF-8 -t UTF-16'
}

@test "colour escapes change nothing" {
	unchanged_by "sed 's/^/\x1b[1;32m/; s/ / \x1b[0m/; s/\$/\x1b(B\x1b[K/'"
}

@test "chatter before and after changes nothing" {
	unchanged_by "echo '[1/2] Building 3 targets'; cat; echo 'Done in 5 s'" \
	    "$SAMPLES"/*.{json,log,out,xml} "$SAMPLES"/[a-m]*.txt "$SAMPLES"/[o-z]*.txt
}

@test "chatter between lines changes nothing" {
	unchanged_by "sed 'a loaded 12 items in 3 ms'" \
	    "$SAMPLES"/{go,gbench-text,jmh-text,jmh-table,libtest,perf-stat,perf-csv,time,valgrind}.txt
	unchanged_by "sed '/ \$/a loaded 12 items'" "$SAMPLES/catch2.txt"
}

@test "megabytes of chatter, and the time stamps of a CI log, change nothing" {
	unchanged_by "yes 'compiling a crate' | head -n 100000; cat" "$SAMPLES"/{go,criterion,time}.txt
	for stamp in 2027-01-02T10:00:00.1234567Z '[2027-01-02T10:00:00.123Z]' '[10:00:00]'; do
		unchanged_by "sed 's/^/$stamp /'" "$SAMPLES"/{{go,jmh-text,catch2,criterion}.txt,{hyperfine,jmh-json}.json}
	done
}

@test "the columns and carets of gh run view --log change nothing" {
	local step='test (linux, 1.2)\tRun it\t' stamp=2027-01-02T10:00:00.1234567Z
	unchanged_by "sed 's/^/$step$stamp /; 1s/2027/\xef\xbb\xbf&/; 2,\$s/Z \$/Z/'"
	unchanged_by "echo '\$ gh run view --log'; sed 's/^/$step$stamp ^[[1;32m/; s/\$/^[[0m/'" \
	    "$SAMPLES"/*.{json,log,out,xml} "$SAMPLES"/[a-m]*.txt "$SAMPLES"/[o-z]*.txt
}

@test "a table's third column may be a time stamp" {
	parse < <(tsv 'name time date' 'a 5 2027-01-02T10:00:00.1234567Z')
	same "$(cells name value)" 'a 5'
}

@test "a paste that is indented changes nothing, even with prose around it" {
	unchanged_by "sed '/./s/^/    /'"
	unchanged_by "sed 's/^/\t/'"
	unchanged_by "sed 's/^/  [info] /'"
	unchanged_by "echo 'It got slow:'; sed 's/^/    /'; echo 'Any idea?'" \
	    "$SAMPLES"/*.{json,log,out,xml} "$SAMPLES"/[a-m]*.txt "$SAMPLES"/[o-z]*.txt
}

@test "--from takes an indented paste too, but a pattern sees the indent" {
	parse --from go <<<'  BenchmarkA 1 5 ns/op'
	same "$(cells name)" A
	parse --pattern '^  BenchmarkA 1 ([0-9]+)' <<<'  BenchmarkA 1 5 ns/op'
	same "$(cells value)" 5
}

@test "a paste's no-break spaces and padded lines change nothing" {
	unchanged_by "sed 's/ /\xc2\xa0/g'" "$SAMPLES"/*.{txt,out,xml} "$SAMPLES/dacapo.log"
	unchanged_by "sed 's/\$/   /'"
	unchanged_by expand "$SAMPLES/go.txt"
}

@test "time(1) gives way to perf and valgrind, even if it comes first" {
	unchanged_by "cat $SAMPLES/time.txt -" "$SAMPLES"/{perf-stat,valgrind}.txt
}

@test "blanks at the ends of Catch2's lines change nothing" {
	unchanged_by "sed '/^[-=.~]\\{40\\}/s/\$/  /; /host app/s/\$/ /'" "$SAMPLES/catch2.txt"
}

@test "a timer around a harness is left out, but two harnesses are both read" {
	unchanged_by "cat $SAMPLES/time.txt - $SAMPLES/time.txt" "$SAMPLES"/{go.txt,pyperf.json}
	parse < <(cat "$SAMPLES"/{libtest,criterion,go}.txt)
	has "$(cells name)" 'last,to json,'
	has "$(cells name)" 'Hash-4'
}

@test "JSON that a timed program logs is chatter" {
	unchanged_by "echo '{\"level\": \"info\"}'; cat" "$SAMPLES"/{time.txt,go.txt,mx.json}
}

@test "joined JSON files are pooled by name" {
	parse < <(cat "$SAMPLES/pytest-json.json" "$SAMPLES/pytest-json.json")
	same "$(cells run)" '1,2,1,3,4,2'
}

@test "a file that is cut off is trouble, and its rows end as aborted" {
	local file text
	while read -r file text; do
		awk -v text="$text" '{ at = index($0, text) }
		    at { printf "%s", substr($0, 1, at + length(text) - 1); exit } 1' "$SAMPLES/$file" >part
		try 125 bench-parse part
		said "part:$(($(wc -l <part) + 1)): "
		has "$(tail -n 1 <<<"$output")" aborted
	done <<-'END'
		go.txt 2000 ns/o
		go.txt 2000 ns/op
		go.txt 500.0
		gbench-json.json "real_time": 3
		gbench-text.txt 3.00 m
		jmh-text.txt Iteration   1: 3,5
		jmh-table.txt 2,0
		criterion.txt 323.0
		criterion.txt Collecting
		libtest.txt 1,057
		libtest.txt 440.25)
		perf-stat.txt 234.0
		perf-csv.txt 2.5
		time.txt real 3.0
		time.txt Maximum res
		valgrind.txt ==8== Command
		valgrind.txt Collected : 17
		valgrind.txt 2,752,6
		massif.out heap_tree=pe
		jmh-text.txt [Aver
		criterion.txt Benchmarking bro
		cachegrind.out summary: 60
		massif.out mem_heap_B=31
		dacapo.log PASSED in 75
		catch2.txt 623 us
		catch2.txt (no input)
		catch2-xml.xml </BenchmarkResults>
		php-nightly.tsv 0.27
		timing.log 2.00; 1000; 1.0
		table.csv hash;1000;1.2
	END
}

@test "whole lines that are missing are trouble, where the format has an end" {
	for file in go.txt:17 jmh-text.txt:7 libtest.txt:5 perf-stat.txt:6 catch2.txt:19 pyperf.json:3; do
		try 125 bench-parse < <(head -n "${file#*:}" "$SAMPLES/${file%:*}")
		said 'cut off'
	done
}

@test "a fault in a later file cannot pass a gate, even with no pipefail" {
	try_sh 125 "bench-parse $SAMPLES/go.txt $SAMPLES/go.txt missing.txt | bench-cmp"
	has "$stderr" 'bench-parse: missing.txt: No such file or directory'
	has "$stderr" aborted
}

@test "input that is empty, unknown or without results is trouble" {
	try 125 bench-parse </dev/null
	said 'stdin: no results: it is empty'
	try 125 bench-parse <<<'all 3 tests passed'
	said 'stdin: no results in any known format'
	try 125 bench-parse <<<'{"a": [1]}'
	said 'stdin: no results in any known format'
	try 125 bench-parse <<<$'goos: linux\nPASS'
	said 'stdin: no results in the format go'
	try 125 bench-parse --from pyperf "$SAMPLES/mx.json"
	said 'no results in the format pyperf'
}

@test "bad JSON is trouble, with its line" {
	try 125 bench-parse <<<$'[{"name": "a",\n"value": 1,}]'
	said "stdin:2: expected more JSON after ','"
	try 125 bench-parse <<<$'[{"name": "a",\n\n"value": "1,5"}]'
	said 'stdin:3: expected a number'
	try 125 bench-parse < <(yes '{"a":' | head -n 100000)
	said 'stdin:201: JSON is nested more than 200 deep'
}

@test "each file is a variant and a batch, so that imported rows are not paired" {
	seq 12 >old && seq 12 >new
	parse old new
	same "$(cut -f 2,8 <<<"$output" | sort -u | wc -l) $(cut -f 8 <<<"$output" | sort -u | wc -l)" '3 3'
	try_sh 0 'bench-parse old new | bench-cmp'
	same "$(cells old new old_n method)" 'old new 12 unpaired'
}

@test "--variant is for all files, or for each" {
	echo 1 >a
	parse -n x a a
	same "$(cells variant)" 'x,x'
	parse -n x -n y a - <<<2
	same "$(cells variant value)" 'x 1,y 2'
	try 125 bench-parse -n x -n y a
	said '--variant is given 2 times, for 1 files'
}

@test "--name, --metric, --unit and --better fill in what the input lacks" {
	parse --name free --metric memory --unit KiB --better higher <<<2
	same "$(cells name metric value unit better)" 'free memory 2048 B higher'
	parse --name x --better higher "$SAMPLES/bencher.json"
	same "$(cells name metric better)" 'sort time lower,sort swaps higher'
}

@test "--label adds a column, or fills in one that the input has" {
	parse --label commit=given --label suite=all --label os=linux "$SAMPLES"/{mx.json,numbers.txt}
	same "$(cells suite commit os)" 'micro abc linux,micro abc linux,all given linux,all given linux'
}

@test "the labels of a later input, even of a pipe, are in the one header" {
	parse "$SAMPLES/numbers.txt" <(cat "$SAMPLES/table.csv") - <"$SAMPLES/mx.json"
	same "$(cells size commit)" ' , ,10 ,10 ,1000 , abc, abc'
	same "$(awk -F'\t' '{ print NF }' <<<"$output" | uniq)" 12
}

@test "there may be more files than descriptors" {
	for i in $(seq 200); do echo "$i" >"$i.txt"; done
	try_sh 0 'ulimit -n 32; bench-parse ./*.txt | wc -l'
	same "$output" 201
}

@test "runs stay distinct past the number of benchmarks that are counted apart" {
	awk 'BEGIN { for (i = 0; i < 140000; i++) print "BenchmarkA" i % 70000, 1, 5, "ns/op" }' >many
	try_sh 0 'bench-parse many | cut -f 1,7 | sort -u | wc -l'
	same "$output" 140001
}

@test "--list names the formats, and --from takes each of them" {
	parse --list
	for format in $(cells format | tr , ' '); do
		try 125 bench-parse --from "$format" <<<'nothing here'
		lacks "$stderr" 'unknown format'
	done
	try 125 bench-parse --from gob
	said "unknown format 'gob'"
}

@test "numbers: units are converted, and --from passes over other lines" {
	parse "$SAMPLES/numbers.txt"
	same "$(cells metric value unit run)" 'value 1.5  1,time 0.25 s 2'
	parse --from numbers <<<$'3 files\n7\ndone'
	same "$(cells value)" 7
}

@test "numbers: a comma is read as the other numbers show, or not at all" {
	parse <<<$'1,234\n2,5\n1.000'
	same "$(cells value)" '1.234,2.5,1000'
	parse <<<$'1,234\n1,234,567\n1.000'
	same "$(cells value)" '1234,1234567,1'
	try 125 bench-parse <<<$'12\n1,234'
	said "stdin:2: '1,234' can be read two ways"
	try 125 bench-parse <<<$'1.2.3\n4'
	said "stdin:1: expected a number, found '1.2.3'"
}

@test "regex: groups are the value, with a name before it and a unit after" {
	printf 'sort took 1.5 ms, 2 took 3 s\nother\n' >log
	parse --from regex --pattern '([a-z0-9]+) took ([0-9]+(\.[0-9]+)?) ([a-z]+)' log
	same "$(cells name metric value)" 'sort time 0.0015,2 time 3'
	parse --pattern '^sort took ([0-9.]+)' --metric lag --unit us log
	same "$(cells name metric value unit)" 'bench lag 0.0000015 s'
}

@test "regex: a bad pattern, no match or a match with no number is trouble" {
	try 125 bench-parse --from regex <<<a
	said 'needs --pattern'
	try 125 bench-parse --pattern '(' <<<a
	said "invalid --pattern '('"
	try 125 bench-parse --pattern 'a' <<<a
	said 'needs a group in parentheses'
	try 125 bench-parse --pattern 't=(.*)' <<<a
	said 'no results in the format regex'
	try 125 bench-parse --pattern 't=(.*)' <<<$'t=1\nt=soon'
	said "stdin:2: expected a number, found 'soon'"
}

@test "table: a title, quotes, semicolons, decimal commas and units in the header" {
	parse "$SAMPLES/table.csv"
	same "$(cells name metric value unit size)" \
	    'sort; "fast" time 0.0015 s 10,sort; "fast" rss 2048 B 10,hash time 1.2345 s 1000'
}

@test "table: long rows keep their variant, run, status and labels" {
	parse <<<$'Name,Variant,Value,Unit,Run,Status,OS\na,old,"1,234.5",ms,0,ok,"two\nlines"\na,new,,ms,1,timeout,bsd'
	same "$(cells variant metric value run status os)" 'old time 1.2345 1 ok two lines,new time  2 timeout bsd'
}

@test "table: a row of units is no sample" {
	parse <<<$'case,lag\n,[ms]\na,5'
	same "$(cells name metric value)" 'a lag 0.005'
}

@test "table: a first row with no number is not taken for the header" {
	parse <<<$'case,lag\nsort,N/A\nhash,2'
	same "$(cells name metric status)" 'sort lag skipped,hash lag ok'
	try 125 bench-parse <<<$'name,time\nsort,timeout\nhash,2'
	said "stdin:2: expected a number, found 'timeout'"
	parse <<<$'Benchmark,sorting\nNotes,\ncase,lag\nhash,2'
	same "$(cells name metric)" 'hash lag'
}

@test "table: an empty first column is no name, and an average is no run" {
	parse <<<$',case,lag\n,a,5'
	same "$(cells name value)" 'a 5'
	parse <<<$'run,time\n1,2\n2,4\nAverage,3\nTotal,6'
	same "$(cells value)" '2,4'
}

@test "table: our own rows come out as they went in" {
	bench-parse "$SAMPLES"/{go.txt,php-nightly.tsv} >own.tsv
	parse own.tsv
	same "$output" "$(cat own.tsv)"
}

@test "table: a doubtful number, a bad cell and a ragged row are trouble" {
	try 125 bench-parse <<<$'name;value\na;1.234'
	said "stdin:2: '1.234' can be read two ways"
	try 125 bench-parse <<<$'name,time\na,1\nb,#DIV/0!'
	said "stdin:3: expected a number, found '#DIV/0!'"
	try 125 bench-parse <<<$'name,time\na,1\nb,1,5'
	said 'stdin:3: expected 2 cells, found 3'
	try 125 bench-parse <<<$'name,time\na,1\n"b,2\nc,3'
	said 'a quote is never closed'
}

@test "bench-run --parse auto compares two builds of a harness as pairs" {
	try_sh 1 "bench-run -r 12 --parse auto -n old -n new 'cat $SAMPLES/libtest.txt' \
	    'sed s/18,794/28,794/ $SAMPLES/libtest.txt' 2>/dev/null | bench-cmp --quiet"
	has "$(cells name method verdict)" 'sum paired worse'
}

@test "under bench-run, a table's labels go into the name" {
	try 0 bench-run -r 1 --parse table "cat $SAMPLES/table.csv"
	has "$(cells name value)" 'hash/size=1000 1.2345'
}
