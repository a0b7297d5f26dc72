/** An order as JSON. */
@NullMarked
package dev.orderflow.shop.view;

import org.jspecify.annotations.NullMarked;
