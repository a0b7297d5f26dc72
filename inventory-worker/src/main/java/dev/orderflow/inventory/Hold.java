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
        RELEASED
    }

    /** Reads a reply of move-stock.lua. */
    static Hold parse(String reply) {
        boolean repeat = reply.startsWith("=");
        String[] words = reply.substring(repeat ? 1 : 0).split(" ", 2);
        State state = State.valueOf(words[0].toUpperCase(Locale.ROOT));
        return new Hold(state, state == State.REFUSED && words.length > 1 ? words[1] : "", repeat);
    }
}
