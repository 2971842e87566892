#!/usr/bin/env bats
# Tuning a machine and putting it back: always one made of plain files.
# shellcheck disable=SC2016,SC2086,SC2154 # $CPU is a path with no blanks
load common
load isolate

JOURNAL=root/run/bench-isolate.journal

teardown() {
	[ -z "${tuner-}" ] || kill "$tuner" 2>/dev/null || true
}

# values PATH...: what those files hold while the machine is tuned.
values() {
	isolate -q --system sh -c 'cd root && cat "$@"' - "$@" | xargs
}

# Sets $tuner and $command once the command runs. It has a process group of its own.
start_tuner() {
	rm -f pid
	set -m
	bench-isolate --sysroot root -q --system \
	    sh -c 'echo $$ >pid; exec sleep 60' 3>&- &
	tuner=$!
	set +m
	eventually test -s pid
	command=$(cat pid)
}

# A file that reads as usual and takes no writes, not even from root.
make_refusing() {
	mv "root/$1" "root/$1.value"
	ln -s "${1##*/}.value" "root/$1"
}

@test "an Intel machine is tuned for the command, and exactly put back" {
	machine_intel
	remember
	same "$(values $CPU/cpu3/cpufreq/scaling_{governor,min_freq} \
	    $CPU/cpu3/cpufreq/energy_performance_preference \
	    $CPU/intel_pstate/no_turbo $CPU/cpu1/cpuidle/state{0,1,2}/disable)" \
	    'performance 2600000 performance 1 0 0 1'
	same "$(values $CPU/smt/control $CPU/cpu{1,2,3}/online)" 'off 1 0 0'
	same "$(values proc/irq/{default_smp_affinity,24/smp_affinity_list})" 'd 0,2-3'
	same "$(values proc/sys/kernel/{randomize_va_space,nmi_watchdog} \
	    proc/sys/kernel/perf_event_max_sample_rate sys/kernel/mm/ksm/run)" \
	    '0 0 1 0'
	same "$(values sys/fs/cgroup/bench-isolate/cpuset.cpus{,.partition})" '1 root'
	is_pristine
}

@test "AMD's boost is turned off, and schedutil comes back" {
	machine_amd
	remember
	same "$(values $CPU/cpufreq/boost $CPU/cpu0/cpufreq/scaling_governor)" \
	    '0 performance'
	is_pristine
}

@test "hybrid and ARM machines are put back too" {
	machine_hybrid
	remember
	same "$(values $CPU/cpu{1,2,3,4,5}/online)" '0 1 0 1 1'
	is_pristine
	rm -r root pristine
	machine_arm
	remember
	same "$(values $CPU/smt/control $CPU/cpu1/cpuidle/state1/disable)" \
	    'notimplemented 1'
	is_pristine
}

@test "in a bare container everything is unavailable, and the command runs" {
	machine_bare
	remember
	try 0 isolate --system sh -c 'echo $BENCH_ISOLATION'
	said 'unavailable: energy-preference,governor,'
	lacks "$output" governor
	is_pristine
}

@test "the choice in brackets is what gets written back" {
	local file=sys/kernel/mm/transparent_hugepage/defrag
	put $file 'always defer [defer+madvise] madvise never'
	same "$(values $file)" never
	same "$(cat root/$file)" defer+madvise
}

@test "a chosen second thread stays online, and its sibling goes" {
	machine_amd
	try 0 isolate -q --apply --cpus 3
	same "$(cat root/$CPU/{smt/control,cpu{1,2,3}/online} | xargs)" 'on 0 0 1'
}

@test "no CPU goes offline while there are cpusets of cgroup v1, which would lose it" {
	machine_amd
	put proc/cgroups $'cpuset\t3\t2\t1'
	same "$(values $CPU/smt/control $CPU/cpu{1,3}/online)" 'on 1 1'
	put proc/cgroups $'cpuset\t3\t1\t1'
	same "$(values $CPU/smt/control $CPU/cpu{1,3}/online)" 'off 0 0'
	put proc/cgroups $'cpuset\t0\t9\t1'
	same "$(values $CPU/smt/control $CPU/cpu{1,3}/online)" 'off 0 0'
}

@test "the shield around an isolated CPU is an isolated partition" {
	machine_intel
	put $CPU/isolated 1
	remember
	same "$(values sys/fs/cgroup/bench-isolate/cpuset.cpus{,.partition})" '1 isolated'
	is_pristine
}

@test "--aslr on holds for the machine too" {
	machine_amd
	put proc/sys/kernel/randomize_va_space 0
	try 0 isolate -q --apply --aslr on
	same "$(cat root/proc/sys/kernel/randomize_va_space)" 2
}

@test "what a write may disturb is put back too, and nothing else" {
	machine_intel
	put $CPU/cpu3/online 0
	put $CPU/intel_pstate/no_turbo 1
	put sys/kernel/mm/ksm/run 0
	try 0 isolate -q --apply
	# As the kernel may on a change of SMT or the governor; and as a person may.
	put $CPU/cpu3/online 1
	put $CPU/intel_pstate/no_turbo 0
	put sys/kernel/mm/ksm/run 1
	try 0 isolate --restore
	same "$(cat root/{$CPU/{cpu3/online,intel*/*},sys/kernel/mm/ksm/run} | xargs)" \
	    '0 1 1'
}

@test "a failed or missing command leaves the machine as it was" {
	machine_intel
	remember
	try 3 isolate -q --system sh -c 'exit 3'
	is_pristine
	try 127 isolate -q --system ./absent
	is_pristine
	try 139 isolate -q --system sh -c 'ulimit -c 0; kill -SEGV $$'
	is_pristine
}

@test "with its standard streams closed, it still tunes and restores" {
	machine_intel
	remember
	isolate --system grep -q off root/$CPU/smt/control >&- 2>&-
	is_pristine
	isolate --system grep -q off root/$CPU/smt/control 2>&-
	is_pristine
}

@test "a signal reaches the command, and ends both once all is put back" {
	local signal status
	machine_intel
	remember
	for signal in HUP TERM USR1 ALRM RTMAX; do
		start_tuner
		kill -$signal "$tuner"
		status=0
		wait "$tuner" || status=$?
		same "$(kill -l $status)" $signal
		is_gone "$command"
		is_pristine
	done
}

@test "a command that handles a signal decides the status" {
	machine_intel
	try 9 isolate -q --system \
	    sh -c 'trap "exit 9" TERM; kill $PPID; while :; do sleep 0.01; done'
}

@test "after SIGKILL of it or its group, the watcher puts everything back" {
	local group
	machine_intel
	remember
	for group in '' -; do
		start_tuner
		kill -KILL -- "$group$tuner"
		eventually test ! -e $JOURNAL
		is_pristine
		eventually is_gone "$command"
	done
}

@test "with the watcher killed too, the journal is reported and restores" {
	local watcher
	machine_intel
	remember
	start_tuner
	watcher=$(grep -ls "^[0-9]* (bench-watcher) . $tuner " /proc/[0-9]*/stat |
	    cut -d/ -f3)
	kill -KILL "$watcher" "$tuner"
	eventually is_gone "$watcher"
	eventually is_gone "$tuner"
	try 1 isolate --check
	same "$(knob journal now state)" 'left behind noisy'
	try 125 isolate --system true
	said 'run bench-isolate --restore first'
	try 0 isolate --restore
	is_pristine
}

@test "a second tuning is refused while the first runs" {
	machine_intel
	remember
	start_tuner
	try 125 isolate --system touch ran
	said 'another bench-isolate is tuning this machine'
	try 125 isolate --apply
	[ ! -e ran ]
	kill "$tuner"
	wait "$tuner" || true
	is_pristine
}

@test "many tunings at once never take tuned values for the originals" {
	local pids=()
	machine_intel
	remember
	for _ in {1..6}; do
		for _ in {1..8}; do
			isolate -q --system cat root/$CPU/smt/control || true
		done >>seen 2>/dev/null 3>&- &
		pids+=($!)
	done
	wait "${pids[@]}"
	same "$(sort -u seen)" off
	is_pristine
}

@test "--apply lasts until --restore, and is never journalled twice" {
	machine_intel
	put $CPU/isolated 1
	remember
	try 0 isolate --apply
	said 'CPU 1: energy-preference=performance,governor=performance,no-turbo=1,'
	try 0 isolate --check
	same "$(knob journal now)" applied
	try 125 isolate --apply
	try 0 isolate -q printenv BENCH_ISOLATION
	has "$output" tuned
	try 0 isolate --restore
	is_pristine
	try 0 isolate --restore
	said 'nothing to restore'
}

@test "a file that refuses is noted, and the rest goes on" {
	machine_intel
	make_refusing proc/irq/24/smp_affinity_list
	make_refusing $CPU/intel_pstate/no_turbo
	remember
	try 0 isolate --system sh -c 'echo $BENCH_ISOLATION'
	said 'refused: no-turbo (1 of 1: '
	said 'irq (1 of 2: '
	has "$output" ,irq,
	lacks "$output" turbo
	is_pristine
}

@test "a profile's write that fails half-way undoes those before it" {
	machine_intel
	make_refusing proc/sys/kernel/nmi_watchdog
	remember
	tsv 'knob wanted' 'governor performance' 'nmi-watchdog 0' >profile
	try 125 isolate --profile profile touch ran
	said "cannot set /proc/sys/kernel/nmi_watchdog to '0'"
	[ ! -e ran ]
	is_pristine
}

@test "what cannot be put back is trouble, and stays in the journal" {
	local file=root/proc/sys/kernel/nmi_watchdog
	machine_intel
	remember
	try 125 isolate -q --system rm $file
	said "cannot put /proc/sys/kernel/nmi_watchdog back to '1'"
	same "$(cat root/$CPU/smt/control)" on
	echo 0 >$file
	try 0 isolate --restore
	is_pristine
}

@test "an interrupt that has gone in the meantime is no trouble" {
	machine_intel
	try 0 isolate -q --system rm -r root/proc/irq/24
	[ ! -e $JOURNAL ]
}

@test "nothing is tuned if the journal cannot be written" {
	machine_intel
	remember
	try_sh 125 'ulimit -f 0; bench-isolate --sysroot root --system true 2>/dev/null'
	is_pristine
}

@test "an edited audit sets just its rows, to its values" {
	machine_intel
	remember
	isolate | sed '/^no-turbo/d; /^cpus/d; /^governor/s/performance/schedutil/' >profile
	try 0 isolate -q --profile - \
	    cat root/$CPU/{intel_pstate/no_turbo,cpu2/cpufreq/scaling_governor,smt/control} \
	    <profile
	same "$output" $'0\nschedutil\noff'
	is_pristine
}

@test "a profile without paths covers every file of a knob, and names the CPUs" {
	machine_intel
	printf '\xef\xbb\xbfKnob\tWanted\r\n\r\nGovernor\tPerformance\r\ncpus\t3' >profile
	try 1 isolate --profile profile --check
	same "$(cells knob | tr , '\n' | uniq -c | xargs)" '1 cpus 4 governor'
	try 0 isolate --profile profile --apply
	said 'CPU 3: governor=performance'
	try 0 isolate --profile profile --check
}

@test "a profile that names what the machine lacks is trouble" {
	machine_amd
	remember
	tsv 'knob wanted' 'governor performance' 'no-turbo 1' >profile
	try 125 isolate --profile profile --apply
	said 'cannot set no-turbo'
	is_pristine
}

@test "a profile or journal can name only known knobs and plain values" {
	local message row
	machine_intel
	put etc/motd hello
	remember
	while read -r message row; do
		tsv 'knob path wanted' 'ksm . 0' "$row" >profile
		try 125 isolate --profile profile true
		said "profile:3: "
		said "${message//_/ }"
		cp profile $JOURNAL
		try 125 isolate --restore
		said "${message//_/ }"
		rm $JOURNAL
		is_pristine
	done <<-'END'
		unknown_knob_'motd' motd /etc/motd 1
		not_a_file_of ksm /etc/motd 1
		not_a_file_of irq /proc/irq/9/../../../etc/motd 1
		not_a_file_of irq /proc/irq/../smp_affinity_list 1
		not_a_value governor . a;b
		not_a_value governor . .
		not_a_value cpus . many
	END
}

@test "an empty or missing profile is trouble" {
	machine_intel
	try 125 isolate --profile /dev/null true
	said 'no knob is named'
	try 125 isolate --profile absent true
	said 'absent: No such file'
}

@test "a root with odd characters in its name works" {
	machine_amd
	mv root 'a [b]*%s'
	try 0 bench-isolate --sysroot 'a [b]*%s' -q --system \
	    cat "a [b]*%s/$CPU/cpufreq/policy2/scaling_governor"
	same "$output" performance
}

@test "a profile may set what the defaults leave alone, and leave the shield out" {
	machine_intel
	remember
	try 0 isolate -q --apply --profile "$FIXTURES/isolate/profile.tsv"
	same "$(cat root/$CPU/cpu1/{cpuidle/state1/disable,cpufreq/scaling_min_freq} | xargs)" \
	    '1 1200000'
	try 0 isolate --restore
	try 0 isolate --cpus all --profile "$FIXTURES/isolate/profile.tsv" \
	    test ! -e root/sys/fs/cgroup/bench-isolate
	lacks "$stderr" shield
	is_pristine
}
