package dev.orderflow.streams.redis;

import static io.vertx.core.Future.failedFuture;
import static java.util.Objects.requireNonNull;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.impl.ContextInternal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/**
 * The one thread on which all Redis work of a process runs. State that only this thread touches needs no lock, and
 * nothing that runs here may block.
 */
public final class EventLoop {
    private static final Logger LOG = Logger.getLogger(EventLoop.class);

    private final Vertx vertx;
    private final Context context;
    private final Queue<Runnable> due = new ArrayDeque<>();

    public EventLoop(Vertx vertx) {
        this.vertx = vertx;
        this.context = vertx.getOrCreateContext();
    }

    /** Blocks until the future is done, so it is for worker threads and tests, never for the loop. */
    public static <T> T await(Future<T> future) {
        try {
            return future.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }

    /** Runs the task now if this is the loop, and else as soon as the loop is free. */
    public void run(Runnable task) {
        if (Context.isOnEventLoopThread() && context.equals(Vertx.currentContext())) {
            task.run();
        } else {
            later(task);
        }
    }

    /** Runs the task once the loop has dealt with the input it already has. */
    public void later(Runnable task) {
        context.runOnContext(ignored -> task.run());
    }

    /**
     * Like {@link #later}, but sooner if a reply from Redis is being handled: then the task runs right after that.
     * Call it on the loop.
     */
    void soon(Runnable task) {
        if (due.isEmpty()) {
            later(this::runDue);
        }
        due.add(task);
    }

    void runDue() {
        for (Runnable task = due.poll(); task != null; task = due.poll()) {
            try {
                task.run();
            } catch (RuntimeException failure) {
                // The tasks behind this one belong to other callers.
                LOG.error("A task on the event loop failed", failure);
            }
        }
    }

    /** Call it on the loop. Under Quarkus, what a task puts into the log's MDC is lost anywhere else. */
    public void runWithOwnLocals(Runnable task) {
        ((ContextInternal) context).duplicate().dispatch(task);
    }

    /** Another context on this thread. Vert.x runs the ordered blocking tasks of each context one after another. */
    public ContextInternal newContext() {
        var own = (ContextInternal) context;
        return own.owner().createEventLoopContext(own.nettyEventLoop(), own.workerPool(), own.classLoader());
    }

    /** Starts the work on the loop. What it throws becomes a failed future. */
    public <T> Future<T> call(Supplier<Future<T>> work) {
        Promise<T> result = Promise.promise();
        run(() -> attempt(work).onComplete(result));
        return result.future();
    }

    public Future<Void> sleep(Duration time) {
        Promise<Void> woken = Promise.promise();
        run(() -> vertx.setTimer(Math.max(1, time.toMillis()), ignored -> woken.complete()));
        return woken.future();
    }

    public Vertx vertx() {
        return vertx;
    }

    /** Runs the work on this thread. What it throws becomes a failed future. */
    public static <T> Future<T> attempt(Supplier<Future<T>> work) {
        try {
            return requireNonNull(work.get(), "the work returned no future");
        } catch (RuntimeException | Error failure) {
            return failedFuture(failure);
        }
    }
}
