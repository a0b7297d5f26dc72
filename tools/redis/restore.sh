#!/bin/sh
# Makes the snapshot in FILE the data of a STOPPED Redis, and keeps its old files. See docs/backup.md.
# COMMAND runs a program in that Redis's folder, as its user: docker compose run --rm -T redis
set -eu
[ $# -ge 2 ] || { echo "Usage: $0 FILE COMMAND..." >&2; exit 2; }
file=$1
shift

# With appendonly yes, Redis ignores a dump.rdb, so the snapshot becomes the base of a new append-only file.
# shellcheck disable=SC2016
"$@" sh -ec '
    manifest=appendonlydir/appendonly.aof.manifest
    other=$(find . -maxdepth 2 ! -path "./restoring.*" \( -name dump.rdb -o -name "*.manifest" \))
    [ -e $manifest ] || [ -z "$other" ] || {
        echo "There is no $manifest, and a Redis that loads $other would ignore the restore." >&2
        echo "If that is only a leftover, move it out of this folder and run this again." >&2
        exit 1
    }
    new=$(mktemp -d restoring.XXXXXX)
    trap "rm -rf $new" EXIT
    base=$new.rdb
    cat >"$new/$base"
    log=$(redis-check-rdb "$new/$base" 2>&1) ||
        { printf "%s\n" "$log" "The file is damaged, or is no snapshot that this Redis can read." >&2; exit 1; }
    grep -q orderflow:store "$new/$base" || { echo "The snapshot holds no Orderflow store." >&2; exit 1; }
    echo "file $base seq 1 type b" >"$new/appendonly.aof.manifest"
    sync "$new"/* "$new"

    # The old files are whole in $kept before anything changes.
    mkdir -p appendonlydir
    kept=$(mktemp -d "before-restore-$(date -u +%Y%m%dT%H%M%SZ)-XXXXXX")
    cp -al appendonlydir "$kept"
    echo "Whatever store was there is kept in $PWD/$kept"
    sync "$kept/appendonlydir"

    # The manifest changes first and the snapshot comes last, so after a crash in between Redis refuses to start.
    mv "$new/appendonly.aof.manifest" appendonlydir
    sync appendonlydir
    find appendonlydir -type f ! -path $manifest -delete
    mv "$new/$base" appendonlydir
    sync appendonlydir
' <"$file"
