#!/usr/bin/env bats
# Where a benchmark prints, crashes or is oddly named, nothing is lost or misread.
load common
load parse

@test "go: output with no final newline hides neither the name nor the values" {
	parse < <(printf '%b\n' 'goos: linux' '.BenchmarkA-2 \t..10\t5 ns/op' \
	    'BenchmarkB-2 \thello' 'world      10\t7 ns/op' \
	    '    a_test.go:9: BenchmarkC \t10\t9 ns/op' PASS)
	same "$(cells name value)" 'A-2 0.000000005,B-2 0.000000007'
}

@test "go: a test binary that panics between benchmarks has failed" {
	parse < <(printf '%s\n' 'goos: linux' 'pkg: a' 'cpu: x' 'BenchmarkA 10 5 ns/op' 'panic: boom')
	same "$(cells name status)" 'A ok,a failed'
}

@test "go: a benchmark that fails after its last part was skipped has failed" {
	parse < <(printf '%s\n' 'goos: linux' '--- SKIP: BenchmarkA/x' '--- FAIL: BenchmarkA' FAIL)
	same "$(cells name status)" 'A/x skipped,A failed'
}

@test "go: a package's failure is found where its tabs have become spaces" {
	parse < <(printf '%s\n' 'BenchmarkA 10 5 ns/op' 'FAIL    a [build failed]' 'FAIL    b   0.1s' \
	    'FAIL src/app.test.js')
	same "$(cells name status)" 'A ok,a failed,b failed'
}

@test "go: -json gives the rows of the text that its events carry in pieces" {
	parse "$SAMPLES/go-events.json"
	same "$(cells suite name metric value status)" \
	    'm/a m/a time  failed,m/b Less<1>-2 time 0.000000014 ok,m/b Less<1>-2 B/op 8 ok,m/b Boom-2 time  failed'
}

@test "go: -json may start with megabytes of tests, but must not be cut off" {
	parse < <(yes '{"Action":"run","Test":"TestA"}' | head -n 50000; cat "$SAMPLES/go-events.json")
	has "$(cells name)" 'Less<1>-2'
	try 125 bench-parse < <(head -n 10 "$SAMPLES/go-events.json")
	said "cut off before go test's PASS or FAIL"
	try 125 bench-parse < <(head -c -9 "$SAMPLES/go-events.json")
	said 'cut off inside an event'
}

@test "criterion: a crash between benchmarks fails the target" {
	parse <<-'END'
	Running benches/sort.rs (target/release/deps/sort-3cba)
	a   time:   [1.0 ms 2.0 ms 3.0 ms]
	thread 'main' panicked at benches/sort.rs:9:5:
	error: bench failed, to rerun pass `--bench sort`
	END
	same "$(cells name status)" 'a ok,sort failed'
}

@test "jmh-text: an iteration that is interrupted, or prints, is still a sample" {
	parse <<-'END'
	# Benchmark mode: Average time, time/op
	# Benchmark: a.B.c
	Iteration   1: (*interrupt*) 4.000 s/op
	Iteration   2: (benchmark timed out, interrupted 1 times) 5,500 ±(99.9%) 0,100 s/op
	Iteration   3: about 9 s/op
	Result: 42
	done...6.000 s/op
	Result "a.B.c":
	END
	same "$(cells value)" '4,5.5,6'
}

@test "gbench-text: old statistics are no samples, but benchmarks named so are" {
	parse <<-'END'
	BM_a          1 s  1 s  50
	BM_a          3 s  3 s  50
	BM_a_mean     2 s  2 s  50
	BM_a_stddev   1 s  1 s   0
	BM_b_mean     4 s  4 s  20
	BM_b_median   5 s  5 s  10
	END
	only time
	same "$(cells name value)" 'BM_a 1,BM_a 3,BM_b_mean 4,BM_b_median 5'
}

@test "gbench-text: a cut inside a rate or the statistics is trouble" {
	try 125 bench-parse < <(printf 'BM_a 1 s 1 s 5 bytes_per_second=19.0')
	said "stdin:1: cut off inside 'bytes_per_second'"
	try 125 bench-parse < <(printf 'BM_a%s 1 s 1 s 2\n' '' '' _mean)
	said "stdin:3: cut off inside 'BM_a_mean'"
}

@test "gbench-text: a counter's name may hold spaces, and its value be NaN" {
	parse <<<'BM_a 1 s 2 s 5 L1 hit rate=0.5 L2 hit rate=2k/s odd=nan p=5=7 two words'
	same "$(cells metric value)" 'time 1,cpu 2,L1 hit rate 0.5,L2 hit rate 2000,odd ,p=5 7'
}

@test "gbench-text: the widths of the columns tell names with spaces apart" {
	parse <<-'END'
	Benchmark   Time   CPU Iterations        a b cache misses per op   hit rate long counter
	BM_a         1 s   2 s          5 1.23456Gi/s                   7        0.5            3 5 items
	END
	same "$(cells metric)" 'time,cpu,a b,cache misses per op,hit rate,long counter'
	same "$(cells value | cut -d , -f 4-)" '7,0.5,3'
	try 125 bench-parse <<<$'Benchmark Time CPU Iterations a b c\nBM_a 1 s 2 s 5 1 2'
	said "stdin:2: cannot match the counters to 'a b c'"
}

@test "pyperf: an unknown unit is not taken for seconds" {
	try 125 bench-parse <<<'{"benchmarks": [{"runs": [{"values": [1]}]}], "metadata": {"unit": "watt"}}'
	said 'expected a value in second, byte or integer'
}

@test "gbench: a counter called time is not pooled with the time" {
	parse <<<'BM_a 1 s 2 s 5 time=7'
	same "$(cells metric value)" 'time 1,cpu 2,counter.time 7'
	parse <<<'{"benchmarks": [{"name": "a", "real_time": 1, "time_unit": "s", "time": 7}]}'
	same "$(cells metric value)" 'time 1,counter.time 7'
}

@test "perf-stat: a command that crashed is no fast run" {
	parse <<-'END'
	./a: Segmentation fault

	 Performance counter stats for './a':
	   0.001 seconds time elapsed
	   0.001 seconds user
	 Performance counter stats for './a':
	   2.5 seconds time elapsed
	END
	same "$(cells metric run status)" 'time 1 failed,time 2 ok'
}

@test "time: output that runs into the report of -p hides no run" {
	parse < <(printf '%breal %s\nuser 0.50\nsys 0.25\n' 42 1.50 '' 2.50 'done' 3.50)
	only time
	same "$(cells value)" '1.5,2.5,3.5'
}

@test "time: a command may have several lines" {
	parse <<-'END'
	Command being timed: "sh -c a
	b"
	Elapsed (wall clock) time (h:mm:ss or m:ss): 0:01.50
	Exit status: 0
	END
	only time
	same "$(cells value)" 1.5
}

@test "time: a cut inside GNU's line is trouble" {
	try 125 bench-parse < <(printf '0.1user 0.0system 0:00.13elapsed\n0.1user 0.0sys')
	said "stdin:2: cut off inside '0.1user 0.0sys'"
}

@test "valgrind: --time-stamp changes nothing" {
	parse <<<'==00:00:00:00.213 77== I   refs:  1,234'
	same "$(cells metric value)" 'instructions 1234'
}

@test "table: rates are no times, and a minimum is not in minutes" {
	parse < <(printf '%s\n' 'name,rows_per_second,Rows per sec,ops/sec,time_min,wait (min)' a,1,2,3,4,5)
	same "$(cells metric value better)" \
	    'rows_per_second 1 higher,rows per sec 2 higher,ops/sec 3 higher,time_min 4 lower,wait 300 lower'
}

@test "table: throughput in any unit, and rates such as qps, are better higher" {
	parse < <(printf '%s\n' 'name,throughput (msgs),load (rps),QPS,rss' a,1,2,3,4)
	same "$(cells metric better)" 'throughput higher,load higher,qps higher,rss lower'
}

@test "with --trace-children, a parent's count stays under its own command" {
	printf '==%s\n' '1== Callgrind, a call-graph generating cache profiler' '1== Command: make' \
	    '2== Callgrind, a call-graph generating cache profiler' '2== Command: cc' \
	    '2== Collected : 20' '2== I   refs:      20' '1== Collected : 10' '1== I   refs:      10' >log
	try 0 bench-parse log
	same "$(cells name value)" 'cc 20,make 10'
}

@test "perf's counts for each CPU are refused, not dropped" {
	printf '%s\n' " Performance counter stats for 'system wide':" \
	    'CPU0        1,234      cycles' '       1.001 seconds time elapsed' >log
	try 125 bench-parse log
	said 'log:2: counts are split by CPU'
}

@test "a file that is given twice is two sides" {
	seq 9 >numbers
	try_sh 0 'bench-parse numbers numbers | bench-cmp'
	same "$(cells old new change)" 'numbers numbers (2) 0'
}

@test "JSON among another harness's text is refused, not dropped" {
	cat "$SAMPLES/go.txt" "$SAMPLES/hyperfine.json" >log
	try 125 bench-parse log
	said 'JSON in the format hyperfine is mixed with other output'
	parse --from hyperfine log
	{ cat "$SAMPLES/time.txt" && yes chatter | head -n 30000 && cat "$SAMPLES/pyperf.json"; } >log
	try 125 bench-parse log
	said 'JSON in the format pyperf'
}

@test "logged JSON, and a harness's own again as JSON, change nothing" {
	parse "$SAMPLES/gbench-text.txt"
	expected=$(cells name value)
	{ echo '{"level": "info"}' && cat "$SAMPLES"/gbench-{text.txt,json.json} && echo '{ odd'; } >log
	parse log
	same "$(cells name value)" "$expected"
}
