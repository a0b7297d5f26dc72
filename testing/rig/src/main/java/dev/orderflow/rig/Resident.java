package dev.orderflow.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;

/** The memory that a process has in RAM. */
public final class Resident {
    private Resident() {}

    /** The most since it started. Empty for a process that has ended, and on a system without /proc. */
    public static OptionalLong peakKilobytes(long pid) {
        try {
            return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .findFirst();
        } catch (IOException absent) {
            return OptionalLong.empty();
        }
    }
}
