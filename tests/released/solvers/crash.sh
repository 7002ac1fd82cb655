#!/bin/sh
# RTE, with last words.
echo last words >&2
exit 3
