#!/bin/sh
# Right, but its log grows with the maze, and passes the default output limit on the largest.
cat > "$$.txt"
head -c $(($(wc -c < "$$.txt") * 2000)) /dev/zero >&2
exec gridjudge solve robot "$$.txt" --jobs 1
