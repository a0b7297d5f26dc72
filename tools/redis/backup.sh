#!/bin/sh
# Saves a checked snapshot of a running Redis in FILE, and prints nothing unless it fails. See docs/operations.md.
# COMMAND runs a program beside that Redis, in a folder that it may write to: docker compose exec -T redis
set -eu
[ $# -ge 2 ] || { echo "Usage: $0 FILE COMMAND..." >&2; exit 2; }
file=$1
shift
[ ! -d "$file" ] || { echo "$file is a folder. Name a file in it." >&2; exit 1; }

# What a killed run has left holds buyers' data too.
find "$(dirname "$file")" -maxdepth 1 -name "$(basename "$file").unfinished.*" -mmin +60 -delete
# Only its owner can read a file from mktemp.
draft=$(mktemp "$file.unfinished.XXXXXX")
trap 'rm -f "$draft"' EXIT
trap 'exit 1' HUP INT TERM

# gunzip fails unless the whole snapshot arrives, so it also fails when a step before it does.
# shellcheck disable=SC2016
"$@" sh -ec '
    find . -maxdepth 1 -name "unfinished-snapshot.*" -mmin +60 -delete
    snapshot=$(mktemp unfinished-snapshot.XXXXXX)
    trap "rm -f $snapshot" EXIT
    trap "exit 1" HUP INT PIPE TERM
    log=$(redis-cli ${REDIS_URL:+-u "$REDIS_URL"} --rdb "$snapshot" 2>&1 && redis-check-rdb "$snapshot" 2>&1) ||
        { echo "$log" >&2; exit 1; }
    grep -q orderflow:store "$snapshot" || { echo "This Redis holds no Orderflow store." >&2; exit 1; }
    [ "$(redis-cli ${REDIS_URL:+-u "$REDIS_URL"} HEXISTS orderflow:store vanishedAt)" = 0 ] ||
        { echo "The store has vanished. Restore the last backup." >&2; exit 1; }
    gzip -1 <"$snapshot"
' </dev/null | gunzip >"$draft" || { echo "No backup was made." >&2; exit 1; }

sync "$draft"
mv "$draft" "$file"
