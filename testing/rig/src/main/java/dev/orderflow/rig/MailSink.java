package dev.orderflow.cli.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.orderflow.launcher.Ports;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An SMTP server on loopback that counts mails and keeps none. A shop's mail server is on another machine, so this one
 * must take next to no CPU from what is measured. Like real ones, it offers PIPELINING.
 */
final class MailSink implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "mail-sink");
        thread.setDaemon(true);
        return thread;
    });
    private final AtomicLong mails = new AtomicLong();
    private final ServerSocket listener;

    MailSink() {
        try {
            listener = new ServerSocket(Ports.free(), 256, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.execute(this::accept);
    }

    String port() {
        return String.valueOf(listener.getLocalPort());
    }

    long count() {
        return mails.get();
    }

    /** Open connections end with their senders. */
    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void accept() {
        try (Socket sender = listener.accept()) {
            threads.execute(this::accept);
            sender.setTcpNoDelay(true);
            converse(
                    new BufferedReader(new InputStreamReader(sender.getInputStream(), ISO_8859_1)),
                    sender.getOutputStream());
        } catch (IOException closed) {
            // A mail that was cut off is not counted.
        }
    }

    private void converse(BufferedReader in, OutputStream out) throws IOException {
        out.write("220 localhost\r\n".getBytes(ISO_8859_1));
        var replies = new StringBuilder();
        boolean inMessage = false;
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (!inMessage) {
                inMessage = line.equals("DATA");
                replies.append(replyTo(line)).append("\r\n");
            } else if (line.equals(".")) {
                inMessage = false;
                mails.incrementAndGet();
                replies.append("250 OK\r\n");
            }
            // Commands that came together are answered together.
            if (!replies.isEmpty() && !in.ready()) {
                out.write(replies.toString().getBytes(ISO_8859_1));
                replies.setLength(0);
            }
        }
    }

    private static String replyTo(String command) {
        if (command.startsWith("EHLO")) {
            return "250-localhost\r\n250 PIPELINING";
        }
        return command.equals("DATA") ? "354 Go on" : "250 OK";
    }
}
