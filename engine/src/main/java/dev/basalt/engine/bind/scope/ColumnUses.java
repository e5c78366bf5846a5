package dev.basalt.engine.bind.scope;

import dev.basalt.engine.bind.expression.FunctionRegistry;
import dev.basalt.engine.bind.macro.MacroExpander;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds the names in an unbound expression that refer to the columns of a scope, and writes them anew. Subqueries are left alone. */
public final class ColumnUses {
    private final Scope scope;
    private final UnaryOperator<String> columnName;
    private final UnaryOperator<String> tableName;
    private final Set<Scope.Entry> found = new LinkedHashSet<>();

    private ColumnUses(Scope scope, UnaryOperator<String> columnName, UnaryOperator<String> tableName) {
        this.scope = scope;
        this.columnName = columnName;
        this.tableName = tableName;
    }

    /** The columns that the expressions name, in order. Two names for one column are two entries. */
    public static Set<Scope.Entry> of(List<Expr> exprs, Scope scope) {
        ColumnUses uses = new ColumnUses(scope, UnaryOperator.identity(), UnaryOperator.identity());
        exprs.forEach(expr -> uses.rewrite(expr, Map.of()));
        return uses.found;
    }

    /**
     * An expression over one table that means the same once that table and its columns have new names. Each column goes by
     * its bare name, and is never read by its position.
     */
    public static Expr renamed(Expr expr, Scope row, UnaryOperator<String> columnName, String tableName) {
        return new ColumnUses(row, columnName, old -> tableName).rewrite(expr, Map.of());
    }

    /** {@code locals} has the new name of each parameter of the lambdas around the expression. */
    private Expr rewrite(Expr expr, Map<String, String> locals) {
        return Trees.rewrite(expr, node -> switch (node) {
            case QueryNode query -> query;
            case Expr.CallerRef reference -> reference;
            case Expr.Lambda lambda -> lambda(lambda, locals);
            case Expr.ColumnRef reference -> reference(reference, locals);
            case Expr.PositionalRef reference
            when reference.index() >= 1
                    && reference.index() <= scope.star(List.of()).size() ->
                use(scope.star(List.of()).get(reference.index() - 1), List.of(), reference.position());
            case Expr.FunctionCall call
            when hasReceiver(call, locals) -> rewrite(MacroExpander.withReceiver(call), locals);
            case Expr.FunctionCall call
            when FunctionRegistry.plays(call.name(), Role.NAMES_FIELDS)
                    && !call.arguments().isEmpty()
                    && call.arguments().stream().allMatch(Expr.ColumnRef.class::isInstance) ->
                rewrite(withFieldNames(call), locals);
            default -> null;
        });
    }

    /** A parameter gives way to a column or table that is about to take its name. */
    private Expr lambda(Expr.Lambda lambda, Map<String, String> around) {
        Set<String> taken = new HashSet<>();
        for (Scope.Entry entry : scope.entries()) {
            taken.add(Names.key(columnName.apply(entry.name())));
        }
        scope.tables().forEach(table -> taken.add(Names.key(tableName.apply(table))));
        around.values().forEach(name -> taken.add(Names.key(name)));
        Map<String, String> locals = new HashMap<>(around);
        List<String> parameters = new ArrayList<>();
        for (String written : lambda.parameters()) {
            String name = written;
            while (!taken.add(Names.key(name))) {
                name += "_";
            }
            locals.put(Names.key(written), name);
            parameters.add(name);
        }
        return new Expr.Lambda(List.copyOf(parameters), rewrite(lambda.body(), locals), lambda.position());
    }

    private Expr reference(Expr.ColumnRef reference, Map<String, String> locals) {
        List<String> parts = reference.parts();
        int position = reference.position();
        String local = locals.get(Names.key(parts.getFirst()));
        if (local != null) {
            return path(local, parts.subList(1, parts.size()), position);
        }
        Scope.Match match = scope.match(parts);
        if (match != null) {
            return use(match.entry(), match.fields(), position);
        }
        List<Scope.Entry> row = scope.star(parts);
        found.addAll(row);
        return row.isEmpty() ? reference : path(tableName.apply(parts.getLast()), List.of(), position);
    }

    private Expr use(Scope.Entry entry, List<String> fields, int position) {
        found.add(entry);
        return path(columnName.apply(entry.name()), fields, position);
    }

    /** Whether the names before the function's are its first argument, as in {@code name.upper()}. */
    private boolean hasReceiver(Expr.FunctionCall call, Map<String, String> locals) {
        List<String> qualifier = call.qualifier();
        return !qualifier.isEmpty()
                && (scope.match(qualifier) != null || locals.containsKey(Names.key(qualifier.getFirst())));
    }

    /** {@code struct_pack(a := a)} for {@code struct_pack(a)}, so that the field keeps its name. */
    private static Expr withFieldNames(Expr.FunctionCall call) {
        List<Expr.NamedArgument> fields = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            fields.add(new Expr.NamedArgument(
                    ((Expr.ColumnRef) argument).parts().getLast(), argument, argument.position()));
        }
        fields.addAll(call.namedArguments());
        return new Expr.FunctionCall(
                List.of(),
                call.name(),
                List.of(),
                List.copyOf(fields),
                false,
                List.of(),
                null,
                false,
                null,
                call.position());
    }

    private static Expr path(String name, List<String> fields, int position) {
        Expr value = new Expr.ColumnRef(List.of(name), position);
        for (String field : fields) {
            value = new Expr.FieldAccess(value, field, position);
        }
        return value;
    }
}
