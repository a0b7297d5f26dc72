package dev.orderflow.launcher;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Free loopback ports. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";
    public static final int LAST = 65_535;

    // Below the range that systems give to outgoing connections, one of which could otherwise take
    // the port of a killed server before it is back.
    private static final int FIRST = 12_000;
    private static final int BLOCKS = 40;
    private static final int BLOCK_SIZE = 500;

    /** Bound for as long as this process lives, to the port that its block begins with. */
    private static final Socket claim = claimBlock();

    private static final AtomicInteger next = new AtomicInteger();

    private Ports() {}

    /** A port on which nothing listens, and which this JVM has not handed out lately. */
    public static int free() {
        for (int tried = 0; tried < BLOCK_SIZE; tried++) {
            int port = claim.getLocalPort() + 1 + next.getAndIncrement() % (BLOCK_SIZE - 1);
            if (isFree(port)) {
                return port;
            }
        }
        throw new CommandException("No free port on " + LOOPBACK);
    }

    /** A port is handed out before it is used, so each process takes its ports from a block that no other has. */
    private static Socket claimBlock() {
        int first = ThreadLocalRandom.current().nextInt(BLOCKS);
        for (int tried = 0; tried < BLOCKS; tried++) {
            var socket = new Socket();
            try {
                socket.setReuseAddress(false);
                socket.bind(new InetSocketAddress(
                        InetAddress.getLoopbackAddress(), FIRST + (first + tried) % BLOCKS * BLOCK_SIZE));
                return socket;
            } catch (IOException taken) {
                // The next block may be free.
            }
        }
        throw new CommandException("No free block of ports on " + LOOPBACK);
    }

    /**
     * The probe binds and never listens. A process that another thread is just starting holds a copy of it for a
     * moment, and a copy that listened would keep the port from its new owner.
     */
    public static boolean isFree(int port) {
        try (var socket = new Socket()) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
