package dev.basalt.hibernate;

import org.hibernate.dialect.sequence.SequenceSupport;

/** Sequences, which {@code nextval} finds by a name in a string. */
final class BasaltSequences implements SequenceSupport {
    static final BasaltSequences INSTANCE = new BasaltSequences();

    private BasaltSequences() {}

    @Override
    public String getSelectSequenceNextValString(String sequence) {
        return "nextval(" + literal(sequence) + ")";
    }

    @Override
    public String getSelectSequencePreviousValString(String sequence) {
        return "currval(" + literal(sequence) + ")";
    }

    @Override
    public String getDropSequenceString(String sequence) {
        return "drop sequence if exists " + sequence;
    }

    /** Basalt cannot restart a sequence. One that goes on in place of starting over still gives unused values, and any other restart is refused. */
    @Override
    public String getRestartSequenceString(String sequence, long start) {
        return start == 1
                ? "-- " + sequence + " goes on"
                : SequenceSupport.super.getRestartSequenceString(sequence, start);
    }

    @Override
    public boolean sometimesNeedsStartingValue() {
        return true;
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
