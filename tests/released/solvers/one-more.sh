#!/bin/sh
# A bug that the catalogue names, with a rule.
gridjudge solve "$1" --jobs 1 | awk '{ print ($1 < 0 ? $1 : $1 + 1) }'
