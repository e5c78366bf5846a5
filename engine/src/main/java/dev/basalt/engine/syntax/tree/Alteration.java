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

    /** A change to the fields of a struct in a column. */
    sealed interface OfField extends Alteration {
        /** The column's name, and then the way to the struct: fields, and {@code element}, {@code key} or {@code value}. */
        List<String> struct();

        String field();
    }

    record AddField(List<String> struct, Statement.ColumnDefinition definition, boolean lenient) implements OfField {
        @Override
        public String field() {
            return definition.name();
        }
    }

    record DropField(List<String> struct, String field, boolean lenient) implements OfField {}

    record RenameField(List<String> struct, String field, String name) implements OfField {}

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
