package dev.orderflow.streams.consumer;

import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.entry.Traceparent;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.vertx.core.Future;
import java.util.Map;

/** Continues the trace that an entry carries. An entry without one costs a map look-up. */
public final class EntrySpans {
    private final Tracer tracer;
    private final String subjectField;

    public EntrySpans(Tracer tracer, String subjectField) {
        this.tracer = tracer;
        this.subjectField = subjectField;
    }

    void trace(Delivery delivery, Future<?> handling) {
        if (delivery.fields.containsKey(Traceparent.FIELD)) {
            String group = delivery.streamPartition().group.name();
            delivery.traceparent = Traceparent.of(start(group, delivery.fields, delivery.context(), handling));
        }
    }

    /** A span that ends with the handling. It begins a trace if the entry carries none. */
    public Span start(String group, Map<String, String> fields, EntryContext context, Future<?> handling) {
        Span span = tracer.spanBuilder("process " + context.stream())
                .setParent(Traceparent.read(fields.get(Traceparent.FIELD)))
                .setSpanKind(SpanKind.CONSUMER)
                .setAttribute("messaging.system", "redis")
                .setAttribute("messaging.destination.name", context.stream())
                .setAttribute("messaging.consumer.group.name", group)
                .setAttribute("messaging.message.id", context.entryId())
                .setAttribute("attempt", context.attempt())
                .setAttribute(subjectField, fields.getOrDefault(subjectField, ""))
                .startSpan();
        handling.onFailure(failure ->
                        span.setStatus(StatusCode.ERROR, failure.getClass().getSimpleName()))
                .onComplete(ended -> span.end());
        return span;
    }
}
