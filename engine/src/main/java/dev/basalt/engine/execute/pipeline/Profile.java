package dev.basalt.engine.execute.pipeline;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** What one plan node did: its output rows, its time summed over threads, and the choices it made. */
public final class Profile {
    private final LongAdder rows;
    private final LongAdder nanos;
    private final List<Supplier<String>> notes;

    public Profile() {
        this(new LongAdder(), new LongAdder(), new CopyOnWriteArrayList<>());
    }

    private Profile(LongAdder rows, LongAdder nanos, List<Supplier<String>> notes) {
        this.notes = notes;
        this.rows = rows;
        this.nanos = nanos;
    }

    /** For work inside the node: its time and notes count here, but its rows are not the node's output. */
    public Profile timeOnly() {
        return new Profile(new LongAdder(), nanos, notes);
    }

    /** For an operator that is planned many times: its rows and time add up here, but its notes would only repeat. */
    Profile withoutNotes() {
        return new Profile(rows, nanos, new CopyOnWriteArrayList<>());
    }

    public long rows() {
        return rows.sum();
    }

    public long nanos() {
        return nanos.sum();
    }

    public List<String> notes() {
        return notes.stream().map(Supplier::get).filter(note -> !note.isEmpty()).toList();
    }

    /** Adds a line, unless it is empty, to EXPLAIN ANALYZE. It is worded after the query, and only if somebody asks. */
    public void note(Supplier<String> note) {
        notes.add(note);
    }

    public void add(long moreRows, long moreNanos) {
        rows.add(moreRows);
        nanos.add(moreNanos);
    }
}
