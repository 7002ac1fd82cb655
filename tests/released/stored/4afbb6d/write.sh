#!/bin/sh
# The record of how this folder was made, with the gridjudge of commit 4afbb6d and GCC on PATH.
# Do not run it with a later release: the files stand for those that users have kept.
set -eu
stored=$(cd "$(dirname "$0")" && pwd)

# A report quotes its solver and folder, so all runs in a scratch folder that is laid out like those of the tests.
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
cp -R "$stored/../../solvers" .
export GRIDJUDGE_CACHE="$scratch/cache"
mkdir -p 4afbb6d/cases/nut 4afbb6d/cases/robot 4afbb6d/reports 4afbb6d/steps one
printf '1\n1 3\nS.T\n' > one/maze.in
judge() { gridjudge judge robot --jobs 1 --json "$@" || [ $? = 1 ]; }

fail() { judge --out 4afbb6d/failures --shrink-seconds 0 "$@" > /dev/null; }
fail -- sh solvers/one-more.sh robot
fail --plan -- sh solvers/right.sh robot
fail --time-limit 0.1 -- sh solvers/spin.sh
fail -- sh solvers/flaky.sh robot
fail --only-cases --cases one -- sh solvers/crash.sh
fail --only-cases --cases one --build-flags -DOVERRUN solvers/planted.c

judge --out 4afbb6d/campaigns --resume --count 1000 -- ./solvers/resumed.sh > /dev/null
judge --out 4afbb6d/campaigns --resume --count 1000 --seed 2 --cases one --profile tiny --extended \
    --time-limit 20 --memory-limit 512 --output-limit 8 -- ./solvers/resumed.sh > /dev/null

gcc -O2 solvers/planted.c -o planted
for bug in move search limit place earlier-case output; do
    judge --count 100 -- ./planted $bug
done > 4afbb6d/reports/evidence.jsonl
judge -- ./planted output > 4afbb6d/reports/earlier.jsonl
echo 'int main() {' > broken.c
judge --only-cases --cases one --no-sanitize --timings timings.csv solvers/planted.c broken.c \
    > 4afbb6d/reports/table.jsonl

# `--bless` fills in the answers, the endings and the rows.
forest='\nS..N####\n##P#####\n##.#####\n########\n########\n########\n'
case_file() { printf "about: $2\nrules: $3\nanswer: ?\nplay: $4 => ?\n---\n$5${6-}" > "4afbb6d/cases/$1.case"; }
case_file nut/playing 'The pig leaves.' tree-stops 2,3:D "$forest" '---\n'
case_file nut/lost 'The pig has not left.' squirrel-eaten-first 1,1:R "$forest"
case_file nut/illegal 'The border is in the way.' roll-must-move 1,1:U "$forest"
case_file robot/playing 'The robot faces a wall.' turn-right R '1\n1 3\nS#T\n' '---\n'
case_file robot/won 'One turn is enough.' turn-right 'R G G' '1\n1 3\nS.T\n'

for puzzle in nut robot; do
    gridjudge test $puzzle 4afbb6d/cases/$puzzle --bless
    gridjudge export $puzzle steps-$puzzle --format steps
    # A sample from all through the file keeps this folder small.
    awk 'NR % 40 == 1' steps-$puzzle/steps.jsonl > 4afbb6d/steps/$puzzle.jsonl
done

# The only edit: a sanitizer's report names the scratch folder.
grep -rlF "$scratch" 4afbb6d | xargs sed -i "s|$scratch|/scratch|g"
cp -R 4afbb6d/. "$stored"
