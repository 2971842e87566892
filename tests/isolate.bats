#!/usr/bin/env bats
# bench-isolate's audit, its choice of a CPU, and what it does to one command.
# shellcheck disable=SC2016,SC2086,SC2154 # $CPU is a path with no blanks
load common
load isolate

teardown() {
	[ -z "${holder-}" ] || kill "$holder"
}

# The CPU that it would tune the machine for.
choice() {
	output=$(isolate) knob cpus wanted
}

allowed_cpus() {
	awk '$1 == "Cpus_allowed_list:" { print $2 }' /proc/self/status
}

# lands_on CPU: a tree's choice is pinned to for real, so that needs CPUs 0-1.
lands_on() {
	[[ $(allowed_cpus) == 0-* ]] || skip 'needs CPUs 0 and 1'
	try 0 isolate -q grep Cpus_allowed_list /proc/self/status
	same "$output" "Cpus_allowed_list:	$1"
}

@test "the audit gives each file's value, the wanted one and the state" {
	machine_intel
	remember
	try 0 isolate
	same "$stderr" ''
	same "${lines[0]}" "$(tsv 'knob path now wanted state fix')"
	same "$(knob no-turbo path now wanted state)" \
	    "/$CPU/intel_pstate/no_turbo 0 1 noisy"
	same "$(knob turbo-boost state)" unavailable
	same "$(knob frequency-floor wanted)" 2600000,2600000,2600000,2600000
	same "$(knob smt-siblings path)" "/$CPU/cpu2/online,/$CPU/cpu3/online"
	same "$(knob irq now wanted)" '0-3 0,2-3,1 0,2-3'
	same "$(knob irq-default wanted)" d
	is_pristine
}

@test "only the C-states that are slow to wake from are unwanted" {
	machine_intel
	try 0 isolate
	same "$(knob c-states path | grep -o 'state[0-9]' | sort -u)" state2
	rm -r root
	machine_arm
	try 0 isolate
	same "$(knob c-states path | grep -o 'state[0-9]' | sort -u)" state1
	same "$(knob smt state)" unavailable
}

@test "a mask of several words keeps its width" {
	machine_intel
	put proc/irq/default_smp_affinity ff,ffffffff
	try 0 isolate --cpus 1-2
	same "$(knob irq-default wanted)" ff,fffffff9
}

@test "--check fails on noise, but not on what a container lacks" {
	machine_bare
	try 0 isolate --check
	same "$(cells state | tr , '\n' | sort -u | xargs)" 'ok unavailable'
	put proc/sys/kernel/nmi_watchdog 1
	try 1 isolate --check
}

@test "the audit names what only a person can change, and the fix" {
	machine_amd
	put $CPU/nohz_full '(null)'
	put proc/412/comm irqbalance
	put proc/swaps 'Filename Type Size' '/swapfile file 2097148'
	put sys/class/power_supply/BAT0/status Discharging
	put proc/cpuinfo 'flags : fpu hypervisor lahf_lm'
	put proc/stat 'cpu  90 0 5 900 0 0 0 5 0 0'
	try 0 isolate
	same "$(knob isolcpus now wanted state fix)" \
	    'none 2 noisy boot with isolcpus=CPUS'
	same "$(knob nohz_full now state)" 'none noisy'
	same "$(knob irqbalance now state)" 'running noisy'
	same "$(knob swap now state fix)" 'on noisy swapoff -a'
	same "$(knob battery now state)" 'battery noisy'
	same "$(knob hypervisor now state)" 'present noisy'
	same "$(knob steal now state)" '5.0% noisy'
}

@test "a quiet host is told from a noisy one, and a mouse from a laptop" {
	machine_amd
	put $CPU/isolated 2-3
	put proc/1/comm init
	put proc/swaps 'Filename Type Size'
	put sys/class/power_supply/mouse/status Discharging
	put sys/class/power_supply/mouse/scope Device
	put proc/cpuinfo 'flags : fpu lahf_lm'
	put proc/stat 'cpu  90 0 5 900 0 0 0 0 0 0'
	try 0 isolate
	for name in isolcpus irqbalance swap battery hypervisor steal; do
		same "$name $(knob $name state)" "$name ok"
	done
}

@test "for people, the files of a knob that read the same share a row" {
	machine_intel
	put $CPU/cpu3/cpufreq/scaling_governor performance
	try 0 isolate --format markdown
	same "$(grep -c 'scaling.*governor' <<<"$output")" 2
}

@test "on a terminal the audit has a line for each row, with its path if there is room" {
	machine_amd
	COLUMNS=80 try 0 isolate --format table
	same "$(grep turbo-boost <<<"$output" | xargs)" 'turbo-boost 1 0 noisy --system'
	lacks "$output" /sys
	COLUMNS=200 try 0 isolate --format table
	has "$output" "/$CPU/cpufreq/boost"
}

@test "the choice avoids CPU 0, its core, and second threads" {
	machine_amd
	same "$(choice)" 2
}

@test "the choice is a fast core on hybrid and on ARM processors" {
	machine_hybrid
	same "$(choice)" 2
	rm -r root/sys/devices/cpu_atom
	put $CPU/cpu4/cpufreq/cpuinfo_max_freq 3500000
	put $CPU/cpu5/cpufreq/cpuinfo_max_freq 3500000
	same "$(choice)" 2
	rm -r root
	machine_arm
	same "$(choice)" 1
}

@test "the choice is the core with the fewest interrupts from devices" {
	machine_plain 0,4 1,5 2,6 3,7
	put proc/interrupts '   CPU0 CPU1 CPU2 CPU3 CPU4 CPU5 CPU6 CPU7' \
	    ' 24:  0  50  7  0  0  0  0  90  PCI-MSI 512-edge eth0' \
	    'LOC:  0  0  999  0  0  0  0  0  Local timer interrupts'
	same "$(choice)" 2
}

@test "an isolated CPU comes first, unless the caller has narrowed the choice" {
	machine_plain 0 1 2 3
	put $CPU/isolated 1
	put proc/self/status 'Cpus_allowed_list:	0,2-3'
	same "$(choice)" 1
	put proc/self/status 'Cpus_allowed_list:	0,2'
	same "$(choice)" 2
}

@test "an isolated CPU is passed over if the cpuset forbids it" {
	machine_plain 0 1 2 3
	put "$CPU/isolated" 1
	put proc/self/status 'Cpus_allowed_list:	0,2-3'
	put proc/self/cgroup 0::/slice/job
	put sys/fs/cgroup/cpuset.cpus.effective 0-3
	same "$(choice)" 1
	put sys/fs/cgroup/slice/cpuset.cpus.effective 0,2-3
	same "$(choice)" 3
}

@test "a busy CPU loses even to CPU 0" {
	machine_plain 0 1
	lands_on 1
	# Two readings of /proc/stat: the second is in place once the first ends.
	mkfifo root/proc/stat
	printf '%s\n' 'cpu0 5 0 0 11 0' 'cpu1 7 0 0 10 0' >later
	# shellcheck disable=SC2094
	{
		printf '%s\n' 'cpu0 5 0 0 10 0' 'cpu1 5 0 0 10 0' 'procs_running 2'
		mv later root/proc/stat
	} >root/proc/stat 3>&- &
	lands_on 0
}

@test "two calls at once choose differently, and a third shares the best" {
	machine_plain 0 1
	lands_on 1
	bench-isolate --sysroot root -q sh -c ': >held; exec sleep 60' 3>&- &
	holder=$!
	eventually test -e held
	lands_on 0
	try 0 isolate -q env -u BENCH_CPUS bench-isolate --sysroot root true
	has "$stderr" 'CPU 1:'
}

@test "the command runs on one CPU, and learns which ones it had" {
	try 0 bench-isolate sh -c 'nproc; echo $BENCH_CPUS; echo $BENCH_ISOLATION'
	same "${lines[0]} ${lines[1]}" "1 $(allowed_cpus)"
	has "${lines[2]}" pinned
	said ": ${lines[2]}"
}

@test "--cpus names the CPUs, or leaves them all" {
	local cpus
	cpus=$(allowed_cpus)
	try 0 bench-isolate -q --cpus "${cpus%%[-,]*}" \
	    grep Cpus_allowed_list /proc/self/status
	same "$output" "Cpus_allowed_list:	${cpus%%[-,]*}"
	try 0 bench-isolate --cpus all grep Cpus_allowed_list /proc/self/status
	same "$output" "Cpus_allowed_list:	$cpus"
	lacks "$stderr" pinned
}

@test "addresses repeat, unless --aslr is on" {
	local stack='grep stack /proc/self/maps'
	try 0 bench-isolate sh -c "$stack; $stack"
	[[ $stderr != *unavailable*aslr* ]] || skip 'ASLR cannot be turned off here'
	same "${lines[0]}" "${lines[1]}"
	[ "$(cat /proc/sys/kernel/randomize_va_space)" != 0 ] || return 0
	try 0 bench-isolate -q bench-isolate -q --aslr on sh -c "$stack; $stack"
	lacks "${lines[0]}" "${lines[1]}"
}

@test "the priority that it reports is the one that the command has" {
	try 0 bench-isolate sh -c 'nice; echo $BENCH_ISOLATION'
	if [ "$(nice -n -40 nice 2>/dev/null)" = -20 ]; then
		same "${lines[0]}" -20
		has "${lines[1]}" nice=-20
	else
		lacks "${lines[1]}" nice=-20
	fi
	try 0 bench-isolate --priority keep nice
	same "$output" "$(nice)"
	lacks "$stderr" nice
}

@test "--no-huge-pages holds for the command" {
	grep -q THP_enabled /proc/self/status || skip 'the kernel does not tell'
	try 0 bench-isolate -q --no-huge-pages grep THP_enabled /proc/self/status
	same "$output" 'THP_enabled:	0'
}

@test "--drop-caches writes to the kernel's file, and is trouble without it" {
	machine_bare
	try 125 isolate --drop-caches touch ran
	said 'cannot have --drop-caches'
	[ ! -e ran ]
	put proc/sys/vm/drop_caches 0
	try 0 isolate -q --drop-caches cat root/proc/sys/vm/drop_caches
	same "$output" 3
}

@test "it waits until the load has fallen" {
	put proc/loadavg '3.50 1.00 1.00 1/99 7'
	echo '0.20 1.00 1.00 1/99 7' >later
	(sleep 0.1 && mv later root/proc/loadavg) 3>&- &
	try 0 isolate -q --wait-load 0.5 cut -c1-4 root/proc/loadavg
	same "$output" 0.20
}

@test "the hottest sensor counts, and no sensor or no cooling is trouble" {
	machine_bare
	try 125 isolate --wait-temp 50 true
	said 'does not report it'
	put sys/class/thermal/thermal_zone0/temp 41000
	try 0 isolate -q --wait-temp 50 true
	put sys/class/thermal/thermal_zone1/temp 63500
	try 125 isolate --wait-temp 50 --wait-limit 0s true
	said 'the temperature is still 63.5'
}

@test "input, output, arguments and status pass through" {
	try_sh 7 'echo in | bench-isolate -q sh -c "cat; echo \$1; exit 7" - --quiet'
	same "$output" $'in\n--quiet'
	same "$stderr" ''
}

@test "a command that cannot be run gives 127 or 126" {
	try 127 bench-isolate -q ./absent
	said "cannot run './absent'"
	try 126 bench-isolate -q /dev/null
}

@test "under sudo the command runs as the user who called" {
	[ "$(id -u)" = 0 ] || skip 'needs root'
	machine_intel
	remember
	SUDO_UID=65534 SUDO_GID=65533 try 0 isolate -q --system sh -c 'id -u; id -G'
	same "$output" $'65534\n65533'
	is_pristine
}

@test "what is asked for by name and cannot be had is trouble" {
	machine_arm
	try 125 isolate --cpus 9 true
	said 'cannot use CPU 9: only 0-3 are online'
	put $CPU/online 0-1023
	try 125 isolate --cpus 1023 true
	said 'cannot run on CPU 1023'
	put proc/sys/kernel/randomize_va_space 0
	try 125 isolate --aslr on true
	said 'off for the whole machine'
}

@test "wrong usage is named" {
	local words
	machine_bare
	while read -r -a words; do
		try 125 isolate "${words[@]:1}"
		said "${words[0]//_/ }"
		same "$output" ''
	done <<-'END'
		expected_a_list --cpus 3-1 true
		expected_a_list --cpus 1,,2 true
		expected_a_list --cpus 99999999999 true
		above_0 --wait-load 0 true
		--system_needs_a_command --system
		--drop-caches_needs_a_command --drop-caches
		takes_no_command --apply true
		exclude_each_other --apply --restore
		only_for_the_audit --check true
		cannot_use_'absent' --sysroot absent
	END
}
