package dev.basalt.engine.connector;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import java.math.BigInteger;
import java.util.function.LongUnaryOperator;

/** A counter that hands out each of its numbers once. Safe for any thread. A rollback gives none back. */
public record Sequence(
        String name,
        long start,
        long step,
        long least,
        long greatest,
        boolean cycles,
        Counter counter,
        Comments comments)
        implements CatalogEntry {

    /** How far a sequence has come. Its versions with other comments share it. */
    public static final class Counter {
        private long drawn;
        private long last;
        private long allowed;
        private LongUnaryOperator permit = unused -> Long.MAX_VALUE;

        /** Whether {@link #last} is the number that was drawn last. */
        private boolean knowsLast;

        /** How many numbers were gone before {@code setval} passed over some without giving one, or -1 if one was given since. */
        private long beforePassing = -1;

        /** Passes over numbers, until at least so many are gone. */
        public synchronized void skipTo(long count) {
            if (count > drawn) {
                drawn = count;
                knowsLast = false;
            }
        }

        /**
         * From now on, no number is drawn without a permit. A catalog that outlasts the process notes the permits, so that it gives no number
         * twice after a crash. The function is told how many numbers are gone, and gives the greater count up to which they may be drawn.
         *
         * @return how many numbers are gone
         */
        public synchronized long requirePermits(LongUnaryOperator permits) {
            permit = permits;
            allowed = drawn;
            return drawn;
        }
    }

    public Sequence {
        if (step == 0 || least >= greatest || start < least || start > greatest) {
            throw ErrorCode.BINDING.error(
                    "a sequence needs an INCREMENT other than 0, and a START from its MINVALUE to its greater MAXVALUE");
        }
    }

    public Sequence(String name, long start, long step, long least, long greatest, boolean cycles) {
        this(name, start, step, least, greatest, cycles, new Counter(), Comments.NONE);
    }

    public Sequence withComments(Comments others) {
        return new Sequence(name, start, step, least, greatest, cycles, counter, others);
    }

    /** A sequence that has come as far as this one, and goes on by itself. */
    public Sequence copy() {
        Counter own = new Counter();
        own.skipTo(drawn());
        return new Sequence(name, start, step, least, greatest, cycles, own, comments);
    }

    /** How many numbers it has given or passed over. */
    public long drawn() {
        synchronized (counter) {
            return counter.drawn;
        }
    }

    public long next() {
        synchronized (counter) {
            long number = counter.drawn == 0 ? start : after(current());
            if (counter.drawn >= counter.allowed) {
                counter.allowed = counter.permit.applyAsLong(counter.drawn);
            }
            counter.drawn++;
            counter.beforePassing = -1;
            counter.last = number;
            counter.knowsLast = true;
            return number;
        }
    }

    /**
     * Passes over the numbers before one, and over that one too if it counts as given. Only the count of numbers that are gone is
     * kept, and it never falls, so the number must be one that is still to come in the first cycle.
     *
     * @return the number
     */
    public long advanceTo(long number, boolean given) {
        BigInteger[] steps = BigInteger.valueOf(number)
                .subtract(BigInteger.valueOf(start))
                .divideAndRemainder(BigInteger.valueOf(step));
        if (number < least || number > greatest) {
            throw ErrorCode.OUT_OF_RANGE.error("sequence \"%s\" has only numbers from %d to %d, and not %d"
                    .formatted(name, least, greatest, number));
        }
        synchronized (counter) {
            long count = steps[0].longValue() + (given ? 1 : 0);
            if (steps[1].signum() != 0
                    || steps[0].signum() < 0
                    || steps[0].bitLength() > Long.SIZE - 2
                    || count < counter.drawn) {
                throw ErrorCode.UNSUPPORTED.error(
                        "setval only moves ahead, and %d is not among the next numbers of sequence \"%s\"; create it anew with another START"
                                .formatted(number, name));
            }
            if (count > counter.allowed) {
                counter.allowed = counter.permit.applyAsLong(count);
            }
            if (given) {
                counter.beforePassing = -1;
            } else if (counter.beforePassing < 0) {
                counter.beforePassing = counter.drawn;
            }
            counter.skipTo(count);
            return number;
        }
    }

    /** As {@link #current}, but not a number that {@link #advanceTo} only passed over. */
    public long lastGiven() {
        synchronized (counter) {
            if (counter.beforePassing == 0) {
                throw unused();
            }
            return counter.beforePassing < 0 ? current() : numberAt(counter.beforePassing - 1);
        }
    }

    private BasaltException unused() {
        return ErrorCode.INVALID_INPUT.error("sequence \"" + name + "\" has not given a number yet");
    }

    public long current() {
        synchronized (counter) {
            if (counter.drawn == 0) {
                throw unused();
            }
            if (!counter.knowsLast) {
                counter.last = numberAt(counter.drawn - 1);
                counter.knowsLast = true;
            }
            return counter.last;
        }
    }

    private long after(long last) {
        boolean fits = Long.compareUnsigned(step > 0 ? greatest - last : last - least, Math.abs(step)) >= 0;
        if (!fits && !cycles) {
            throw ErrorCode.OUT_OF_RANGE.error("sequence \"" + name + "\" has no more numbers");
        }
        return fits ? last + step : step > 0 ? least : greatest;
    }

    /** The number that comes after so many others. Past its end, a sequence without cycles stays at its last number. */
    private long numberAt(long index) {
        long restart = step > 0 ? least : greatest;
        BigInteger inFirstCycle = numbersFrom(start);
        BigInteger beyond = BigInteger.valueOf(index).subtract(inFirstCycle);
        if (beyond.signum() < 0) {
            return start + index * step;
        }
        return cycles
                ? restart + beyond.mod(numbersFrom(restart)).longValue() * step
                : start + (inFirstCycle.longValue() - 1) * step;
    }

    private BigInteger numbersFrom(long first) {
        return BigInteger.valueOf(step > 0 ? greatest : least)
                .subtract(BigInteger.valueOf(first))
                .divide(BigInteger.valueOf(step))
                .add(BigInteger.ONE);
    }
}
