#!/bin/sh
# Saves a checked snapshot of a running Redis in FOLDER, and prints nothing unless it fails. See docs/operations.md.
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
store=$("$@" sh -c 'redis-cli ${REDIS_URL:+-u "$REDIS_URL"} EVAL "$0" 1 orderflow:store' \
    'return redis.sha1hex(redis.call("HGET", KEYS[1], "salt")):sub(1, 8)' </dev/null) || fail
[ ${#store} = 8 ] || fail "$store"
other=$(find "$folder/" -maxdepth 1 -name 'orderflow-*Z-*.rdb' ! -name "*Z-$store.rdb" | head -n 1)
[ -z "$other" ] ||
    fail "$other is of another store. If the shop has lost its orders, restore it. A new shop needs a folder of its own."

sync "$draft"
mv "$draft" "$folder/orderflow-$(date -u +%Y%m%dT%H%M%SZ)-$store.rdb"
