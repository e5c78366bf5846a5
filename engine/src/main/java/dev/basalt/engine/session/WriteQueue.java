package dev.basalt.engine.session;

import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.pipeline.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Orders the statements that would only get in each other's way. A statement names what it changes, mostly tables. Those that change
 * rows share a name, and run together. One that changes a definition, or has met another and runs again, has its names to itself.
 * First come, first served, so none starves. Queries never come here.
 */
final class WriteQueue {
    private static final long POLL_MILLIS = 20;

    /** A function may have handed its statement to another thread, which only shows in that the function does not return. */
    private static final long LONGEST_CALL_SECONDS = 5;

    private final List<Ticket> tickets = new ArrayList<>();

    /** One statement's place in the queue. It asks for all its names at once, so no two statements wait for each other. */
    final class Ticket implements AutoCloseable {
        /** For each name, whether the statement wants it to itself. */
        private final Map<Object, Boolean> wants;

        private final Lane lane;
        private boolean admitted;
        private boolean waited;

        private Ticket(Map<Object, Boolean> wants, Lane lane) {
            this.wants = wants;
            this.lane = lane;
        }

        Map<Object, Boolean> wants() {
            return wants;
        }

        /** Whether statements that it must not overlook may have ended just before it was admitted. */
        boolean followsOthers() {
            return waited || wants.containsValue(true);
        }

        private boolean excludes(Ticket other) {
            for (Map.Entry<Object, Boolean> want : wants.entrySet()) {
                Boolean alone = other.wants.get(want.getKey());
                if (alone != null && (alone || want.getValue())) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public void close() {
            synchronized (WriteQueue.this) {
                tickets.remove(this);
                WriteQueue.this.notifyAll();
            }
        }
    }

    /** Waits for the statement's turn. {@code whileWaiting} runs now and then, outside the queue's lock, and may throw. */
    Ticket enter(Map<Object, Boolean> wants, Lane lane, Runnable whileWaiting) {
        Ticket ticket = new Ticket(wants, lane);
        long start = System.nanoTime();
        try {
            synchronized (this) {
                tickets.add(ticket);
            }
            while (!admitOrWait(ticket, start)) {
                TaskContext.checkpoint();
                whileWaiting.run();
            }
            return ticket;
        } catch (RuntimeException | Error e) {
            ticket.close();
            throw e;
        }
    }

    /** A statement that a function has started passes those that only wait, since they may be waiting for its caller. */
    private synchronized boolean admitOrWait(Ticket ticket, long start) {
        ticket.admitted = true;
        boolean passes = ticket.lane.depth() > 0;
        boolean isEarlier = true;
        for (Ticket other : tickets) {
            isEarlier &= other != ticket;
            if (other != ticket && (other.admitted || (isEarlier && !passes)) && other.excludes(ticket)) {
                ticket.admitted = false;
                refuseIfWaitedFor(ticket, other, start);
            }
        }
        if (!ticket.admitted) {
            ticket.waited = true;
            Blocking.await(this, POLL_MILLIS);
        }
        return ticket.admitted;
    }

    private static void refuseIfWaitedFor(Ticket ticket, Ticket holder, long start) {
        if (ticket.lane.isCalledBy(holder.lane)) {
            throw ErrorCode.INVALID_INPUT.error(
                    "a function cannot make this change, which would have to wait for the statement that has called"
                            + " it");
        }
        if (holder.admitted && isStuck(holder, start)) {
            throw ErrorCode.INVALID_INPUT.error(
                    "cannot make this change: another that it must wait for has been inside a Java function for "
                            + LONGEST_CALL_SECONDS + " seconds, and may be waiting for this one");
        }
    }

    private static boolean isStuck(Ticket holder, long start) {
        return Math.min(holder.lane.nanosInUserCode(), System.nanoTime() - start)
                > TimeUnit.SECONDS.toNanos(LONGEST_CALL_SECONDS);
    }
}
