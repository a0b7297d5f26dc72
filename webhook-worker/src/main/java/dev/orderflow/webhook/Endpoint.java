package dev.orderflow.webhook;

import com.standardwebhooks.Webhook;
import dev.orderflow.shop.domain.OrderTransition;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * Where webhooks go. Any part of its URL may be a secret, so logs, metrics and causes give only its name.
 *
 * @param signers one for each secret
 */
record Endpoint(String name, URI url, List<Webhook> signers, Set<OrderTransition> events, Duration timeout) {
    static final String GROUP_PREFIX = "webhook-";

    String group() {
        return GROUP_PREFIX + name;
    }

    @Override
    public String toString() {
        return name;
    }
}
