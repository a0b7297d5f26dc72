package dev.orderflow.api.audit;

import dev.orderflow.shop.store.Finding;
import dev.orderflow.shop.store.Finding.Remedy;
import dev.orderflow.shop.store.Findings;
import dev.orderflow.streams.redis.RedisException;
import java.util.ArrayList;
import java.util.List;

/** Keeps the first findings and counts the rest. For a repair, it also applies their remedies. */
public final class FindingList implements Findings {
    static final String UNREPAIRABLE = "It could not be repaired, as a record that it needs is damaged.";

    private static final int MAX_LISTED = 100;

    private final boolean repairing;
    private final FirstFew problems = new FirstFew();
    private final FirstFew repairs = new FirstFew();
    private long withRemedy;

    private FindingList(boolean repairing) {
        this.repairing = repairing;
    }

    /** Lists every problem, and changes nothing. */
    static FindingList reporting() {
        return new FindingList(false);
    }

    /** Applies every remedy. */
    public static FindingList repairing() {
        return new FindingList(true);
    }

    @Override
    public void add(Finding finding) {
        problems.add(finding);
    }

    /** A repair that fails on a damaged order does not keep the others from being repaired. */
    @Override
    public void add(Finding finding, Runnable repair) {
        try {
            if (repairing) {
                repair.run();
            }
            withRemedy++;
            (repairing ? repairs : problems).add(finding);
        } catch (RedisException outage) {
            throw outage;
        } catch (RuntimeException damaged) {
            problems.add(finding.and(UNREPAIRABLE, Remedy.RESTORE_BACKUP));
        }
    }

    /** Counts problems that are too many to be read one by one. */
    void addUnlisted(long count) {
        problems.unlisted += count;
    }

    /** How many problems there are, listed or not. */
    public long count() {
        return problems.listed.size() + problems.unlisted;
    }

    List<FindingView> findings() {
        return problems.listed.stream().map(FindingView::of).toList();
    }

    public long withRemedy() {
        return withRemedy;
    }

    /** What is still wrong. */
    public List<String> problems() {
        return problems.toList();
    }

    /** What was wrong, and has been put right. */
    public List<String> repairs() {
        return repairs.toList();
    }

    private static final class FirstFew {
        private final List<Finding> listed = new ArrayList<>();
        private long unlisted;

        List<String> toList() {
            List<String> problems =
                    new ArrayList<>(listed.stream().map(Finding::problem).toList());
            if (unlisted > 0) {
                problems.add("There are " + unlisted + " more problems.");
            }
            return problems;
        }

        void add(Finding finding) {
            if (listed.size() == MAX_LISTED) {
                unlisted++;
            } else {
                listed.add(finding);
            }
        }
    }
}
