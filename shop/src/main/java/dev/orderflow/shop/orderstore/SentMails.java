package dev.orderflow.shop.orderstore;

import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.Batcher;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.topology.Partition;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.List;

/** Records on the order that a mail has gone, or why it never will. */
public final class SentMails {
    private static final Script RECORD = Script.load(SentMails.class, "orders/record-mails");

    /** Mails are sent one by one. Recording them together also makes their acknowledgements a batch. */
    private static final Duration BETWEEN_BATCHES = Duration.ofMillis(20);

    private record Row(String orderId, String mail, String result) {}

    private final Store store;
    private final Batcher<Partition, Row, Boolean> rows;

    public SentMails(Store store) {
        this.store = store;
        this.rows = new Batcher<>(store.redis().loop(), BETWEEN_BATCHES, this::recordAll);
    }

    /** Keeps trying while Redis is away, because giving up means sending the mail again. */
    public Future<Void> record(String orderId, String mail, String result) {
        var row = new Row(orderId, mail, result);
        return Futures.retryUntilAccepted(
                        store.redis().loop(),
                        "record a mail",
                        () -> !store.redis().isClosed(),
                        () -> rows.submit(store.partitionOf(orderId), row))
                .mapEmpty();
    }

    private Future<List<Boolean>> recordAll(Partition partition, List<Row> batch) {
        ScriptCall call = RECORD.call();
        for (Row row : batch) {
            call.key(OrderKeys.order(partition, row.orderId()))
                    .arg(OrderHash.MAIL + row.mail())
                    .arg(row.result());
        }
        return store.redis().sendDurably(call).map(reply -> Replies.list(reply, Response::toBoolean));
    }
}
