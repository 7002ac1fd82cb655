#!/bin/sh
# The record of how this folder was made, with the gridjudge of commit 8913fd1 on PATH.
# Do not run it with a later release: the files stand for those that users have kept.
set -eu
cd "$(dirname "$0")"
released() { git show "8913fd1:spec/$1"; }
mkdir -p cases/nut cases/robot nut robot

for name in nut/mouse-is-fed-to-the-pig nut/pig-guards-the-nut nut/roll-into-a-tree nut/walled-off \
    robot/target-behind robot/target-to-the-east robot/walled-in; do
    released "cases/$name.case" > "cases/$name.case"
done

# The certificate of the sample's fourth forest would take 246 KB.
released samples/nut.in | head -n 21 > nut/sample.in
released samples/robot.in > robot/sample.in
sed '1,/^---/d' cases/nut/walled-off.case > nut/unsolvable.in
sed '1,/^---/d' cases/robot/walled-in.case > robot/unsolvable.in

for puzzle in nut robot; do
    gridjudge gen $puzzle --profile tiny --count 5 > $puzzle/generated.in
    for name in $puzzle/sample $puzzle/unsolvable $puzzle/generated; do
        gridjudge solve $puzzle $name.in > $name.ans
        gridjudge solve $puzzle $name.in --plan > $name.plans
        gridjudge solve $puzzle $name.in --json > $name.json
        gridjudge certify $puzzle $name.in > $name.proof
    done
done

# A report quotes its solver and folder, so these run where the tests will: beside `solvers`.
ln -s ../solvers solvers
fail() { gridjudge judge --out failures --jobs 1 "$@" > /dev/null || [ $? = 1 ]; }
fail nut -- sh solvers/one-more.sh nut
fail robot --plan -- sh solvers/right.sh robot
fail robot --extended -- sh solvers/first-only.sh robot
fail robot -- sh solvers/crash.sh
fail robot --time-limit 0.1 -- sh solvers/spin.sh
fail robot --memory-limit 32 -- sh solvers/hog.sh
fail robot --output-limit 1 -- sh solvers/flood.sh
gridjudge judge robot --count 20 --json -- sh solvers/right.sh robot > accepted.json
gridjudge judge robot --json -- ./missing > unfinished.json || [ $? = 2 ]
rm solvers
