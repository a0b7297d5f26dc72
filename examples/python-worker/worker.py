#!/usr/bin/env python3
"""Copies each paid order's total into SQLite, exactly once.  Usage: worker.py DATABASE"""
import os
import socket
import sqlite3
import sys
import time

import redis

GROUP = "sales-report"  # Replicas of this program share it. No other program may.
CONSUMER = f"{socket.gethostname()}-{os.getpid()}"
CLAIM_IDLE_MS = 10_000  # Longer than a batch can take, or a live replica's entries are taken over.

shop = redis.Redis.from_url(
    os.environ["REDIS_URL"], password=os.environ.get("REDISCLI_AUTH"), decode_responses=True, socket_timeout=10)
database = sqlite3.connect(sys.argv[1], timeout=60)
database.execute("CREATE TABLE IF NOT EXISTS sales (order_id TEXT PRIMARY KEY, total TEXT)")


def handle(stream, entries):
    """An event can come twice, so the order's id is the key. The effect comes first, and XACK last."""
    with database:
        for _, fields in entries:
            if fields.get("type") == "OrderPaid":
                database.execute("INSERT OR IGNORE INTO sales VALUES (?, ?)", (fields["orderId"], fields["total"]))
    if entries:
        shop.xack(stream, GROUP, *(entry_id for entry_id, _ in entries))


def join_group(stream):
    try:
        shop.xgroup_create(stream, GROUP, id="0")
    except redis.ResponseError as error:
        if "BUSYGROUP" not in str(error):
            raise


def work():
    tags = shop.hget("orderflow:store", "tags").split()
    cursors = {f"stream:payment-results:{tag}": "0-0" for tag in tags}
    for stream in cursors:
        join_group(stream)
    while True:
        # Entries that a dead replica left pending. One call looks at only some, so the next goes on from its cursor.
        for stream, cursor in cursors.items():
            cursors[stream], entries, *_ = shop.xautoclaim(stream, GROUP, CONSUMER, CLAIM_IDLE_MS, cursor, count=100)
            handle(stream, entries)
        # New entries, from all partitions in one read.
        for stream, entries in shop.xreadgroup(GROUP, CONSUMER, dict.fromkeys(cursors, ">"), count=100, block=1000):
            handle(stream, entries)


while True:
    try:
        work()
    except (redis.ConnectionError, redis.TimeoutError) as error:
        print(f"Redis is away, trying again: {error}", file=sys.stderr)
        time.sleep(1)
