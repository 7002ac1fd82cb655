#!/bin/sh
# Right on mazes, but three in one file pass an output limit of 1 MiB.
cat > "$$.txt"
head -c $(($(head -n 1 "$$.txt") * 400000)) /dev/zero >&2
exec gridjudge solve robot "$$.txt" --jobs 1
