package dev.orderflow.launcher;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A program that listens on fixed ports and can be stopped and started again. */
public abstract class Server implements AutoCloseable {
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(30);
    private static final int LOG_TAIL = 15;

    private final String name;
    private final Path logFile;
    private volatile @Nullable Child child;

    protected Server(String name, Path logFile) {
        this.name = name;
        this.logFile = logFile.toAbsolutePath();
    }

    protected abstract List<String> command();

    protected abstract Map<String, String> environment();

    /** Asks the process, and answers false within seconds if it is dead or frozen. */
    public abstract boolean isReady();

    public String name() {
        return name;
    }

    public long pid() {
        return child().pid();
    }

    public boolean isAlive() {
        Child current = child;
        return current != null && current.isAlive();
    }

    /** Starts the process unless it is running, and returns without waiting for it. */
    public synchronized void launch() {
        if (!isAlive()) {
            child = new Child(command(), environment(), logFile);
        }
    }

    public void awaitReady() {
        awaitReady(Wait.PATIENCE);
    }

    /** Fails with the end of the log if the process exits or does not get ready in time. */
    public void awaitReady(Duration limit) {
        boolean inTime = Wait.atMost(limit, () -> !isAlive() || isReady());
        if (!inTime || !isAlive()) {
            String reason = inTime ? " exited with code " + awaitExit() : " did not get ready";
            throw new CommandException(name + reason + ". The end of " + logFile + ":\n" + logTail());
        }
    }

    /** kill -9. The process is gone when this returns. */
    public void kill() {
        if (isAlive()) {
            child().close();
        }
    }

    /** Sends SIGTERM and returns at once. */
    public void terminate() {
        if (isAlive()) {
            child().terminate();
        }
    }

    /** SIGTERM, awaited. A process that is still there after 30 s is killed. */
    public void stop() {
        if (isAlive()) {
            child().stop(STOP_TIMEOUT);
        }
    }

    /** Waits for the process to end by itself, and returns its exit code. */
    public int awaitExit() {
        return child().awaitExit();
    }

    /** The output of all its runs so far. */
    public String log() {
        return child().log();
    }

    public Path logFile() {
        return logFile;
    }

    @Override
    public void close() {
        kill();
    }

    @Override
    public String toString() {
        return name;
    }

    private String logTail() {
        List<String> lines =
                log().lines().filter(line -> !line.startsWith("\t")).toList();
        return lines.stream().skip(Math.max(0, lines.size() - LOG_TAIL)).collect(joining("\n"));
    }

    private Child child() {
        Child current = child;
        if (current == null) {
            throw new IllegalStateException(name + " was never launched");
        }
        return current;
    }
}
