package dev.basalt.engine.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an ALTER does. A {@code lenient} one has IF EXISTS or IF NOT EXISTS. */
public sealed interface Alteration {
    record Rename(String name) implements Alteration {}

    record RenameColumn(String column, String name) implements Alteration {}

    record AddColumn(Statement.ColumnDefinition column, List<Constraint> constraints, boolean lenient)
            implements Alteration {}

    record DropColumn(String column, boolean lenient, boolean cascade) implements Alteration {}

    record SetType(
            String column,
            @Nullable TypeName type,
            @Nullable String collation,
            @Nullable Expr using) implements Alteration {}

    record SetDefault(String column, @Nullable Expr value) implements Alteration {}

    record SetNotNull(String column, boolean notNull) implements Alteration {}

    /** Also CREATE INDEX. */
    record AddConstraint(Constraint constraint, boolean lenient) implements Alteration {}

    record DropIndex(String name) implements Alteration {}
}
