package dev.orderflow.streams.redis;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.NetSocket;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One pipelined connection to one node, used on the loop only. It never reconnects: when it is cut, or the node stays
 * silent for too long, every waiting command fails and the owner opens a new connection.
 */
final class Connection {
    private static final Logger LOG = Logger.getLogger(Connection.class);
    private static final int MOST_WAITING = 65_536;

    /** Joining commands copies them, which is not worth it for large ones. */
    private static final int MOST_BYTES_JOINED = 64 * 1024;

    private final EventLoop loop;
    private final Duration timeout;
    private final Endpoint endpoint;
    private final NetClient client;
    private final ReplyReader reader = new ReplyReader(this::onReply);
    private final Deque<Promise<Response>> waiting = new ArrayDeque<>();
    /**
     * Commands wait here for the others of the same moment, so that they leave in one packet and share an fsync. They also wait for the login. If they were sent right behind a login that fails, they would run as another
     * user or in database 0.
     */
    private Buffer unsent = Buffer.buffer();

    private ConnectionStage stage = ConnectionStage.CONNECTING;
    private @Nullable NetSocket socket;
    private @Nullable Consumer<Response> listener;
    private @Nullable String closedBecause;
    private long lastReplyAt;
    private boolean timeoutScheduled;

    Connection(EventLoop loop, RedisOptions common, String endpoint, Duration timeout) {
        this.loop = loop;
        this.timeout = timeout;
        this.endpoint = Endpoint.parse(endpoint);
        NetClientOptions net = common.getNetClientOptions();
        // TLS starts as a step of its own, so that a failure can name the step.
        this.client = loop.vertx()
                .createNetClient(new NetClientOptions(net)
                        .setSsl(false)
                        .setHostnameVerificationAlgorithm(
                                requireNonNullElse(net.getHostnameVerificationAlgorithm(), "HTTPS")));
        client.connect(this.endpoint.address())
                .compose(open -> secure(open, this.endpoint.tls() || net.isSsl()))
                .compose(open -> logIn(open, common.getPassword()).onSuccess(accepted -> begin(open)))
                .onFailure(this::fail);
    }

    Future<Response> send(Request request) {
        if (closedBecause != null) {
            return failedFuture(
                    new RedisException(stage == ConnectionStage.OPEN ? "the connection was closed" : closedBecause));
        }
        if (waiting.size() >= MOST_WAITING) {
            return failedFuture(new RedisException(MOST_WAITING + " commands are waiting for an answer already"));
        }
        Buffer command = Resp.encode(request);
        if (waiting.isEmpty()) {
            lastReplyAt = System.nanoTime();
        }
        Promise<Response> reply = Promise.promise();
        waiting.add(reply);
        if (unsent.length() > MOST_BYTES_JOINED || command.length() > MOST_BYTES_JOINED) {
            flush();
        }
        if (unsent.length() == 0) {
            unsent = command;
            loop.soon(this::flush);
        } else {
            unsent.appendBuffer(command);
        }
        scheduleTimeout();
        return reply.future();
    }

    /**
     * A reply of more than this many bytes closes the connection, and all waiting commands fail with TOOLARGE. A reply
     * within the limit always passes, and one that is at most an eighth above it may.
     */
    void limitReplies(int bytes) {
        reader.limit(bytes);
    }

    /** Takes the Pub/Sub messages. Subscribe to one channel or pattern at a time, as Redis answers once for each. */
    void onMessage(Consumer<Response> listener) {
        this.listener = listener;
    }

    boolean isClosed() {
        return closedBecause != null;
    }

    void close(String reason) {
        if (closedBecause == null) {
            closedBecause = reason;
            client.close();
            List<Promise<Response>> unanswered = List.copyOf(waiting);
            waiting.clear();
            unanswered.forEach(reply -> reply.fail(new RedisException(reason)));
        }
    }

    private Future<NetSocket> secure(NetSocket open, boolean tls) {
        if (!tls) {
            return succeededFuture(open);
        }
        stage = ConnectionStage.STARTING_TLS;
        return open.upgradeToSsl().map(open);
    }

    private Future<?> logIn(NetSocket open, @Nullable String commonPassword) {
        if (isClosed()) {
            return open.close();
        }
        stage = stage == ConnectionStage.STARTING_TLS
                ? ConnectionStage.LOGGING_IN_OVER_TLS
                : ConnectionStage.LOGGING_IN;
        open.handler(this::read).exceptionHandler(this::fail).closeHandler(ended -> fail("the connection was closed"));
        return Login.perform(endpoint, commonPassword, request -> {
            if (closedBecause != null) {
                return failedFuture(new RedisException(closedBecause));
            }
            Promise<Response> reply = Promise.promise();
            waiting.addFirst(reply);
            open.write(Resp.encode(request));
            return reply.future();
        });
    }

    private void begin(NetSocket open) {
        if (!isClosed()) {
            stage = ConnectionStage.OPEN;
            socket = open;
            flush();
        }
    }

    private void flush() {
        if (socket != null && !isClosed() && unsent.length() > 0) {
            socket.write(unsent);
            unsent = Buffer.buffer();
        }
    }

    private void read(Buffer bytes) {
        if (isClosed()) {
            return;
        }
        try {
            reader.read(bytes);
        } catch (RuntimeException unreadable) {
            fail(unreadable);
        }
    }

    private void onReply(@Nullable Response reply) {
        lastReplyAt = System.nanoTime();
        try {
            if (listener != null && reply != null && isMessage(reply) && !isClosed()) {
                listener.accept(reply);
            } else if (!waiting.isEmpty()) {
                answer(waiting.remove(), reply);
            }
            loop.runDue();
        } catch (RuntimeException failure) {
            // The replies behind this one belong to other callers, so reading goes on.
            LOG.error("Could not handle a reply from Redis", failure);
        }
    }

    private static void answer(Promise<Response> caller, @Nullable Response reply) {
        if (reply != null && reply.type() == ResponseType.ERROR) {
            caller.fail(new RedisException(reply.toString()));
        } else {
            caller.complete(reply);
        }
    }

    private static boolean isMessage(Response reply) {
        return reply.type() == ResponseType.MULTI
                && reply.size() > 2
                && String.valueOf(reply.get(0)).endsWith("message");
    }

    /** Without this, a call to a frozen node would never end. */
    private void scheduleTimeout() {
        if (timeoutScheduled || waiting.isEmpty()) {
            return;
        }
        timeoutScheduled = true;
        loop.sleep(timeout.minusNanos(System.nanoTime() - lastReplyAt)).onComplete(woken -> {
            timeoutScheduled = false;
            if (!waiting.isEmpty() && System.nanoTime() - lastReplyAt >= timeout.toNanos()) {
                fail("no answer within " + timeout.toMillis() + " ms");
            }
            scheduleTimeout();
        });
    }

    private void fail(Throwable failure) {
        close(stage.explain(endpoint, failure));
    }

    private void fail(String what) {
        close(stage.explain(endpoint, what));
    }
}
