package dev.orderflow.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.orderflow.launcher.Ports;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * An SMTP server on loopback for runs under load. It keeps no mail's content: a shop's mail server is on another machine,
 * so this one must take next to no CPU from the shop. Like real ones, it offers PIPELINING.
 */
public final class MailSink implements AutoCloseable {
    private static final String RCPT = "RCPT TO:<";
    private static final String MESSAGE_ID = "Message-ID: ";

    private final int port = Ports.free();
    private final Consumer<Mail> onMail;
    private final Set<Closeable> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong count = new AtomicLong();

    /** Listens at once. */
    public MailSink(Consumer<Mail> onMail) {
        this.onMail = onMail;
        start();
    }

    public String port() {
        return String.valueOf(port);
    }

    public long count() {
        return count.get();
    }

    /** Listens again after {@link #close}, on the same port. */
    public void start() {
        try {
            var listener = new ServerSocket(port, 256, InetAddress.getLoopbackAddress());
            open.add(listener);
            acceptNext(listener);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Closes the port and every connection. */
    @Override
    public void close() {
        try {
            for (Closeable socket : List.copyOf(open)) {
                open.remove(socket);
                socket.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void acceptNext(ServerSocket listener) {
        var thread = new Thread(() -> serve(listener), "mail-sink");
        thread.setDaemon(true);
        thread.start();
    }

    private void serve(ServerSocket listener) {
        try (Socket sender = listener.accept()) {
            acceptNext(listener);
            open.add(sender);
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
        String recipient = "";
        String messageId = "";
        boolean inMessage = false;
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (!inMessage) {
                inMessage = line.equals("DATA");
                recipient = line.startsWith(RCPT) ? line.substring(RCPT.length(), line.indexOf('>')) : recipient;
                replies.append(replyTo(line)).append("\r\n");
            } else if (line.startsWith(MESSAGE_ID)) {
                messageId = line.substring(MESSAGE_ID.length());
            } else if (line.equals(".")) {
                inMessage = false;
                onMail.accept(new Mail(messageId, recipient, null));
                count.incrementAndGet();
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
