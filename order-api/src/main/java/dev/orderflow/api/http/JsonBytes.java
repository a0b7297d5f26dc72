package dev.orderflow.api.http;

import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;

/** Reads the body of a JSON route. One of unstated length is refused as soon as it passes the limit. */
@Provider
public final class JsonBytes implements MessageBodyReader<byte[]> {
    @Override
    public boolean isReadable(Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
        return type == byte[].class;
    }

    @Override
    public byte[] readFrom(
            Class<byte[]> type,
            Type genericType,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, String> headers,
            InputStream body)
            throws IOException {
        byte[] bytes = body.readNBytes(Bodies.MAX_JSON_BYTES + 1);
        if (bytes.length > Bodies.MAX_JSON_BYTES) {
            throw Bodies.tooLarge(Bodies.MAX_JSON_BYTES);
        }
        return bytes;
    }
}
