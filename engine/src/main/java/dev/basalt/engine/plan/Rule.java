package dev.basalt.engine.plan;

import dev.basalt.engine.function.Casts;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A constraint, as it applies to the rows of one {@link Change}. {@code message} starts the error, which then shows the values. Unique keys are left to the table. */
public sealed interface Rule extends Serializable {
    String message();

    /** All that it reads of the change's input. */
    List<Expression> expressions();

    /** A message, with the values that break the rule. */
    static String describe(String message, List<String> names, List<Value> values, Zone zone) {
        return names.isEmpty()
                ? message
                : "%s (%s) = (%s)"
                        .formatted(
                                message,
                                String.join(", ", names),
                                values.stream()
                                        .map(value -> value.isNull() ? "NULL" : Casts.toText(value, zone))
                                        .collect(Collectors.joining(", ")));
    }

    /** NOT NULL or CHECK. No row may make {@code violated} true. */
    record Check(Expression violated, List<Column> shown, String message) implements Rule {
        @Override
        public List<Expression> expressions() {
            return List.of(violated);
        }
    }

    /** PRIMARY KEY or UNIQUE. The table's catalog checks it in its index, so it reads nothing of the input. */
    record Unique(String message) implements Rule {
        @Override
        public List<Expression> expressions() {
            return List.of();
        }
    }

    /** One key of one table. */
    record Side(QualifiedName table, TableKey key) implements Serializable {}

    /**
     * If the child has the key of a row in which {@code when} is true, the parent must have it too. A key with a NULL in it breaks no rule.
     *
     * @param removed whether the change takes the keys from the parent; otherwise it gives them to the child
     */
    record Reference(Expression when, List<Expression> values, String message, Side child, Side parent, boolean removed)
            implements Rule {
        @Override
        public List<Expression> expressions() {
            return Stream.concat(Stream.of(when), values.stream()).toList();
        }
    }
}
