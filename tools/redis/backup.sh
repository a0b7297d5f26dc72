#!/bin/sh
# Saves a checked snapshot of a running Redis in FOLDER, and prints nothing unless it fails. See docs/backup.md.
# COMMAND runs a program beside that Redis, in a folder that it may write to: docker compose exec -T redis
set -eu
[ $# -ge 2 ] || { echo "Usage: $0 FOLDER COMMAND..." >&2; exit 2; }
folder=$1
shift
fail() { echo "No backup was made. $*" >&2; exit 1; }

umask 077
mkdir -p "$folder"
# What a killed run has left holds buyers' data too.
find "$folder/" -maxdepth 1 -name 'orderflow-unfinished.*' -mmin +60 -delete
draft=$(mktemp "$folder/orderflow-unfinished.XXXXXX")
trap 'rm -f "$draft"' EXIT
trap 'exit 1' HUP INT TERM

# gunzip fails unless the whole snapshot arrives, so it also fails when a step before it does.
# shellcheck disable=SC2016
"$@" sh -ec '
    find . -maxdepth 1 -name "unfinished-snapshot.*" -mmin +60 -delete
    # Redis ends when it cannot write, so leave room for its log and a rewrite of it.
    memory=$(redis-cli -e ${REDIS_URL:+-u "$REDIS_URL"} INFO memory)
    needed=$(echo "$memory" | awk -F: "/^used_memory:/ { print int(2 * \$2 / 1e6) + 100 }")
    free=$(df -Pk . | awk "NR == 2 { print int(\$4 * 1024 / 1e6) }")
    [ "$free" -ge "$needed" ] || { echo "It needs $needed MB in $PWD, and $free MB are free." >&2; exit 1; }
    snapshot=$(mktemp unfinished-snapshot.XXXXXX)
    trap "rm -f $snapshot" EXIT
    trap "exit 1" HUP INT PIPE TERM
    log=$(redis-cli ${REDIS_URL:+-u "$REDIS_URL"} --rdb "$snapshot" 2>&1 && redis-check-rdb "$snapshot" 2>&1) ||
        { echo "$log" >&2; exit 1; }
    grep -q orderflow:store "$snapshot" || { echo "This Redis holds no Orderflow store." >&2; exit 1; }
    [ "$(redis-cli ${REDIS_URL:+-u "$REDIS_URL"} HEXISTS orderflow:store vanishedAt)" = 0 ] ||
        { echo "The store has vanished. Restore the last backup." >&2; exit 1; }
    gzip -1 <"$snapshot"
' </dev/null | gunzip >"$draft" || fail

# A shop that has lost its files starts with a new store, whose backups must not push out those of the old.
# shellcheck disable=SC2016
store=$("$@" sh -ec '
    salt=$(redis-cli -e ${REDIS_URL:+-u "$REDIS_URL"} HGET orderflow:store salt)
    [ -n "$salt" ] || { echo "The store has vanished. Restore the last backup." >&2; exit 1; }
    printf %s "$salt" | sha256sum
' </dev/null) || fail
store=$(printf %.12s "$store")
other=$(find "$folder/" -maxdepth 1 -name 'orderflow-*Z-*.rdb' ! -name "*Z-$store.rdb" | head -n 1)
[ -z "$other" ] ||
    fail "$other is of another store. If the shop has lost its orders, restore it. A new shop needs a folder of its own."

sync "$draft"
mv "$draft" "$folder/orderflow-$(date -u +%Y%m%dT%H%M%SZ)-$store.rdb"
