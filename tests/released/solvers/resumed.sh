#!/bin/sh
# Right on mazes. A stored campaign holds a hash of this file, so it must never be edited.
exec gridjudge solve robot --jobs 1
