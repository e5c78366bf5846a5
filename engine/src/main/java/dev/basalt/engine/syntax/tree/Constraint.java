package dev.basalt.engine.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule for a table's rows. One that is written on a column arrives as the table's. */
public sealed interface Constraint {
    /** Null if the constraint is no index. */
    default @Nullable String indexName() {
        return this instanceof Index index ? index.name() : this instanceof Key key ? key.index() : null;
    }
    /** PRIMARY KEY, UNIQUE, or a unique index, which alone has a name. */
    record Key(
            List<String> columns, boolean primary, @Nullable String index) implements Constraint {}

    /** An index that is not unique, and so forbids nothing. */
    record Index(String name, List<Expr> keys) implements Constraint {}

    record Check(Expr condition) implements Constraint {}

    /** Until it is bound, {@code referenced} is empty for the other table's primary key. */
    record ForeignKey(List<String> columns, Name table, List<String> referenced) implements Constraint {}
}
