#!/bin/sh
# TLE by CPU time, which is reached sooner than wall time.
while :; do :; done
