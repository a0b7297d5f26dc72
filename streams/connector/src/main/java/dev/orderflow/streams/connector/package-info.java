/**
 * The Quarkus Messaging connector {@code redis-streams}. An application names it in its settings, and needs none of
 * these classes but {@link RedisStreams}, for dead letters.
 */
@NullMarked
package dev.orderflow.streams.connector;

import org.jspecify.annotations.NullMarked;
