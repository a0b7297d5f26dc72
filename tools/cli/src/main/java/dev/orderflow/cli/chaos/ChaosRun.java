package dev.orderflow.cli.chaos;

import dev.orderflow.cli.chaos.Violation.Finding;
import dev.orderflow.launcher.Role;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Mail;
import dev.orderflow.rig.MailSink;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.Scratch;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopBuilder;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One run. It has a round for each fault. Half of the round's orders come evenly, and half in a burst.
 * The fault comes during the burst, so that entries are in flight.
 */
final class ChaosRun {
    private static final Duration LONGEST_BURST = Duration.ofSeconds(30);
    private static final int MOST_BACKLOG = 2_000;

    private final Plan plan;
    private final @Nullable Path logs;
    private final Report report;
    private final Catalog catalog;
    private final SplittableRandom random;
    private final AtomicInteger faults = new AtomicInteger();
    private final List<Finding> findings = new ArrayList<>();
    private final Queue<Mail> mails = new ConcurrentLinkedQueue<>();
    private final PeakMemory memory = new PeakMemory();

    ChaosRun(Plan plan, @Nullable Path logs, PrintStream out) {
        this.plan = plan;
        this.logs = logs;
        this.report = new Report(out);
        this.catalog = Catalog.forOrders(plan.orders());
        this.random = new SplittableRandom(plan.seed());
    }

    /** Returns whether every check passed. */
    boolean run() {
        report.line(plan.command());
        var scratch = new Scratch();
        boolean passed = false;
        Path logFolder = logs == null ? scratch.folder() : logs;
        try (Gateway gateway = plan.gateway().start(plan.seed());
                var mailServer = new MailSink(mails::add);
                Shop shop = shopOn(gateway)
                        .set("QUARKUS_MAILER_PORT", mailServer.port())
                        .logsIn(logFolder)
                        .start();
                var requests = new Requests()) {
            var customers = new Customers(shop.client(), gateway, requests);
            gateway.sendEventsTo(shop.client().url());
            catalog.all()
                    .forEach(article -> shop.client()
                            .stock(
                                    article.sku(),
                                    article.sku(),
                                    article.price().toPlainString(),
                                    article.currency(),
                                    article.stock()));
            report.showProgress(() -> String.format(
                    Locale.ROOT,
                    "%,d of %,d orders accepted, %d of %d faults, %,d mails",
                    customers.acceptedCount(),
                    plan.orders(),
                    faults.get(),
                    plan.faults(),
                    mailServer.count()));
            placeOrdersWithFaults(shop, mailServer, gateway, customers, requests);
            requests.awaitDone();
            checkFinalState(shop, gateway, customers, requests);
            passed = findings.isEmpty();
            return passed;
        } finally {
            report.endProgress();
            if (passed || logs != null) {
                scratch.close();
            }
            if (!passed) {
                report.line("The services' logs are in " + logFolder);
            }
        }
    }

    private ShopBuilder shopOn(Gateway gateway) {
        var roles = new ArrayList<Role>();
        for (Role role : Role.standard()) {
            roles.addAll(Collections.nCopies(role == Role.API ? 1 : plan.replicas(), role));
        }
        ShopBuilder shop = Shop.builder()
                .redis(plan.redis())
                .services(roles.toArray(Role[]::new))
                .quickStart()
                .set(gateway.settings())
                .set("QUARKUS_HTTP_IDLE_TIMEOUT", Wait.WHOLE_STORE.toString())
                .set("ORDERFLOW_CLAIM_IDLE", "2s")
                .set("ORDERFLOW_RETRY_MAX_DELAY", "2s")
                .set("ORDERFLOW_PAYMENT_WINDOW", Visit.WINDOW.toSeconds() + "s")
                // Small, so that trimming runs through every fault.
                .set("ORDERFLOW_STREAM_KEEP", "100");
        return plan.redis() == RedisTopology.Kind.STANDALONE ? shop.viaProxy() : shop.splittable();
    }

    private void placeOrdersWithFaults(
            Shop shop, MailSink mailServer, Gateway gateway, Customers customers, Requests requests) {
        var injector = new FaultInjector(
                shop,
                mailServer,
                plan.seed(),
                fault -> report.event("fault " + faults.incrementAndGet() + ": " + fault),
                customers::awaitPlaced,
                () -> restartCrashed(shop));
        int rounds = Math.max(1, plan.faults());
        Duration round = plan.length().dividedBy(rounds);
        Duration burst = round.dividedBy(4);
        for (long n = 0; n < rounds; n++) {
            long began = System.nanoTime();
            int first = (int) (plan.orders() * n / rounds);
            int count = (int) (plan.orders() * (n + 1) / rounds) - first;
            for (int k = 0; k < count; k++) {
                Purchase purchase = Purchase.random(first + k, catalog, gateway, plan.plainPercent(), random);
                customers.buy(purchase, k % 2 == 0 ? round.multipliedBy(k).dividedBy(count) : burst);
            }
            Wait.pause(burst);
            // By count, not by the clock, so that the fault comes during the burst on a slow machine too.
            double acceptedBeforeFault = first + count * random.nextDouble(0.2, 0.5);
            Wait.atMost(LONGEST_BURST, () -> customers.acceptedCount() >= acceptedBeforeFault);
            memory.measure(shop, (double) n / rounds);
            if (n < plan.faults()) {
                injector.injectNext();
            }
            Wait.pause(Duration.ofNanos(Math.max(0, round.toNanos() - (System.nanoTime() - began))));
            restartCrashed(shop);
            customers.awaitPlaced();
            // Or else the workers of a slow machine fall ever further behind, and no cancel meets a paid order.
            BacklogWait.awaitAtMost(shop, requests, Math.max(count, MOST_BACKLOG));
        }
    }

    private void restartCrashed(Shop shop) {
        for (Service service : shop.services()) {
            if (!service.isAlive()) {
                findings.add(Violation.CRASHED.found(service + " ended with code " + service.awaitExit()));
                service.restart();
            }
        }
    }

    private void checkFinalState(Shop shop, Gateway gateway, Customers customers, Requests requests) {
        report.event("waiting for the workers to finish");
        FinalState state = FinalState.read(shop, catalog, gateway, BacklogWait.await(shop), mails);
        report.endProgress();
        report.event("the books are read");
        memory.measure(shop, 1);
        restartCrashed(shop);
        findings.addAll(requests.unexpectedAnswers());
        findings.addAll(FinalStateCheck.findings(customers.accepted(), state));
        report.summary(customers.accepted(), requests.retries(), faults.get(), gateway, state);
        memory.lines().forEach(report::line);
        report.result(findings);
    }
}
