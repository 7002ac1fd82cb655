#!/bin/sh
# Wrong on its first run in a folder, and right ever after.
mkdir ran-once 2> /dev/null && exec echo 77
exec gridjudge solve "$1" --jobs 1
