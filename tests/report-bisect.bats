#!/usr/bin/env bats
# A bisection as people see it.
# shellcheck disable=SC2016 # Markdown's backticks
load common
load history
load report

# search STATUS FORMAT [OPTION...]: of eleven commits, c7 costs 20% more.
search() {
	try "$1" bench-bisect --good HEAD~10 --bad HEAD --parse numbers --format "${@:2}" 'cat cost'
}

setup() {
	common_setup
	new_repository
	SUBJECT='<b>@c' make_history 10 7:cost=120
	culprit=$(hash_of '<b>@c7' | cut -c 1-10)
}

@test "a terminal shows the trail as a plot in history order, then the culprit" {
	search 0 table
	[[ ${lines[2]} =~ ^\ +0\ .*%\ +o\ +good ]]
	[[ $output =~ 7\ \ $culprit\ .*\+20\.0%\ +\|\ +o\ \ culprit ]]
	has "${lines[-2]}" "Culprit $culprit: value of bench is 20.0% higher"
	[ "$(widest)" -le 80 ]
}

@test "Markdown opens with the culprit, and folds the trail" {
	search 0 markdown
	has "${lines[0]}" "### 🔴 Culprit \`$culprit\`"
	[[ $output == *'`<b>@c7`'*'<details>'*'| 🔴 culprit | `<b>@c7` |'*'</details>' ]]
}

@test "the names of several searches stay text in Markdown" {
	tsv 'name old new verdict' '<i>@a HEAD~10 HEAD worse' '<i>@b HEAD~10 HEAD worse' >../steps
	try 0 bench-bisect --parse numbers --format markdown 'cat cost' <../steps
	[[ $output == *'<summary>Commits measured, against the good end</summary>'*'#### `<i>@a`'*'#### `<i>@b`'* ]]
	same "$(tr -cd '\001\002' <<<"$output")" ''
}

@test "HTML draws the trail, and a subject stays text" {
	search 0 html
	has "$output" '<path class="dot"'
	has "$output" '&#60;b&#62;@c7'
	lacks "$output" '<b>'
}

@test "with nothing to find, the headline says so" {
	search 1 markdown --threshold 50
	same "${lines[0]}" '### ⚪ No culprit found'
}
