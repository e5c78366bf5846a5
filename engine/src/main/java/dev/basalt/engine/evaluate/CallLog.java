package dev.basalt.engine.evaluate;

import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the arguments and results of volatile and users' functions while an attempt runs. If the attempt runs out of memory and
 * is retried on fewer rows (see {@link Piecewise}), the retries take those results, and do not call the function again. A result
 * serves once, and only for equal arguments.
 */
public final class CallLog {
    private static final ThreadLocal<@Nullable CallLog> CURRENT = new ThreadLocal<>();

    /** The calls of attempts that overflowed. */
    private final List<Call> spare = new ArrayList<>();

    /** The rows that the attempt at hand has used, in order. */
    private final List<Use> uses = new ArrayList<>();

    private long spareBytes;

    private static final class Call {
        final BoundScalar function;
        final Batch arguments;
        final FlatVector results;
        final int size;
        int used;

        Call(BoundScalar function, Batch arguments, FlatVector results, int size) {
            this.function = function;
            this.arguments = arguments;
            this.results = results;
            this.size = size;
            this.used = size;
        }

        /** The first unused row with the same arguments, or -1. Rows are passed over where constants have spared calls. */
        int find(Vector[] inputs, int row) {
            for (int own = used; own < size; own++) {
                if (matches(own, inputs, row)) {
                    return own;
                }
            }
            return -1;
        }

        private boolean matches(int own, Vector[] inputs, int row) {
            for (int index = 0; index < inputs.length; index++) {
                Type type = function.signature().parameters().get(index);
                if (!inputs[index].get(type, row).equals(arguments.column(index).get(type, own))) {
                    return false;
                }
            }
            return true;
        }

        long bytes() {
            return arguments.retainedBytes() + results.retainedBytes();
        }
    }

    /** {@code isNew} tells that the function was called, and not replayed. */
    private record Use(Call call, int rows, boolean isNew) {}

    public static boolean concerns(BoundScalar function) {
        return function.has(Trait.VOLATILE) || function.has(Trait.USER_CODE);
    }

    public static @Nullable CallLog current() {
        return CURRENT.get();
    }

    /** Runs work with this as the current log, or with none. */
    static <T> T over(@Nullable CallLog log, Supplier<T> work) {
        CallLog before = CURRENT.get();
        CURRENT.set(log);
        try {
            return work.get();
        } finally {
            CURRENT.set(before);
        }
    }

    /** Gives a function's results, from the log for as many of the first rows as it has. */
    public Vector call(BoundScalar function, Invocation invocation, Vector[] inputs, int count) {
        int known = 0;
        FlatVector results = null;
        for (Call call = use(function, inputs, 0); call != null; ) {
            if (results == null) {
                results = FlatVector.create(call.results.layout(), count);
            }
            results.copy(call.results, call.used - 1, known++, 1);
            call = known < count ? use(function, inputs, known) : null;
        }
        if (results == null) {
            return callAnew(function, invocation, inputs, count);
        }
        int left = count - known;
        if (left > 0) {
            int[] rows = new int[left];
            Selections.ascending(rows, known, left);
            Vector[] rest = new Vector[inputs.length];
            for (int index = 0; index < rest.length; index++) {
                rest[index] = new Gatherer().gather(inputs[index], rows, left);
            }
            results.copy(callAnew(function, invocation, rest, left).flat(left), 0, known, left);
        }
        return results;
    }

    /** The position to roll back to if the attempt that begins now overflows. */
    int mark() {
        return uses.size();
    }

    /**
     * Makes the results used since the mark available for reuse. Their memory account has been cleared, so they are counted in
     * the current one.
     */
    void rollBack(int mark) {
        List<Use> undone = uses.subList(mark, uses.size());
        long bytes = 0;
        for (Use use : undone) {
            use.call.used -= use.rows;
            if (use.isNew) {
                spare.add(use.call);
                bytes += use.call.bytes();
            }
        }
        undone.clear();
        Scratch.count(bytes);
        spareBytes += bytes;
    }

    /** Forgets what an attempt that succeeded has used. The attempt's account must be current. */
    void commit() {
        for (Use use : uses) {
            Scratch.count(use.isNew ? -use.call.bytes() : 0);
        }
        uses.clear();
    }

    /** Forgets the spare results, at the end of a batch. */
    void clear() {
        spare.clear();
        uses.clear();
        Scratch.count(-spareBytes);
        spareBytes = 0;
    }

    /**
     * Takes a logged result for a row's arguments, and returns the call that holds it as its last used row. Null if there is
     * none.
     */
    private @Nullable Call use(BoundScalar function, Vector[] inputs, int row) {
        for (Call call : spare) {
            int found = call.function.equals(function) ? call.find(inputs, row) : -1;
            if (found >= 0) {
                uses.add(new Use(call, found + 1 - call.used, false));
                call.used = found + 1;
                return call;
            }
        }
        return null;
    }

    private Vector callAnew(BoundScalar function, Invocation invocation, Vector[] inputs, int count) {
        Scratch scratch = Objects.requireNonNull(Scratch.current());
        Batch arguments = new Batch(inputs.length).setSize(count);
        for (int index = 0; index < inputs.length; index++) {
            arguments.setColumn(index, copy(inputs[index], count));
        }
        return scratch.rowByRow(() -> {
            try {
                // The function may run a statement of its own, which has nothing to do with this log.
                Vector results = over(null, () -> invocation.apply(inputs, count));
                add(new Call(function, arguments, copy(results, count), count));
                return results;
            } catch (Scratch.Overflow overflow) {
                int done = overflow.rowsDone();
                add(new Call(function, arguments, copy(invocation.partial(done), done), done));
                throw overflow;
            }
        });
    }

    private void add(Call call) {
        uses.add(new Use(call, call.size, true));
    }

    /** A copy that is counted with exactly its retained bytes. */
    private static FlatVector copy(Vector source, int count) {
        FlatVector flat = source.flat(count);
        FlatVector copy = Scratch.briefly(() -> {
            FlatVector made = FlatVector.create(source.layout());
            made.copy(flat, 0, 0, count);
            return made;
        });
        Scratch.count(copy.retainedBytes());
        return copy;
    }
}
