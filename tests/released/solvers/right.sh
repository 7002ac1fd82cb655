#!/bin/sh
# Takes the puzzle, and perhaps --plan.
exec gridjudge solve "$@" --jobs 1
