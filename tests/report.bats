#!/usr/bin/env bats
# Reports as TSV, JSON, Markdown and HTML.
# shellcheck disable=SC2016 # Markdown's backticks
load common
load report

render() {
	cmark-gfm --unsafe -e table -e autolink -e strikethrough <<<"$output"
}

# The published times as samples: one run a side.
mmtk_samples() {
	awk -F'\t' -v OFS='\t' '
		NR == 2 { print "plan", "name", "variant", "metric", "value", "unit", "status", "batch" }
		NR > 2 {
			for (i = 3; i <= 4; i++)
				print $1, $2, i == 3 ? "trunk" : "branch", "time", $i + 0, "ms",
				    $i == "failed" ? $i : "ok", "wrench-" $1
		}' "$FIXTURES/report/mmtk.tsv"
}

@test "a comparison's columns are in order, and its notes name the side that failed" {
	tsv 'variant change value status' 'a x 1 ok' 'a x . timeout' 'b x 1 ok' 'b x 1 ok' 'b x . exit:1' >in
	try 0 bench-cmp in
	same "${lines[0]}" "$(tsv 'name metric unit old new old_n new_n old_value new_value change low high p method threshold verdict notes label.change')"
	same "$(cells notes)" 'old: 1/2 failed; new: 1/3 failed'
}

@test "--detail adds each side's mean, with and without outliers, and both changes" {
	{ tsv 'variant value' && printf 'a\t%s\n' 9 10 10 11 && printf 'b\t%s\n' 11 12 12 13 52; } >in
	try 0 bench-cmp --detail --fail-on none in
	same "$(cells old_mean old_median new_mean new_clean_mean new_outliers new_median mean_change clean_change)" \
	    '10 10 20 12 1 12 100 20'
	near "$(cells old_mean_high)" 11.299228
	for format in table markdown html; do
		try 0 bench-cmp --detail --fail-on none --format "$format" in
		[[ $output == *'1.30'*'12 (1 removed)'*'+100.00%'*'+20.00%'* ]]
	done
}

@test "--detail rebuilds MMTk's tables: the same differences, and no nan at one run" {
	mmtk_samples >in
	try 1 bench-cmp --detail --format markdown in
	same "$(awk -F' *[|] *' '/^\| `/ { gsub(/`/, ""); print $2, $9 ? $9 : "none", $10 ? $10 : "none" }' <<<"$output")" \
	    "$(awk 'NR > 2 { print $2, $5, $5 }' "$FIXTURES/report/mmtk.tsv")"
	has "$output" '#### plan=`NoGC` (run `wrench-NoGC`)'
	has "$output" '#### plan=`SemiSpace` (run `wrench-SemiSpace`)'
	has "$output" '| `fop` | 1.295 s | 1.295 s | 1.295 s | 1.283 s |'
	has "$output" '| `sunflow` | ❌ | ❌ | ❌ | ❌ | ❌ | ❌ |'
	lacks "$output" nan
}

@test "JSON has the columns of the TSV, with real numbers and nulls" {
	needs jq
	{ sides a 1 2 s1 && sides b 1 fail s1; } >in
	nights >nightly
	for command in 'stat in' 'cmp in' 'cmp --detail in' 'cmp --series commit nightly'; do
		same "$(bash -c "bench-$command --format json" | jq -r '.[0] | keys_unsorted | @tsv')" \
		    "$(bash -c "bench-$command" | head -n 1)"
	done
	try 1 bench-cmp --format json in
	same "$(jq -c '[.[0].old_n, (.[0].change | round), .[0].notes, .[1].change, .[1].suite]' <<<"$output")" \
	    '[12,100,null,null,"s1"]'
}

@test "in JSON a change from zero is still a number past any limit" {
	needs jq
	sides a 0 1 >in
	try 1 bench-cmp --format json in
	same "$(jq '.[0].change > 1e300' <<<"$output")" true
	lacks "$output" inf
}

@test "no rows are a header alone, or an empty array" {
	sides a 1 1 >in
	try 0 bench-cmp --quiet in
	same "${#lines[@]}" 1
	try 0 bench-cmp --quiet --format json in
	same "$output" $'[\n]'
}

@test "JSON gives names back as they were" {
	needs jq
	sides "$HOSTILE" 1 1 >in
	try 0 bench-cmp --format json in
	same "$(jq -r '.[0].name' <<<"$output")" "$HOSTILE"
}

@test "what is not UTF-8 is replaced, so that every document is valid" {
	sides $'a\xff\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80\xe2\x82' 1 1 >in
	for format in json markdown html go github-action bencher; do
		try 0 bench-stat --format "$format" in
		has "$output" '������������'
		iconv -f UTF-8 -t UTF-16 <<<"$output" >/dev/null
	done
}

@test "Markdown opens with the answer, then the rows that matter, and folds the rest" {
	{ sides steady 1 1 && sides quicker 1 0.8 && sides slower 1 1.2 && sides slowest 1 2; } >in
	try 1 bench-cmp --format markdown in
	same "${lines[0]}" '### 🔴 Regression: 2 worse'
	[[ $output == *'`slowest`'*'🔴 worse'*'`slower`'*'`quicker`'*'🟢 better'*'<details>'*'`steady`'*'⚪ same'*'</details>' ]]
}

@test "the headline of one benchmark is its verdict, and doubt is never called no change" {
	sides a 1 1.5 >in
	try 1 bench-cmp --format markdown in
	has "${lines[0]}" '### 🔴 time: `new` is 50.0% slower ('
	{ sides a 1 1 && sides b 1 1; } >in
	try 0 bench-cmp --format markdown in
	same "${lines[0]}" '### ⚪ No change'
	try 0 bench-cmp --format markdown --threshold 0 --quiet in
	same "${lines[0]}" '### 🟡 No regression found: 2 unsure'
}

@test "the headline does not pass what could not be judged" {
	{ sides a fail fail && sides b fail fail; } >in
	try 125 bench-cmp --format markdown in
	same "${lines[0]}" '### 🚫 Nothing could be judged: 2 broken'
	{ sides a 1 2 && sides b 1 2; } >in
	try 125 bench-cmp --format markdown --short 1m in
	same "${lines[0]}" '### 🚫 Nothing could be judged: 2 short'
}

@test "a history's headline says so if its newest points cannot be judged" {
	{ tsv 'commit epoch value' && seq 30 | awk '{ print "c" $1 "\t" ($1 > 15 ? $1 : 0) "\t1" }'; } >in
	try 125 bench-cmp --series commit --format markdown in
	same "${lines[0]}" '### 🚫 The newest points cannot be judged'
}

@test "a summary's headline tells apart the commits of one variant" {
	tsv 'variant commit value' 'a c1 1' 'a c2 2' >in
	try 0 bench-stat --format markdown in
	same "${lines[0]}" '### Median value: `a` commit=`c1` 1, `a` commit=`c2` 2'
}

@test "a heading names no run unless both sides come from it" {
	{ sides a 1 1 s1 && sides b 1 1 s1; } | sed '/\tnew\t/s/bs1/other/' >in
	try 0 bench-cmp --format markdown in
	has "$output" $'#### suite=`s1`\n'
}

@test "the headline tells of a geomean that alone is worse" {
	{ sides a 1 1.01 && sides b 1 1.01; } >in
	try 1 bench-cmp --format markdown --geomean-threshold 0.5 in
	same "${lines[0]}" '### 🔴 Regression: the geomean is worse'
}

@test "a label that benchmarks share gets a table for each value; any other goes with the name" {
	{ sides a 1 1 s1 && sides b 1 1 s1 && sides a 1 1 s2 && sides b 1 1 s2; } >in
	try 0 bench-cmp --format markdown in
	[[ $output == *'#### suite=`s1` (run `bs1`)'*'`a`'*'`b`'*'#### suite=`s2` (run `bs2`)'*'`a`'*'`b`'* ]]
	{ sides a 1 1 s1 && sides a 1 1 s2; } >in
	try 0 bench-cmp --format markdown in
	has "$output" '| `a` suite=`s2` |'
}

@test "Markdown fits a comment however many rows there are, and keeps the worst" {
	{ many 5000 999999 | sed '/new/s/\t1\t/\t0.5\t/' && tsv 'last old time 1 s' 'last new time 9 s'; } >in
	for command in cmp 'cmp --detail' stat; do
		run --separate-stderr bash -c "bench-$command --format markdown in"
		[ "${#output}" -lt 65536 ]
		has "${lines[-1]}" 'Rows left out for size: '
		same "$(grep -c '^<details>' <<<"$output")" "$(grep -c '^</details>' <<<"$output")"
		[ "$command" = stat ] || has "$output" '| `last` |'
	done
}

@test "one huge name does not fill the comment" {
	{ sides "start$(printf '%090000d' 0)end" 1 2 && sides b 1 2; } >in
	try 1 bench-cmp --format markdown in
	[[ $output == *'`start0'*'0…0'*'0end`'*'`b`'* ]]
	[ "${#output}" -lt 2000 ]
}

@test "a long summary in Markdown keeps its failures in view" {
	{ many 40 999 && sides flaky 1 fail; } >in
	try 0 bench-stat --format markdown in
	same "${lines[0]}" '### 82 results of 41 benchmarks; 1 with failed runs'
	[[ $output == *'12/12 failed'*'<details>'*'`bench1`'* ]]
}

@test "Markdown scales a value together with its unit" {
	tsv 'metric value unit' 'rss 5242880 B' >in
	try 0 bench-stat --format markdown in
	has "$output" '| 5 MiB |'
}

@test "rendered Markdown shows people's text as it was, and acts on none of it" {
	needs cmark-gfm
	local escaped
	escaped=$(sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g; s/"/\&quot;/g' <<<"$HOSTILE")
	printf 'name\tvariant\tmetric\tunit\t%s\tvalue\n' "$HOSTILE" >in
	for side in 1 2; do
		printf '%s\t' "$HOSTILE" "$side$HOSTILE" "$HOSTILE" "$HOSTILE" "$HOSTILE" >>in
		echo "$side" >>in
	done
	for command in stat cmp 'cmp --detail'; do
		run --separate-stderr bash -c "bench-$command --format markdown in"
		has "$(render)" "<td align=\"left\"><code>$escaped</code></td>"
		same "$(render | sed 's|<code>[^<]*</code>||g' | grep -cE 'script|@name|#123|<a |<em>|:x:|[$]j')" 0
	done
}

@test "Markdown's tables are rectangular, with two units and labels that only some rows have" {
	{ sides a 1 2 s1 && sides b 1 fail && tsv 'name variant metric value unit' 'a old rss 1 B' 'a new rss 1 B'; } >in
	try 1 bench-cmp --format markdown in
	same "$(awk -F'|' '/^\|/ { print NF }' <<<"$output" | sort -u | wc -l)" 1
	has "$output" '| 1 B |'
}

@test "an HTML page has its plots inline, and nothing to run or fetch" {
	{ sides a 1 2 && sides b 1 1; } >in
	try 1 bench-cmp --format html in
	has "$output" '<h1 class="bad">Regression: 1 worse</h1>'
	same "$(grep -o 'class="bar"' <<<"$output" | wc -l)" 3
	same "$(grep -o 'class="dots"' <<<"$output" | wc -l)" 4
	same "$(grep -cE '<script|<link|src=|href=|url\(|@import' <<<"$output")" 0
	same "${lines[-1]}" '</html>'
}

@test "people's text is inert in HTML" {
	sides "$HOSTILE" 1 2 '"><script>' | sed 's/\tnew\t/\t<script>\t/' >in
	nights | sed 's/\tc1\t/\t<script>\t/; s/^parse/<script>/' >nightly
	for command in 'stat in' 'cmp in' 'cmp --detail in' 'cmp --series commit nightly'; do
		run --separate-stderr bash -c "bench-$command --format html"
		has "$output" '&#60;script&#62;'
		lacks "$output" '<script'
	done
}

@test "a page of very many samples, rows or points stays small" {
	seq 300000 | bench-stat --format html >page
	[ "$(wc -c <page)" -lt 20000 ]
	many 20000 7 >in
	try_sh 1 'bench-cmp --format html in >page'
	[ "$(grep -c '<tr' page)" -lt 5100 ]
	grep -q 'Rows left out for size' page
	{ tsv 'commit value' && seq 50000 | sed 's/.*/c&\t1/'; } >in
	try_sh 0 'bench-cmp --series commit --format html in >page'
	same "$(grep -o '<rect' page | wc -l)" 2000
}

@test "a history's page has the band, step, epoch, gap and baseline, and names each point" {
	nights https://example.com/ >in
	try 1 bench-cmp --series commit --base baseline --format html in
	for mark in band 'step bad' epoch gap baseline; do
		has "$output" "<path class=\"$mark\""
	done
	[[ $output =~ '<a href="https://example.com/31"><rect '[^\>]*'><title>c31: 120 ms, baseline 100 ms</title>' ]]
	has "$output" '<title>c10: failed'
}

@test "a history's page starts with the geomean" {
	{ nights && nights | sed 's/^parse/print/'; } >in
	try 1 bench-cmp --series commit --base baseline --format html in
	has "$(grep -m 1 '<h2>' <<<"$output")" '(geomean)'
}

@test "only http and https make a link, and an address cannot break out of it" {
	for format in html markdown; do
		nights 'javascript:alert(1)//' >in
		try 1 bench-cmp --series commit --format "$format" in
		lacks "$output" javascript
		nights 'https://example.com/"><b>) |' >in
		try 1 bench-cmp --series commit --format "$format" in
		has "$output" 'https://example.com/%22%3E%3Cb%3E%29%20%7C31'
	done
}

@test "a history in Markdown gives the answer, the steps and the sparklines" {
	nights >in
	try 1 bench-cmp --series commit --base baseline --format markdown in
	same "${lines[0]}" '### 🔴 1 step for the worse'
	[[ $output == *'| `c30` | `c31` | 100 ms | 120 ms | +20.0% |'*'▲'* ]]
}
