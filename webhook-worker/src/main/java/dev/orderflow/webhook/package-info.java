/** The webhook worker: posts the events of orders to the owner's endpoints, signed as Standard Webhooks says. */
@NullMarked
package dev.orderflow.webhook;

import org.jspecify.annotations.NullMarked;
