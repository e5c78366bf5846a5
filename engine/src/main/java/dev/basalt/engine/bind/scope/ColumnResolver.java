package dev.basalt.engine.bind.scope;

import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.StructBinder;
import dev.basalt.engine.bind.query.SelectItem;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.syntax.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a name in an expression stands for. Each block, from the innermost out, offers its columns and then its
 * aliases; in HAVING an alias comes before a column that is no grouping key. The name of a table is the struct of its columns. */
public final class ColumnResolver {
    private static final Set<String> BARE_FUNCTIONS = Set.of(
            "current_date",
            "current_time",
            "current_timestamp",
            "localtime",
            "localtimestamp",
            "current_schema",
            "current_catalog",
            "current_user",
            "session_user",
            "current_role",
            "user");

    private ColumnResolver() {}

    /** The longest start of the name that finds something wins, and the parts after it are fields. */
    public static Expression resolve(Expr.ColumnRef reference, ExpressionBinder start) {
        List<String> parts = reference.parts();
        int position = reference.position();
        for (ExpressionBinder binder : levels(start)) {
            for (Column local : binder.locals().reversed()) {
                if (Names.same(local.name(), parts.getFirst())
                        && (parts.size() == 1
                                || StructBinder.hasFields(local.type())
                                || binder.block().scope().match(parts) == null)) {
                    return fields(binder.read(local), parts.subList(1, parts.size()));
                }
            }
            for (int ordinal = parts.size() - 1; ordinal >= 0; ordinal--) {
                List<String> rest = parts.subList(ordinal + 1, parts.size());
                Expression found = resolveAt(binder, parts.subList(0, ordinal), parts.get(ordinal), position);
                if (found != null && (rest.isEmpty() || StructBinder.hasFields(found.type()))) {
                    return fields(found, rest);
                }
            }
        }
        for (ExpressionBinder binder : levels(start)) {
            List<Scope.Entry> row = binder.block().scope().row(parts);
            if (!row.isEmpty()) {
                return StructBinder.of(row.stream()
                        .map(entry -> new StructBinder.Field(entry.name(), use(entry.column(), binder, position)))
                        .toList());
            }
        }

        if (isBareFunction(parts)) {
            return start.bind(Expr.FunctionCall.of(Names.key(parts.getFirst()), List.of(), position));
        }
        throw missing(reference, start);
    }

    /** Whether a name starts with that of a column, table, alias or lambda parameter that the binder sees. */
    public static boolean sees(ExpressionBinder start, Expr.ColumnRef reference) {
        String first = reference.parts().getFirst();
        return levels(start).stream()
                .anyMatch(binder -> binder.locals().stream().anyMatch(local -> Names.same(local.name(), first))
                        || binder.block().aliasIndex(first, binder.visibleItems()) >= 0
                        || !binder.block().scope().named(first).isEmpty()
                        || IntStream.rangeClosed(1, reference.parts().size())
                                .anyMatch(length -> !binder.block()
                                        .scope()
                                        .star(reference.parts().subList(0, length))
                                        .isEmpty()));
    }

    /** Whether the name is that of a function which is called without parentheses. */
    public static boolean isBareFunction(List<String> parts) {
        return parts.size() == 1 && BARE_FUNCTIONS.contains(Names.key(parts.getFirst()));
    }

    private static Expression fields(Expression value, List<String> path) {
        return path.isEmpty()
                ? value
                : fields(StructBinder.field(value, path.getFirst()), path.subList(1, path.size()));
    }

    /** The binder and those around it, innermost first. */
    public static List<ExpressionBinder> levels(ExpressionBinder start) {
        List<ExpressionBinder> levels = new ArrayList<>();
        for (ExpressionBinder binder = start;
                binder != null;
                binder = binder.block().environment().outer()) {
            levels.add(binder);
        }
        return levels;
    }

    public static Column use(Column column, ExpressionBinder binder, int position) {
        binder.context().requireReadable(List.of(column), position);
        if (binder.clause().seesGroups()) {
            binder.block().aggregation().noteUse(column, position);
        }
        return column;
    }

    public static BasaltException missingTable(List<String> qualifier, List<String> tables) {
        return ErrorCode.NAME.error("table \"%s\" is not in the FROM clause.%s"
                .formatted(String.join(".", qualifier), NameSuggestions.suggestion(qualifier.getLast(), tables)));
    }

    private static @Nullable Expression resolveAt(
            ExpressionBinder binder, List<String> qualifier, String name, int position) {
        SelectContext block = binder.block();
        int alias = qualifier.isEmpty() ? block.aliasIndex(name, binder.visibleItems()) : -1;
        if (alias >= 0
                && binder.clause() == Clause.HAVING
                && block.scope().starred(qualifier, name).stream()
                        .noneMatch(entry -> Names.same(entry.name(), name)
                                && block.aggregation().isKey(entry.column()))) {
            return aliased(binder, alias);
        }
        Scope.Entry entry = block.scope().find(qualifier, name);
        if (entry != null) {
            return use(entry.column(), binder, position);
        }
        return alias < 0 ? null : aliased(binder, alias);
    }

    private static Expression aliased(ExpressionBinder binder, int index) {
        SelectContext block = binder.block();
        Expression item = block.sharedItem(index);
        if (!binder.clause().seesWindows() && block.windows().isReadBy(item)) {
            throw binder.clause().misplacedWindow();
        }
        if (!binder.clause().seesUnnests() && block.unnests().isReadBy(item)) {
            throw binder.clause().misplacedUnnest();
        }
        if (binder.clause().seesGroups()) {
            return item;
        }
        if (block.aggregation().isReadBy(item)) {
            throw binder.clause().misplacedAggregate();
        }
        // The item's own subquery may be needed above an aggregate, and a plan node stands in one place only.
        return block.deferred().hasSubquery(item) ? block.itemIn(binder.clause(), index) : item;
    }

    private static BasaltException missing(Expr.ColumnRef reference, ExpressionBinder start) {
        List<String> qualifier = reference.parts().subList(0, reference.parts().size() - 1);
        String name = reference.parts().getLast();
        List<String> names = new ArrayList<>();
        List<String> tables = new ArrayList<>();
        for (ExpressionBinder binder : levels(start)) {
            SelectContext block = binder.block();
            names.addAll(block.scope().names(qualifier));
            tables.addAll(block.scope().tables());
            if (qualifier.isEmpty()) {
                block.items().subList(0, binder.visibleItems()).stream()
                        .filter(SelectItem::aliased)
                        .forEach(item -> names.add(item.name()));
            }
        }
        if (!qualifier.isEmpty()) {
            return names.isEmpty()
                    ? missingTable(qualifier, tables)
                    : ErrorCode.NAME.error("table \"%s\" has no column \"%s\".%s"
                            .formatted(qualifier.getLast(), name, NameSuggestions.suggestion(name, names)));
        }

        if (start.block().aliasIndex(name, start.block().items().size()) > start.visibleItems()) {
            return ErrorCode.NAME.error("alias \"" + name + "\" is used before it is defined");
        }
        return ErrorCode.NAME.error(
                "column \"%s\" does not exist.%s".formatted(name, NameSuggestions.suggestion(name, names)));
    }
}
