package dev.basalt.engine.bind.define;

import dev.basalt.engine.bind.expression.FunctionRegistry;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.syntax.tree.Alteration;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rewrites a table's stored expressions for a change to a struct's fields, and refuses the change if one would mean something else. */
final class FieldUses {
    private final Alteration.OfField alteration;
    private final TableColumn column;
    private final TableDefinition table;

    /** The way from the column to the struct. */
    private final List<String> path;

    FieldUses(Alteration.OfField alteration, TableColumn column, TableDefinition table) {
        this.alteration = alteration;
        this.column = column;
        this.table = table;
        this.path = alteration.struct().subList(1, alteration.struct().size());
    }

    /** A CHECK, a generated column or an index's key, in the form that {@link ColumnUses#renamed} gives. */
    Expr inRowExpression(Expr expr) {
        return Trees.rewrite(expr, node -> switch (node) {
            case Expr.IsNull test
            when isColumn(rootOf(test.operand())) ->
                new Expr.IsNull(use(test.operand(), true), test.negated(), test.position());
            case Expr access when isColumn(rootOf(access)) -> use(access, false);
            case Expr.ColumnRef row
            when Names.same(row.parts().getFirst(), table.name()) && Names.indexOf(table.names(), table.name()) < 0 ->
                throw refusal("the whole row");
            default -> null;
        });
    }

    /** The column's default. Structs are cast by the names of their fields, so an added field is NULL in it. */
    Expr inDefault(Expr value) {
        return literal(value, column.type(), 0);
    }

    /** Follows a chain of fields and subscripts from the column outwards, for as long as it keeps to the path. */
    private Expr use(Expr access, boolean onlyTestsNull) {
        Deque<Expr> links = new ArrayDeque<>();
        Expr result = access;
        for (Expr inner = operandOf(result); inner != null; inner = operandOf(result)) {
            links.push(result);
            result = inner;
        }
        Type type = column.type();
        int depth = 0;
        boolean holdsStruct = true;
        for (Expr link : links) {
            String renamed = null;
            if (holdsStruct) {
                String step = stepOf(link, type);
                if (step == null || (type.kind() == Type.Kind.MAP && Names.same(path.get(depth), FieldChange.KEY))) {
                    throw wholeStruct();
                }
                if (depth == path.size() && Names.same(step, alteration.field())) {
                    if (!(alteration instanceof Alteration.RenameField rename)) {
                        throw refusal("the field \"" + step + "\"");
                    }
                    renamed = rename.name();
                }
                holdsStruct = depth < path.size() && Names.same(step, path.get(depth++));
                type = holdsStruct ? Objects.requireNonNull(FieldChange.partOf(type, step)) : type;
            }
            result = renamed == null && link instanceof Expr.Subscript subscript
                    ? new Expr.Subscript(result, inRowExpression(subscript.index()), link.position())
                    : new Expr.FieldAccess(
                            result, renamed != null ? renamed : ((Expr.FieldAccess) link).field(), link.position());
        }
        if (holdsStruct && !onlyTestsNull) {
            throw wholeStruct();
        }
        return result;
    }

    /** The name in a path for what a link takes of a value, if that is known. */
    private static @Nullable String stepOf(Expr link, Type type) {
        return switch (type.kind()) {
            case LIST -> FieldChange.ELEMENT;
            case MAP -> FieldChange.VALUE;
            default ->
                link instanceof Expr.FieldAccess access
                        ? access.field()
                        : ((Expr.Subscript) link).index() instanceof Expr.StringLiteral name ? name.value() : null;
        };
    }

    private Expr literal(Expr value, Type type, int depth) {
        List<Expr.NamedArgument> fields = type.kind() == Type.Kind.STRUCT ? fieldsOf(value, type) : List.of();
        if (!fields.isEmpty()) {
            return new Expr.FunctionCall(
                    List.of(),
                    "struct_pack",
                    List.of(),
                    changed(fields, type, depth),
                    false,
                    List.of(),
                    null,
                    false,
                    null,
                    value.position());
        }
        if (value instanceof Expr.FunctionCall call && call.qualifier().isEmpty()) {
            if (type.kind() == Type.Kind.LIST && FunctionRegistry.plays(call.name(), Role.LISTS_ARGUMENTS)) {
                return call.with(
                        call.arguments().stream()
                                .map(element -> literal(element, type.element(), depth + 1))
                                .toList(),
                        List.of());
            }
            if (type.kind() == Type.Kind.MAP
                    && FunctionRegistry.plays(call.name(), Role.PAIRS_LISTS)
                    && call.arguments().size() == 2) {
                List<Expr> lists = new ArrayList<>(call.arguments());
                int side = type.element().indexOf(path.get(depth));
                lists.set(
                        side, literal(lists.get(side), Type.list(type.element().member(side)), depth));
                return call.with(lists, List.of());
            }
        }
        if (value instanceof Expr.NullLiteral || alteration instanceof Alteration.AddField) {
            return value;
        }
        throw ErrorCode.CONSTRAINT.error(
                "the default of column \"%s\" is no literal, and cannot follow a change of its fields; drop the default first"
                        .formatted(column.name()));
    }

    /** The fields of a struct or a tuple that is written out, as far as the type has them; none for any other expression. */
    private static List<Expr.NamedArgument> fieldsOf(Expr value, Type type) {
        if (value instanceof Expr.Row row
                && row.fields().size() == type.members().size()) {
            return IntStream.range(0, row.fields().size())
                    .mapToObj(index -> new Expr.NamedArgument(
                            type.members().get(index).name(), row.fields().get(index), row.position()))
                    .toList();
        }
        return value instanceof Expr.FunctionCall call && FunctionRegistry.plays(call.name(), Role.NAMES_FIELDS)
                ? call.namedArguments().stream()
                        .filter(field -> type.indexOf(field.name()) >= 0)
                        .toList()
                : List.of();
    }

    private List<Expr.NamedArgument> changed(List<Expr.NamedArgument> fields, Type type, int depth) {
        List<Expr.NamedArgument> changed = new ArrayList<>();
        for (Expr.NamedArgument field : fields) {
            if (!Names.same(field.name(), depth < path.size() ? path.get(depth) : alteration.field())) {
                changed.add(field);
            } else if (depth < path.size()) {
                changed.add(new Expr.NamedArgument(
                        field.name(),
                        literal(field.value(), type.member(type.indexOf(field.name())), depth + 1),
                        field.position()));
            } else if (alteration instanceof Alteration.RenameField rename) {
                changed.add(new Expr.NamedArgument(rename.name(), field.value(), field.position()));
            }
        }
        if (changed.isEmpty()) {
            // The one field that was written is dropped, and a struct needs one.
            int position = fields.getFirst().position();
            String other = type.members()
                    .get(type.indexOf(alteration.field()) == 0 ? 1 : 0)
                    .name();
            changed.add(new Expr.NamedArgument(other, new Expr.NullLiteral(position), position));
        }
        return List.copyOf(changed);
    }

    private boolean isColumn(Expr expr) {
        return expr instanceof Expr.ColumnRef name && Names.same(name.parts().getFirst(), column.name());
    }

    private static Expr rootOf(Expr expr) {
        Expr operand = operandOf(expr);
        return operand == null ? expr : rootOf(operand);
    }

    private static @Nullable Expr operandOf(Expr expr) {
        return expr instanceof Expr.FieldAccess access
                ? access.operand()
                : expr instanceof Expr.Subscript subscript ? subscript.operand() : null;
    }

    private BasaltException wholeStruct() {
        return refusal("all of \"" + String.join(".", alteration.struct()) + "\"");
    }

    private BasaltException refusal(String what) {
        return ErrorCode.CONSTRAINT.error(
                "a CHECK, a generated column or an index of table \"%s\" reads %s, so the field cannot be altered"
                        .formatted(table.name(), what));
    }
}
