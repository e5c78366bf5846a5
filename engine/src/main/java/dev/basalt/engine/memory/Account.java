package dev.basalt.engine.memory;

import java.util.concurrent.atomic.AtomicLong;

/**
 * A count, mostly of bytes, that may be part of a total for the whole JVM. The lowest bit of the state says whether it is, so that
 * each change goes to the total exactly if it was made while the account was shared.
 */
final class Account {
    private final AtomicLong total;
    private final AtomicLong state = new AtomicLong();

    Account(AtomicLong total) {
        this.total = total;
    }

    /** Returns the total if the account is shared, and otherwise its own bytes. */
    long add(long bytes) {
        long now = state.addAndGet(2 * bytes);
        return (now & 1) == 1 ? total.addAndGet(bytes) : now >> 1;
    }

    long own() {
        return state.get() >> 1;
    }

    /** The total if the account is shared, and otherwise its own bytes. */
    long withOthers() {
        long now = state.get();
        return (now & 1) == 1 ? total.get() : now >> 1;
    }

    void setShared(boolean shared) {
        long before = state.getAndUpdate(now -> shared ? now | 1 : now & ~1L);
        total.addAndGet(((shared ? 1 : 0) - (before & 1)) * (before >> 1));
    }
}
