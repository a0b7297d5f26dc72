/** Runs the whole shop on this machine, and backs up and restores its data folder. */
@NullMarked
package dev.orderflow.launcher.up;

import org.jspecify.annotations.NullMarked;
