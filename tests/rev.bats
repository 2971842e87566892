#!/usr/bin/env bats
# bench-run --rev: revisions as variants.
# shellcheck disable=SC2016,SC2154 # commands expand later; bats sets $stderr

load common
load history

setup() {
	common_setup
	new_repository
	commit one cost=100
	commit two cost=200
}

# measure STATUS ARGUMENT...: one run of a command that prints a number.
measure() {
	try "$1" bench-run -r 1 -w 0 --parse numbers "${@:2}"
}

@test "each revision is a variant, built in a tree of its own" {
	measure 0 --rev HEAD~ --rev main --build 'cp cost out' 'cat out'
	same "$(cells variant value commit)" \
	    "HEAD~ 100 $(hash_of one),main 200 $(hash_of two)"
	same "$stderr" ''
}

@test "a slower revision fails the gate" {
	try_sh 1 "bench-run -r 12 --parse numbers --rev HEAD~ --rev . 'cat cost' |
	    bench-cmp"
	same "$(cells old new verdict)" 'HEAD~ . worse'
}

@test "a program named by its path in the checkout is refused if it has changed" {
	commit old app='echo 1' harness='cat cost'
	commit new app='echo 2'
	chmod +x app harness
	measure 125 --rev HEAD~ --rev HEAD "$(pwd -P)/app"
	said "is your checkout's copy"
	measure 0 --rev HEAD~ --rev HEAD "$(pwd -P)/harness"
}

@test "several commands are benchmarks, each measured at every revision" {
	measure 0 --rev HEAD~ --rev HEAD 'cat cost' 'echo 1'
	same "$(cells name value)" 'cat cost 100,cat cost 200,echo 1 1,echo 1 1'
}

@test "the dot has uncommitted, staged and new files, but no ignored ones" {
	commit ignore .gitignore='*.o' gone=1
	echo 300 >cost && echo 20 >new && echo 4000 >old.o && rm gone
	echo 1 >forced.o && git add -f forced.o
	measure 0 --rev . 'cat cost new *.o gone 2>&- | awk "{ s += \$1 } END { print s }"'
	same "$(cells value commit)" "321 $(hash_of ignore)-dirty"
}

@test "an old untracked build product is not taken for the dot's" {
	commit make Makefile=$'zapp: cost\n\tcp cost zapp'
	echo 200 >zapp && touch -d '1 hour ago' zapp && echo 300 >cost
	measure 0 --rev . --build make 'cat zapp'
	same "$(cells value)" 300
}

@test "REV... is where the branch left REV" {
	git checkout -q -b topic HEAD~ && commit three cost=300
	measure 0 --rev main... --rev . 'cat cost'
	same "$(cells variant value)" 'main... 100,. 300'
}

@test "the user's checkout is not touched, even from a git hook's environment" {
	echo 1 >stashed && git add stashed && git stash -q
	echo 300 >cost && git add cost && echo 400 >cost && echo 1 >new
	before=$(fingerprint)
	GIT_DIR=$PWD/.git GIT_INDEX_FILE=$PWD/.git/index \
	    measure 0 --rev HEAD~ --rev . --build 'git rm -q cost; echo 1 >out' 'cat out'
	diff <(echo "$before") <(fingerprint)
}

@test "commands run in the user's subfolder, in equally long paths" {
	commit sub sub/size=7 && cd sub
	measure 0 --rev HEAD --rev . --build 'test "$BENCH_ORIGIN/sub" = "'"$PWD"'"' \
	    'test -f size && echo ${#PWD}'
	lengths=$(cells value)
	same "${lengths%,*}" "${lengths#*,}"
}

@test "a failed build gives failed rows, and the end of its log" {
	measure 1 --rev HEAD~ --rev HEAD --log ../logs \
	    --build 'grep 100 cost || { echo no luck; false; }' 'cat cost'
	same "$(cells variant status)" 'HEAD~ ok,HEAD failed'
	same "$stderr" $'bench-run: \'HEAD\' does not build\n    no luck'
	same "$(cat "../logs/build-$(hash_of one).log")" 100
}

@test "a changed rule in a Makefile cannot leave an old binary to be measured" {
	commit old Makefile=$'out:\n\techo 1 >out'
	commit new Makefile=$'out:\n\techo 2 >out'
	measure 0 --rev HEAD~ --build make 'cat out'
	measure 0 --rev HEAD --build make 'cat out'
	same "$(cells value)" 2
}

@test "--incremental builds over the last build, with the changed files newer" {
	commit make Makefile=$'out: cost\n\tcat cost >>out'
	measure 0 --incremental --rev . --build make 'wc -l <out'
	for cost in 2 3; do
		echo $cost >cost
		measure 0 --incremental --rev . --build make 'wc -l <out'
		same "$(cells value)" $cost
	done
}

@test "--keep copies each built tree" {
	measure 0 --rev HEAD~ --rev HEAD --build 'cp cost out' --keep ../kept 'cat out'
	same "$(cat "../kept/tree-$(hash_of one)/out")" 100
	same "$(ls -A "../kept/tree-$(hash_of two)")" $'cost\nout'
}

@test "--keep tells the dot from HEAD by the longest hash too" {
	git init -q --object-format=sha256 ../long && cd ../long
	commit one cost=5 && echo 6 >cost
	measure 0 --rev HEAD --rev . --keep ../kept 'cat cost'
	same "$(cat "../kept/tree-$(hash_of one)"{,-dirty}/cost)" $'5\n6'
}

@test "submodules are at each revision's commit, and the dot has their changes" {
	(cd .. && new_repository library && commit first cost=1 && commit second cost=2)
	add_submodule ../library lib && git -C lib checkout -q HEAD~ && commit add
	git -C lib checkout -q main && commit move && echo 3 >lib/cost
	before=$(fingerprint)
	measure 0 --rev HEAD~ --rev HEAD --rev . 'cat lib/cost'
	same "$(cells value)" 1,2,3
	diff <(echo "$before") <(fingerprint)
}

@test "a build can describe its commit by the user's tags" {
	git tag -a -m release 17 HEAD~
	measure 0 --rev 17 'git describe'
	same "$(cells value)" 17
}

@test "linked work trees, SHA-256 and odd paths all work" {
	git init -q --object-format=sha256 '../a "b' && cd '../a "b'
	commit one cost=5 && git worktree add -q '../c d' && cd '../c d'
	echo 6 >cost
	BENCH_CACHE='../e\f' measure 0 --rev HEAD --rev . 'cat cost'
	same "$(cells value)" 5,6
}

@test "an unknown revision is trouble before anything is built" {
	measure 125 --rev HEAD --rev --nope --build "touch $PWD/built" 'cat cost'
	said "unknown revision '--nope'"
	same "$output" ''
	[ ! -e built ]
}

@test "a shallow clone is told what to fetch" {
	git clone -q --depth 1 "file://$PWD" ../shallow && cd ../shallow
	measure 125 --rev HEAD~ --rev . 'cat cost'
	said 'git fetch --unshallow'
	measure 0 --rev HEAD 'git log --oneline | wc -l'
	same "$(cells value)" 1
}

@test "outside a repository, and without --rev, options are refused" {
	measure 125 --build make 'cat cost'
	said '--build and --keep need --rev'
	cd .. && GIT_CEILING_DIRECTORIES=$PWD/.. measure 125 --rev HEAD true
	said 'revisions need a git repository'
}

@test "a full disk is trouble, not a failed revision" {
	measure 125 --rev HEAD --build 'cat cost >/dev/full' 'cat cost'
	has "$stderr" 'no space left to build in'
	same "$(cells status)" aborted
}

@test "no build outlives an interrupt or a kill, and the rows are marked" {
	for signal in TERM KILL; do
		rm -f ../pid
		bench-run --rev HEAD --build "sleep 99 & echo \$! >$PWD/../pid; wait" \
		    true >../out 2>../err 3>&- &
		eventually test -s ../pid
		kill -$signal $! && wait $! || true
		eventually is_gone "$(cat ../pid)"
		eventually grep -q aborted ../out
	done
}

@test "a file that a revision lacks is gone from a tree that is built over" {
	commit three extra=1
	measure 0 --incremental --rev HEAD 'ls | wc -l'
	measure 0 --incremental --rev HEAD~ 'ls | wc -l'
	same "$(cells value)" 1
}

@test "the dot of a sparse checkout has the files that are left out" {
	commit more here/a=1 here/gone=20 away/b=300
	git sparse-checkout set here && echo 2 >here/a && rm here/gone
	measure 0 --rev . 'cat */* | awk "{ s += \$1 } END { print s }"'
	same "$(cells value)" 302
}

@test "the dot follows files that were added or removed in spite of .gitignore" {
	echo 1 >was.o && commit product && commit ignore .gitignore='*.o'
	echo 20 >kept.o && echo 300 >lost.o && git add -f kept.o lost.o
	git rm -q --cached was.o && rm lost.o
	measure 0 --rev . 'cat *.o'
	same "$(cells value)" 20
}

@test "the dot has a folder that was a file, and a file that was a folder" {
	commit more sub/a=1
	rm -r cost sub && mkdir cost && echo 3 >cost/b && echo 40 >sub
	measure 0 --rev . 'echo $(($(cat cost/b) + $(cat sub)))'
	same "$(cells value)" 43
}

@test "a filter that only the user's repository names holds for every revision" {
	git config filter.wide.smudge 'sed s/^/1/'
	git config filter.wide.clean 'sed s/^1//'
	mkdir -p .git/info && echo 'cost filter=wide' >.git/info/attributes
	rm cost && git checkout -q cost
	measure 0 --rev HEAD --rev . 'cat cost'
	same "$(cells value)" 1200,1200
}

@test "a build may start in a folder that git does not track" {
	mkdir build && cd build
	measure 0 --rev HEAD~ --rev . --build 'cp ../cost out' 'cat out'
	same "$(cells value)" 100,200
}

@test "a file size limit is named, and not taken for a missing commit" {
	commit big big="$(seq 30000)"
	try_sh 1 'ulimit -f 50; bench-run -r 1 --rev HEAD true'
	has "$stderr" 'file size limit'
	lacks "$stderr" fetch
}

@test "a bare repository has revisions, but no dot" {
	git clone -q --bare . ../bare.git && cd ../bare.git
	measure 0 --rev main 'cat cost'
	same "$(cells value)" 200
	measure 125 --rev . 'cat cost'
	has "$stderr" 'needs a work tree'
}

# zapp is made from cost, and git writes it later. Both say 200.
commit_product() {
	commit product Makefile=$'zapp: cost\n\tcp cost zapp' zapp=200
}

@test "a committed build product that is older than its source is made again" {
	commit_product && commit slower cost=300 && commit other a=1
	for mode in --clean --incremental --incremental; do
		measure 0 $mode --rev HEAD~2 --rev HEAD~ --rev . --build 'make; touch log' 'cat zapp'
		same "$(cells value)" 200,300,300
	done
}

@test "so it is in a merged branch, and in a clone without old files" {
	commit_product && git checkout -q -b topic
	commit both cost=250 zapp=250 && commit slower cost=300
	git checkout -q main && commit other a=1 && git merge -q --no-edit topic
	git config uploadpack.allowFilter true
	git clone -q --filter=blob:none "file://$PWD" ../partial && cd ../partial
	measure 0 --rev HEAD --build make 'cat zapp'
	same "$(cells value)" 300
}

@test "so it is after its source has moved in a submodule" {
	(cd .. && new_repository library && commit first cost=1 && commit second cost=2)
	add_submodule ../library lib && git -C lib checkout -q HEAD~
	commit product Makefile=$'zapp: lib/cost\n\tcp lib/cost zapp' zapp=1
	git -C lib checkout -q main && commit move
	measure 0 --rev HEAD --build make 'cat zapp'
	same "$(cells value)" 2
}

@test "a committed program is compiled again, even with no history to tell" {
	cp /bin/sh zapp && commit program Makefile=$'zapp: cost\n\tcp cost zapp'
	git clone -q --depth 1 "file://$PWD" ../shallow && cd ../shallow
	measure 0 --rev HEAD --build make 'cat zapp'
	same "$(cells value)" 200
}

@test "a generated file that was committed with its source needs no generator" {
	commit generated Makefile=$'a: z\n\tfalse' a=1 z=1 m="$(seq 20000)"
	measure 0 --rev HEAD --build 'make && git diff-index --quiet HEAD' 'cat a'
	same "$(cells value)" 1
}

@test "the dot's committed product is made again after an edit, committed or not" {
	commit_product && echo 300 >cost
	measure 0 --rev . --build make 'cat zapp'
	same "$(cells value)" 300
	echo 300 >zapp && touch -d '1 hour ago' zapp && echo 400 >cost
	measure 0 --rev . --build make 'cat zapp'
	same "$(cells value)" 400
	git commit -q -m source cost
	measure 0 --rev . --build make 'cat zapp'
	same "$(cells value)" 400
}

@test "--incremental leaves alone what has not changed, and sees an old new file" {
	commit make Makefile=$'out: cost $(wildcard *.in)\n\tcat cost >>out'
	echo 1 >notes
	measure 0 --incremental --rev . --build make 'wc -l <out'
	echo 2 >notes
	measure 0 --incremental --rev . --build make 'wc -l <out'
	same "$(cells value)" 1
	touch -d '1 hour ago' new.in
	measure 0 --incremental --rev . --build make 'wc -l <out'
	same "$(cells value)" 2
}

@test "a committed product is made again in a clone without history or old trees" {
	commit_product && git branch base && commit slower cost=300 && commit other a=1
	git config uploadpack.allowFilter true
	for option in --depth=1 --filter=tree:0; do
		git clone -q --no-single-branch "$option" "file://$PWD" "../$option"
		cd "../$option"
		measure 0 --rev origin/base --rev . --build make 'cat zapp'
		same "$(cells value)" 200,300
		cd ../project
	done
}

@test "settings for people's logs and commits do not get in the way" {
	commit_product && commit slower cost=300 && printf 'a\r\nb\n' >mixed
	touch .git/order && git config diff.orderFile .git/order
	git config core.autocrlf input && git config core.safecrlf true
	measure 0 --rev . --build make 'cat zapp'
	same "$(cells value)" 300
}

@test "settings that hold only in the user's folder or work tree hold for each side" {
	export GIT_CONFIG_GLOBAL=$BATS_TEST_TMPDIR/global
	git config --global "includeIf.gitdir:$(pwd -P)/.path" only-here
	git config --file ../only-here filter.wide.smudge 'sed s/^/1/'
	git config extensions.worktreeConfig true
	git config --worktree filter.wide.clean 'sed s/^1//'
	commit filter .gitattributes='cost filter=wide' && rm cost && git checkout -q cost
	measure 0 --rev HEAD --rev . 'cat cost'
	same "$(cells value)" 1200,1200
}

@test "a pre-receive hook can measure the commits that are being pushed" {
	git clone -q --bare . ../ser:ver && mkdir -p ../ser:ver/hooks && commit three cost=300
	printf '%s\n' '#!/bin/sh' 'read -r old new _' \
	    'bench-run -r 1 --parse numbers --rev $old --rev $new "cat cost" >../rows' \
	    >../ser:ver/hooks/pre-receive
	chmod +x ../ser:ver/hooks/pre-receive
	try 0 git push -q ../ser:ver main
	output=$(cat ../rows)
	same "$(cells value)" 200,300
}

@test "a commit that git replace stands in for is measured as the user sees it" {
	git replace HEAD HEAD~
	measure 0 --rev HEAD 'cat cost'
	same "$(cells value)" 100
}

@test "a clone within the checkout is part of the dot, and of commits that link to it" {
	(new_repository inner && commit first cost=7)
	measure 0 --rev . 'cat inner/cost'
	same "$(cells value)" 7
	git add inner 2>/dev/null && commit link
	measure 0 --rev HEAD 'cat inner/cost'
	same "$(cells value)" 7
}

@test "a submodule may have an odd name, and makes the dot dirty though it is ignored" {
	(cd .. && new_repository library && commit first cost=1)
	add_submodule ../library 'a..b *' && commit add
	git config 'submodule.a..b *.ignore' all && echo 2 >'a..b */cost'
	GIT_ICASE_PATHSPECS=1 measure 0 --rev HEAD --rev . 'cat a*/cost'
	same "$(cells value commit)" "1 $(hash_of add),2 $(hash_of add)-dirty"
}

@test "a submodule that was removed is there for old commits; one never fetched is named" {
	(cd .. && new_repository library && commit first cost=1)
	add_submodule ../library lib && commit add && git rm -q lib && commit remove
	measure 0 --rev HEAD~ 'cat lib/cost'
	same "$(cells value)" 1
	git clone -q . ../clone && cd ../clone
	measure 0 --rev HEAD~ 'ls lib | wc -l'
	said "submodule 'lib' stays empty"
}
