package dev.basalt.engine.bind.define;

import dev.basalt.engine.bind.change.ConstraintBinder;
import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.ComparisonBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Works out how a table's keys are computed from its rows. A database file holds indexes of these values, so what they are for a given
 * definition is part of its format.
 */
public final class TableKeys {
    private TableKeys() {}

    /** As {@link KeyBinder#withKeys}. An index of expressions has no key, and so no look-up uses it. */
    public static TableDefinition bind(TableDefinition table, Function<String, TableDefinition> parents) {
        Map<Constraint, TableKey> keys = new HashMap<>();
        for (Constraint constraint : table.constraints()) {
            switch (constraint) {
                case Constraint.Key key -> keys.put(key, keyOf(key.columns(), table));
                case Constraint.ForeignKey key ->
                    keys.put(key, keyOf(key, table, parents.apply(key.table().last())));
                case Constraint.Index index ->
                    columnsOf(index, table).ifPresent(names -> keys.put(index, keyOf(names, table)));
                case Constraint.Check check -> {}
            }
        }
        return new TableDefinition(
                table.name(), table.columns(), table.constraints(), Map.copyOf(keys), table.comments());
    }

    /** The definition with keys that convert times in a given zone, whatever that of the statement is. */
    static TableDefinition inZone(TableDefinition table, Zone zone) {
        UnaryOperator<Expression> rezone = Expressions.rewriter((part, whole) -> part instanceof Expression.Cast cast
                ? new Expression.Cast(whole.apply(cast.input()), cast.type(), cast.lenient(), zone)
                : Expressions.mapChildren(part, whole));
        Map<Constraint, TableKey> keys = new HashMap<>();
        table.keys()
                .forEach((constraint, key) ->
                        keys.put(constraint, new TableKey(Expressions.mapAll(key.values(), rezone))));
        return new TableDefinition(
                table.name(), table.columns(), table.constraints(), Map.copyOf(keys), table.comments());
    }

    private static Optional<List<String>> columnsOf(Constraint.Index index, TableDefinition table) {
        List<String> names = new ArrayList<>();
        for (Expr key : index.keys()) {
            if (!(key instanceof Expr.ColumnRef column
                    && column.parts().size() == 1
                    && Names.indexOf(table.names(), column.parts().getFirst()) >= 0)) {
                return Optional.empty();
            }
            names.add(column.parts().getFirst());
        }
        return Optional.of(names);
    }

    private static TableKey keyOf(List<String> columns, TableDefinition table) {
        return new TableKey(columns.stream()
                .map(name -> Collations.equalityKey(columnOf(table, name)))
                .toList());
    }

    /** A foreign key in the order and types of its parent's key. A value that the parent's type cannot hold exactly becomes NULL. */
    private static TableKey keyOf(Constraint.ForeignKey key, TableDefinition child, TableDefinition parent) {
        List<Expression> values = new ArrayList<>();
        for (String referenced : ConstraintBinder.referencedKey(parent, key.referenced())
                .orElseThrow()
                .columns()) {
            Column own = columnOf(child, key.columns().get(Names.indexOf(key.referenced(), referenced)));
            Type type = columnOf(parent, referenced).type();
            Expression value = own;
            if (!own.type().equals(type)) {
                Expression converted = new Expression.Cast(own, type, true);
                Expression none = Expressions.nullOf(type);
                // The comparison converts text too, and would fail where the cast gives NULL.
                value = new Expression.Case(
                        List.of(
                                new Expression.When(new Expression.IsNull(converted), none),
                                new Expression.When(
                                        ComparisonBinder.compare(
                                                Relation.EQUAL, Operand.of(converted), Operand.of(own)),
                                        converted)),
                        none);
            }
            values.add(Collations.equalityKey(value));
        }
        return new TableKey(List.copyOf(values));
    }

    private static Column columnOf(TableDefinition table, String name) {
        int position = table.positionOf(name);
        return TableKey.column(
                position,
                table.columns().get(position).name(),
                table.columns().get(position).type());
    }
}
