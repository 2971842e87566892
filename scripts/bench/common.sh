# shellcheck shell=sh
# What the benchmarks share. They take their programs from PATH, after bin/.
set -eu

rounds=
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
PATH=$root/bin:$scratch:$PATH
cd "$scratch"

have() {
	command -v "$1" >/dev/null
}

build_replay() {
	"${CC:-cc}" -O2 -o replay "$root/scripts/noise/replay.c"
}

# pick COLUMN...: those columns of the TSV on stdin, without the header.
pick() {
	awk -F'\t' -v OFS='\t' -v names="$*" '
		NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
		{
			count = split(names, wanted, " ")
			for (i = 1; i <= count; i++)
				printf "%s%s", $at[wanted[i]], i < count ? OFS : ORS
		}'
}

# race TITLE OURS [NAME COMMAND]...: times all in shared rounds, and prints each
# peer's time and peak memory as a multiple of ours. Missing peers are left out.
# Rounds stop once the winner is known, which for brief commands is too soon for
# a steady ratio: $rounds, if set, fixes their number.
race() {
	title=$1
	printf 'name\tvariant\tcommand\n%s\tours\t%s\n' "$title" "$2" >race.plan
	shift 2
	while [ $# -gt 0 ]; do
		if have "${1%% *}"; then
			printf '%s\t%s\t%s\n' "$title" "$1" "$2" >>race.plan
		fi
		shift 2
	done
	bench-run ${rounds:+-r "$rounds"} --metrics time,rss --ok-status 0,1 <race.plan >race.tsv
	bench-stat race.tsv | pick variant metric median | awk -F'\t' -v title="$title" '
		$2 == "time" { order[++count] = $1; time[$1] = $3 }
		$2 == "rss" { rss[$1] = $3 }
		END {
			print title
			for (i = 1; i <= count; i++) {
				v = order[i]
				printf "  %-16s %9.2f ms %8.1f MB", v, time[v] * 1e3, rss[v] / 1e6
				print i == 1 ? "" : sprintf("  %6.2fx the time", time[v] / time["ours"])
			}
		}'
}
