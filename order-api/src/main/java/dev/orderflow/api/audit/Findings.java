package dev.orderflow.api.audit;

import java.util.ArrayList;
import java.util.List;

/** The first problems that an audit finds, and a count of the rest. */
final class Findings {
    private static final int MAX_LISTED = 100;

    private final List<String> listed = new ArrayList<>();
    private long unlisted;

    void add(String problem) {
        if (isFull()) {
            unlisted++;
        } else {
            listed.add(problem);
        }
    }

    void addAll(Findings other) {
        other.listed.forEach(this::add);
        unlisted += other.unlisted;
    }

    private boolean isFull() {
        return listed.size() == MAX_LISTED;
    }

    List<String> toList() {
        List<String> problems = new ArrayList<>(listed);
        if (unlisted > 0) {
            problems.add("There are " + unlisted + " more problems.");
        }
        return problems;
    }
}
