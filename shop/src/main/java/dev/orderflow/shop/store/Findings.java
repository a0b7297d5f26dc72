package dev.orderflow.shop.store;

/** Where a check reports what it finds. */
public interface Findings {
    /** It needs a person. */
    void add(Finding finding);

    /** The repair can put it right, by this step, which blocks. */
    void add(Finding finding, Runnable repair);
}
