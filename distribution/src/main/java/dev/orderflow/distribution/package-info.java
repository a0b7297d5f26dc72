/** Makes the archive, as the last step of the build. */
@NullMarked
package dev.orderflow.distribution;

import org.jspecify.annotations.NullMarked;
