package dev.orderflow.email;

import dev.orderflow.email.smtp.MailSender;
import dev.orderflow.shop.domain.OrderEvent;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.orderstore.SentMails;
import dev.orderflow.shop.service.Worker;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.streams.Handlers;
import dev.orderflow.streams.topology.Group;
import jakarta.inject.Singleton;

/** The transition table says which events the buyer is told of. */
@Singleton
final class EmailWorker implements Worker {
    private final SendMail sendMail;

    EmailWorker(Store store, Templates templates, MailSender sender) {
        this.sendMail = new SendMail(new Orders(store), templates, sender, new SentMails(store));
    }

    @Override
    public Group group() {
        return Streams.EMAIL;
    }

    /** A mail waits for Redis three times, so it takes many at once to keep the connections busy. */
    @Override
    public int concurrency() {
        return 512;
    }

    @Override
    public Handlers handlers() {
        return new Handlers().on(OrderEvent.class, sendMail);
    }
}
