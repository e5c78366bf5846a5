package dev.basalt.engine.plan;

import dev.basalt.engine.type.Type;

/** Hands out one statement's ids, for columns, shared results and dynamic filters. */
public final class Ids {
    private int last;

    public Ids() {}

    /** Goes on after an id that has been handed out. */
    public Ids(int last) {
        this.last = last;
    }

    public int next() {
        return ++last;
    }

    public Column column(String name, Type type) {
        return new Column(next(), name, type);
    }

    /** A new column with the name and type of another. */
    public Column copy(Column column) {
        return column(column.name(), column.type());
    }
}
