package dev.basalt.engine.plan;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** A constraint, as it applies to the rows of one {@link Change}. {@code message} starts the error, which then shows the values. */
public sealed interface Rule extends Serializable {
    String message();

    /** All that it reads of the change's input. */
    List<Expression> expressions();

    /** NOT NULL or CHECK. No row may make {@code violated} true. */
    record Check(Expression violated, List<Column> shown, String message) implements Rule {
        @Override
        public List<Expression> expressions() {
            return List.of(violated);
        }
    }

    /** A rule about the keys of the rows in which {@code when} is true. A key with a NULL in it breaks none. */
    sealed interface OfKeys extends Rule {
        Expression when();

        List<Expression> values();

        List<String> names();

        @Override
        default List<Expression> expressions() {
            return Stream.concat(Stream.of(when()), values().stream()).toList();
        }
    }

    /** One key of one table. */
    record Side(QualifiedName table, TableKey key) implements Serializable {}

    /** At most one row of the table may have each of the keys. */
    record Unique(Expression when, List<Expression> values, List<String> names, String message, Side side)
            implements OfKeys {}

    /**
     * If the child has one of the keys, the parent must have it too.
     *
     * @param removed whether the change takes the keys from the parent; otherwise it gives them to the child
     */
    record Reference(
            Expression when,
            List<Expression> values,
            List<String> names,
            String message,
            Side child,
            Side parent,
            boolean removed)
            implements OfKeys {}
}
