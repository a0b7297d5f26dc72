package dev.orderflow.email;

import dev.orderflow.email.smtp.Verdict;
import dev.orderflow.orders.store.Keys;
import dev.orderflow.orders.store.OrderHash;
import dev.orderflow.orders.store.Store;
import dev.orderflow.streams.Partition;
import dev.orderflow.streams.redis.Batcher;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.util.List;

/** Records on the order that a mail has gone, or why it never will. */
@Singleton
final class SentMails {
    private static final Script RECORD = Script.load(SentMails.class, "record-mails");

    private record Row(String orderId, Kind kind, String result) {}

    private final Store store;
    private final Batcher<Partition, Row, Boolean> rows;

    SentMails(Store store) {
        this.store = store;
        this.rows = new Batcher<>(store.redis().loop(), this::recordAll);
    }

    /** Keeps trying while Redis is away, because giving up means sending the mail again. */
    Future<Void> record(String orderId, Kind kind, Verdict verdict) {
        String result = verdict instanceof Verdict.Refused refused ? "refused: " + refused.reason() : "sent";
        var row = new Row(orderId, kind, result);
        return Futures.insist(
                        store.redis().loop(),
                        "record a mail",
                        () -> true,
                        () -> rows.submit(store.partitionOf(orderId), row))
                .mapEmpty();
    }

    private Future<List<Boolean>> recordAll(Partition partition, List<Row> batch) {
        ScriptCall call = RECORD.call();
        for (Row row : batch) {
            call.key(Keys.order(partition, row.orderId()))
                    .arg(OrderHash.MAIL + row.kind().label())
                    .arg(row.result());
        }
        return store.redis().sendDurably(call).map(reply -> Replies.list(reply, Response::toBoolean));
    }
}
