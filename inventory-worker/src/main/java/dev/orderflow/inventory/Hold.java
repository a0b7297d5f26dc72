package dev.orderflow.inventory;

import java.util.Locale;

/**
 * What the stock remembers of one order, after a move.
 *
 * @param shortSku the first product that there was too little of, if the hold was refused
 * @param repeat whether the move changed nothing
 */
record Hold(State state, String shortSku, boolean repeat) {
    enum State {
        HELD,
        REFUSED,
        SOLD,
        RELEASED;

        private final String word = name().toLowerCase(Locale.ROOT);
    }

    /** Reads a reply of move-stock.lua. */
    static Hold parse(String reply) {
        boolean repeat = reply.startsWith("=");
        String record = repeat ? reply.substring(1) : reply;
        for (State state : State.values()) {
            if (record.startsWith(state.word)) {
                return new Hold(state, state == State.REFUSED ? record.substring(state.word.length() + 1) : "", repeat);
            }
        }
        throw new IllegalArgumentException("the hold's record is damaged");
    }
}
