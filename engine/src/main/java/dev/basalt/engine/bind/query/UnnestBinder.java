package dev.basalt.engine.bind.query;

import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.FunctionRegistry;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.macro.BuiltInMacroCall;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.PendingColumns;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The UNNEST calls of a block. Each stands as a column of elements until {@link #build} adds the nodes. The calls advance side
 * by side; one that goes through several levels of lists does so with its innermost.
 */
public final class UnnestBinder {
    private final Ids ids;
    private final PendingColumns deferred;
    private final Map<Call, Column> pending = new LinkedHashMap<>();
    private final Set<Column> all = new HashSet<>();

    /** @param level how many further levels are unnested from these elements */
    private record Call(Expression list, int level) {}

    /** How many levels of lists and structs a call opens, and whether the columns of inner structs are named by their path. */
    private record Options(long depth, boolean keepsParents) {}

    public UnnestBinder(Ids ids, PendingColumns deferred) {
        this.ids = ids;
        this.deferred = deferred;
    }

    /** Opens the levels of lists. {@link #expand} has dealt with those of structs. */
    public static Expression bind(BuiltInMacroCall call) {
        ExpressionBinder binder = call.binder();
        if (!binder.clause().seesUnnests() || !binder.locals().isEmpty()) {
            throw binder.locals().isEmpty()
                    ? binder.clause().misplacedUnnest()
                    : ErrorCode.BINDING.error("UNNEST cannot be used in a lambda");
        }
        UnnestBinder unnests = binder.block().unnests();
        Expression value = binder.bind(call.argument(0));
        if (unnests.isReadBy(value)) {
            throw ErrorCode.BINDING.error("UNNEST cannot be used in another; write unnest(x, recursive := true)");
        }
        if (value.type().kind() == Kind.STRUCT) {
            throw ErrorCode.BINDING.error("UNNEST of a struct must be a whole item of the select list");
        }
        value = asList(value);
        for (int level = listLevels(value.type(), options(call.namedArguments(), binder).depth) - 1;
                level >= 0;
                level--) {
            Type element = value.type().element();
            value = unnests.pending.computeIfAbsent(
                    new Call(value, level), unused -> unnests.ids.column("unnest", element));
            unnests.all.add((Column) value);
        }
        return value;
    }

    public static Expression asList(Expression value) {
        if (value.type().kind() != Kind.LIST && !value.type().equals(Type.NULL)) {
            throw ErrorCode.BINDING.error("UNNEST takes a list, not " + value.type());
        }
        return value.type().equals(Type.NULL) ? Operand.convert(value, Type.list(Type.NULL)) : value;
    }

    /** The items, with one for each field in the place of an UNNEST that opens a struct. {@code scratch} makes a block to learn types in. */
    static List<SelectItem> expand(List<SelectItem> written, Function<List<SelectItem>, SelectContext> scratch) {
        List<SelectItem> items = new ArrayList<>();
        for (SelectItem item : written) {
            if (!(item.expr() instanceof Expr.FunctionCall call
                            && FunctionRegistry.plays(call.name(), Role.UNNESTS)
                            && call.qualifier().isEmpty()
                            && call.arguments().size() == 1)
                    || opensOneList(call)) {
                items.add(item);
                continue;
            }
            ExpressionBinder binder = scratch.apply(List.copyOf(items)).binder(Clause.SELECT);
            Options options = options(call.namedArguments(), binder);
            Type type = binder.bind(call.arguments().getFirst()).type();
            if (type.kind() == Kind.STRUCT) {
                // Each field's item has the struct in it.
                binder.context().repeats().add(call.arguments().getFirst());
            }
            int levels = listLevels(type, options.depth);
            for (int level = 0; level < levels; level++) {
                type = type.element();
            }
            addFields(
                    new SelectItem(
                            levels == 0 && type.kind() == Kind.STRUCT
                                    ? call.arguments().getFirst()
                                    : call,
                            null,
                            item.name(),
                            item.aliased()),
                    "",
                    type,
                    new Options(options.depth - levels, options.keepsParents),
                    items);
        }
        return items;
    }

    /** Whether the call is seen to open no struct, which spares binding its argument to learn the type. */
    private static boolean opensOneList(Expr.FunctionCall call) {
        return call.namedArguments().isEmpty()
                && call.arguments().getFirst() instanceof Expr.FunctionCall list
                && list.qualifier().isEmpty()
                && FunctionRegistry.plays(list.name(), Role.LISTS_ARGUMENTS);
    }

    public boolean isReadBy(Expression expression) {
        return !all.isEmpty() && !Collections.disjoint(deferred.sources(List.of(expression)), all);
    }

    /** Unnests, before the rows are grouped, the lists whose elements are grouping keys. */
    Plan buildForKeys(Plan rows, Collection<Expression> keys) {
        Set<Column> wanted = new HashSet<>(deferred.sources(keys));
        List.copyOf(pending.entrySet()).reversed().forEach(entry -> {
            if (wanted.contains(entry.getValue()) && entry.getKey().list instanceof Column outer) {
                wanted.add(outer);
            }
        });
        return build(rows, wanted, list -> list);
    }

    /** Unnests all other lists, each as {@code regroup} rewrites it. */
    Plan build(Plan rows, UnaryOperator<Expression> regroup) {
        return build(rows, all, regroup);
    }

    private Plan build(Plan rows, Set<Column> wanted, UnaryOperator<Expression> regroup) {
        Map<Integer, List<Call>> levels = new TreeMap<>(Comparator.reverseOrder());
        pending.forEach((call, column) -> {
            if (wanted.contains(column)) {
                levels.computeIfAbsent(call.level, unused -> new ArrayList<>()).add(call);
            }
        });
        Plan plan = rows;
        for (List<Call> calls : levels.values()) {
            List<Expression> lists =
                    calls.stream().map(call -> regroup.apply(call.list)).toList();
            plan = new Plan.Unnest(
                    deferred.attach(plan, lists),
                    lists,
                    calls.stream().map(pending::remove).toList(),
                    null,
                    false);
        }
        return plan;
    }

    private static void addFields(SelectItem item, String parents, Type type, Options options, List<SelectItem> items) {
        if (type.kind() != Kind.STRUCT || options.depth == 0) {
            items.add(item);
            return;
        }
        int position = item.expr().position();
        for (int index = 1; index <= type.members().size(); index++) {
            String name = parents
                    + (type.isTuple()
                            ? "element" + index
                            : type.members().get(index - 1).name());
            Expr field = new Expr.Subscript(
                    item.expr(),
                    new Expr.NumberLiteral(String.valueOf(index), Expr.NumberKind.INTEGER, position),
                    position);
            addFields(
                    new SelectItem(field, null, name, false),
                    options.keepsParents ? name + "." : "",
                    type.member(index - 1),
                    new Options(options.depth - 1, options.keepsParents),
                    items);
        }
    }

    private static int listLevels(Type type, long depth) {
        return depth > 0 && type.kind() == Kind.LIST ? 1 + listLevels(type.element(), depth - 1) : 0;
    }

    private static Options options(List<Expr.NamedArgument> named, ExpressionBinder binder) {
        long depth = 0;
        boolean recursive = false;
        boolean keepsParents = false;
        for (Expr.NamedArgument option : named) {
            Value value = ExpressionBinder.constant(
                    option.value(), binder.block().environment(), Type.BIGINT, "an option of UNNEST");
            switch (Names.key(option.name())) {
                case "recursive" -> recursive = value.isTrue();
                case "keep_parent_names" -> keepsParents = value.isTrue();
                case "max_depth" -> {
                    depth = value.bits();
                    if (depth < 1) {
                        throw ErrorCode.BINDING.error("max_depth must be at least 1", option.position());
                    }
                }
                default ->
                    throw ErrorCode.NAME.error(
                            "the options of UNNEST are recursive, max_depth and keep_parent_names", option.position());
            }
        }
        return new Options(depth > 0 ? depth : recursive ? Long.MAX_VALUE : 1, keepsParents);
    }
}
