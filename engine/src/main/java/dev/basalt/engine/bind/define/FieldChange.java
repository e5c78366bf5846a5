package dev.basalt.engine.bind.define;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.change.InsertBinder;
import dev.basalt.engine.bind.expression.CallBinder;
import dev.basalt.engine.bind.expression.LambdaBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.StructBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.tree.Alteration;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Computes a column's values once a struct in it has gained, lost or renamed a field. Whatever was NULL on the way stays NULL. */
final class FieldChange {
    static final String ELEMENT = "element";
    static final String KEY = "key";
    static final String VALUE = "value";

    private final Alteration.OfField alteration;

    /** The new field, if one is added. */
    private final StructBinder.@Nullable Field added;

    private FieldChange(Alteration.OfField alteration, StructBinder.@Nullable Field added) {
        this.alteration = alteration;
        this.added = added;
    }

    /** Empty if IF EXISTS or IF NOT EXISTS leaves nothing to do. Fails if the column's type does not allow the change. */
    static Optional<FieldChange> of(
            Alteration.OfField alteration, Type column, SchemaName schema, BindContext context) {
        boolean mayLack = alteration instanceof Alteration.DropField drop && drop.lenient();
        List<String> path = alteration.struct();
        Type struct = column;
        for (int depth = 1; depth < path.size(); depth++) {
            struct = partOf(struct, path.get(depth));
            if (struct == null) {
                if (mayLack) {
                    return Optional.empty();
                }
                throw missing(path.subList(0, depth), path.get(depth));
            }
        }
        String name = String.join(".", path);
        if (struct.kind() != Type.Kind.STRUCT || struct.isTuple()) {
            throw ErrorCode.BINDING.error("\"%s\" is no struct with named fields, but %s".formatted(name, struct));
        }
        int index = struct.indexOf(alteration.field());
        if (alteration instanceof Alteration.AddField add) {
            if (index >= 0 && !add.lenient()) {
                throw taken(name, add.field());
            }
            return index >= 0 ? Optional.empty() : Optional.of(new FieldChange(add, newField(add, schema, context)));
        }
        if (index < 0) {
            if (mayLack) {
                return Optional.empty();
            }
            throw missing(path, alteration.field());
        }
        if (alteration instanceof Alteration.RenameField rename
                && !Names.same(rename.field(), rename.name())
                && struct.indexOf(rename.name()) >= 0) {
            throw taken(name, rename.name());
        }
        if (alteration instanceof Alteration.DropField && struct.members().size() == 1) {
            throw ErrorCode.BINDING.error("a struct needs at least one field");
        }
        return Optional.of(new FieldChange(alteration, null));
    }

    /** The type that one step of a path leads to, if there is such a part. */
    static @Nullable Type partOf(Type type, String step) {
        return switch (type.kind()) {
            case STRUCT -> type.indexOf(step) < 0 ? null : type.member(type.indexOf(step));
            case LIST -> Names.same(step, ELEMENT) ? type.element() : null;
            case MAP -> partOf(type.element(), step);
            default -> null;
        };
    }

    Expression apply(Expression column) {
        return changed(column, 1);
    }

    /** {@code depth} counts the names of the path that have led to the value. */
    private Expression changed(Expression value, int depth) {
        Type type = value.type();
        if (type.kind() == Type.Kind.LIST) {
            Expression list = LambdaBinder.ofEach(value, element -> changed(element, depth + 1));
            return Operand.convert(list, list.type().refined(type.refinement()));
        }
        if (type.kind() == Type.Kind.MAP) {
            // An entry is a struct, whose fields the path's next name chooses from.
            Expression entries =
                    LambdaBinder.ofEach(Expressions.call("map_entries", value), entry -> changed(entry, depth));
            Type entry = entries.type().element();
            return Operand.convert(
                    Expressions.call("map_from_entries", entries), Type.map(entry.member(0), entry.member(1)));
        }
        List<StructBinder.Field> fields = new ArrayList<>(StructBinder.fieldsOf(value));
        if (depth < alteration.struct().size()) {
            int index = type.indexOf(alteration.struct().get(depth));
            fields.set(
                    index,
                    new StructBinder.Field(
                            fields.get(index).name(), changed(fields.get(index).value(), depth + 1)));
        } else {
            int index = type.indexOf(alteration.field());
            switch (alteration) {
                case Alteration.AddField add -> fields.add(Objects.requireNonNull(added));
                case Alteration.DropField drop -> fields.remove(index);
                case Alteration.RenameField rename ->
                    fields.set(
                            index,
                            new StructBinder.Field(
                                    rename.name(), fields.get(index).value()));
            }
        }
        Expression struct = StructBinder.of(fields);
        return CallBinder.choose(new Expression.IsNull(value), Expressions.nullOf(struct.type()), struct);
    }

    private static StructBinder.Field newField(Alteration.AddField add, SchemaName schema, BindContext context) {
        SelectContext block = new SelectContext(Environment.of(context), Scope.EMPTY);
        Expression value = InsertBinder.defaultOf(DefinitionBinder.column(add.definition(), context), schema, block);
        if (block.deferred().isNeededBy(value)) {
            throw ErrorCode.BINDING.error("the DEFAULT of a field cannot hold a subquery, or repeat a volatile value");
        }
        return new StructBinder.Field(add.field(), value);
    }

    private static BasaltException missing(List<String> path, String field) {
        return ErrorCode.NAME.error("\"%s\" has no field \"%s\"".formatted(String.join(".", path), field));
    }

    private static BasaltException taken(String struct, String field) {
        return ErrorCode.NAME.error("\"%s\" already has a field \"%s\"".formatted(struct, field));
    }
}
