package dev.orderflow.streams.redis;

import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads RESP2 replies, the protocol version that every connection is pinned to. */
public final class Replies {
    private Replies() {}

    public static <T> List<T> list(Response array, Function<Response, T> read) {
        List<T> values = new ArrayList<>(array.size());
        for (int i = 0; i < array.size(); i++) {
            values.add(read.apply(array.get(i)));
        }
        return values;
    }

    public static List<String> strings(Response array) {
        return list(array, Response::toString);
    }

    /** Reads name, value, name, value, as HGETALL and stream entries give them. */
    public static Map<String, String> fields(Response array) {
        return fields(array, 0, array.size());
    }

    public static Map<String, String> fields(Response array, int from, int to) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (int i = from; i + 1 < to; i += 2) {
            fields.put(array.get(i).toString(), array.get(i + 1).toString());
        }
        return fields;
    }

    /** Reads the {@code name:value} lines of INFO. */
    public static Map<String, String> info(Response text) {
        return text.toString()
                .lines()
                .map(line -> line.split(":", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, second) -> first));
    }
}
