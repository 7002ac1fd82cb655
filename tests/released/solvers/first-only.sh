#!/bin/sh
# A bug that the catalogue names, with no rule.
gridjudge solve "$1" --jobs 1 | sed -n 1p
