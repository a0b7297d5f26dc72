package dev.orderflow.email.smtp;

import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/** Sends what was written only when a reply is awaited. The SMTP library would send a packet for each command. */
final class BufferedSocket extends Socket {
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();

    @Override
    public OutputStream getOutputStream() {
        return unsent;
    }

    @Override
    public InputStream getInputStream() throws IOException {
        OutputStream wire = super.getOutputStream();
        return new FilterInputStream(super.getInputStream()) {
            @Override
            public int read() throws IOException {
                sendTo(wire);
                return in.read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                sendTo(wire);
                return in.read(bytes, offset, length);
            }
        };
    }

    private void sendTo(OutputStream wire) throws IOException {
        unsent.writeTo(wire);
        unsent.reset();
    }
}
