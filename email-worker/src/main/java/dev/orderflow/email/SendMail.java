package dev.orderflow.email;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.email.smtp.MailSender;
import dev.orderflow.email.smtp.SendResult;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderEvent;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.orderstore.SentMails;
import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.Handler;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.redis.EventLoop;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Sends an event's mail, unless the order records it as sent. SMTP has no idempotency key, so a worker that dies
 * between the send and the record causes a repeat, under the same Message-ID.
 *
 * <p>Events come late and in any order, so a mail is written from the order as it stands, not from the event.
 */
final class SendMail implements Handler<OrderEvent> {
    private static final Outcome TRY_AGAIN = Outcome.postpone(Duration.ofSeconds(1));
    static final Duration FRESH_FOR = Duration.ofSeconds(1);

    private final Orders orders;
    private final Templates templates;
    private final MailSender sender;
    private final SentMails sentMails;

    /** Until a mail is recorded, this is what keeps a second copy of its event in this process from sending it too. */
    private final Map<String, Future<Outcome>> underWay = new ConcurrentHashMap<>();

    SendMail(Orders orders, Templates templates, MailSender sender, SentMails sentMails) {
        this.orders = orders;
        this.templates = templates;
        this.sender = sender;
        this.sentMails = sentMails;
    }

    @Override
    public Future<Outcome> handle(OrderEvent event, EntryContext context) {
        // Only the order says whether a correction has a mail.
        boolean mayHaveMail = event.fact().mail().isPresent() || event instanceof OrderEvent.OrderCorrected;
        return mayHaveMail ? sendOnce(event) : succeededFuture(Outcome.done());
    }

    private Future<Outcome> sendOnce(OrderEvent event) {
        String id = event.orderId() + "." + event.fact().name();
        Future<Outcome> first = underWay.get(id);
        if (first != null) {
            return first.map(outcome -> outcome.repeatIf(true));
        }
        Future<Outcome> sent = orders.requireRecorded(event)
                .compose(order -> order.mail(event.fact())
                        .map(mail -> send(order, event.fact(), mail))
                        .orElse(succeededFuture(Outcome.done())));
        underWay.put(id, sent);
        return sent.andThen(ended -> underWay.remove(id));
    }

    private Future<Outcome> send(Order order, OrderFact fact, String mail) {
        if (order.isErased()) {
            return succeededFuture(Outcome.done());
        }
        if (order.mails().containsKey(mail)) {
            return succeededFuture(Outcome.done().repeatIf(true));
        }
        long readAt = System.nanoTime();
        return sender.send(() -> templates.write(fact, readAgainIfOld(order, readAt)))
                .compose(result -> {
                    if (result instanceof SendResult.Busy) {
                        return succeededFuture(TRY_AGAIN);
                    }
                    String record =
                            result instanceof SendResult.Refused refused ? "refused: " + refused.reason() : "sent";
                    return sentMails.record(order.id(), mail, record).map(Outcome.done());
                });
    }

    /** The buyer may have been corrected or erased while the mail waited for its turn. It blocks. */
    private Order readAgainIfOld(Order order, long readAt) {
        return System.nanoTime() - readAt < FRESH_FOR.toNanos()
                ? order
                : EventLoop.await(orders.findDurably(order.id())).orElse(order);
    }
}
