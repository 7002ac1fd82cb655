#!/bin/sh
# MLE: tail has to hold the whole line.
head -c 100000000 /dev/zero | tail -n 1 > /dev/null
