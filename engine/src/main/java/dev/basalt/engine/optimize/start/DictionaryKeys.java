package dev.basalt.engine.optimize.start;

import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Signature;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.Allowance;
import dev.basalt.engine.plan.source.CodedField;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Groups by the codes of a stored column in the place of its strings, and counts distinct codes. The strings are fetched as late as possible, which
 * after a limit or a HAVING is for few groups.
 *
 * <pre>{@code TopN(by n, Aggregate(by s, Scan(s)))   =>   Project(s := lookup(code), TopN(by n, Aggregate(by code, Scan(code))))}</pre>
 */
final class DictionaryKeys {
    /** Coding a row on one thread takes about as long as grouping so many by their strings on each. */
    private static final int GROUPED_ROWS_PER_CODED = 3;

    private final Ids ids;
    private final Estimator estimator;
    private final int threads;
    private final Allowance allowance;
    private long cachedBytes;

    /** The code that stands for a column of strings. */
    private record Code(Column column, BoundScalar lookup) {}

    /** A plan that gives codes in the place of some of its columns. */
    private record Coded(Plan plan, Map<Column, Code> codes) {
        /** The same rows, with the strings of the columns that pass a test. */
        Coded withStrings(Predicate<Column> isWanted) {
            Map<Column, Code> left = new LinkedHashMap<>();
            List<Assignment> fetched = new ArrayList<>();
            codes.forEach((column, code) -> {
                if (isWanted.test(column)) {
                    fetched.add(new Assignment(column, new Expression.Call(code.lookup, List.of(code.column))));
                } else {
                    left.put(column, code);
                }
            });
            return new Coded(Plans.extend(plan, fetched), left);
        }
    }

    private DictionaryKeys(Ids ids, Estimator estimator, int threads, Allowance allowance) {
        this.ids = ids;
        this.estimator = estimator;
        this.threads = threads;
        this.allowance = allowance;
    }

    static Plan apply(Plan plan, Ids ids, Estimator estimator, int threads, Allowance allowance) {
        return new DictionaryKeys(ids, estimator, threads, allowance).withAllStrings(plan);
    }

    private Plan withAllStrings(Plan plan) {
        return rewrite(plan).withStrings(column -> true).plan;
    }

    private Coded rewrite(Plan plan) {
        return switch (plan) {
            case Plan.Aggregate aggregate -> aggregate(aggregate);
            case Plan.Project project -> project(project);
            case Plan.Filter filter -> passOn(filter);
            case Plan.Limit limit -> passOn(limit);
            case Plan.TopN top -> passOn(top);
            case Plan.GroupLimit limit -> passOn(limit);
            default -> new Coded(Plans.mapInputs(plan, this::withAllStrings), Map.of());
        };
    }

    private Coded passOn(Plan.Unary plan) {
        Coded input = rewrite(plan.input()).withStrings(Expressions.columns(Plans.expressions(plan))::contains);
        return new Coded(Plans.withInput(plan, input.plan), input.codes);
    }

    private Coded project(Plan.Project project) {
        Set<Column> read = Expressions.columns(Plans.expressions(project).stream()
                .filter(expression -> !(expression instanceof Column))
                .toList());
        Coded input = rewrite(project.input()).withStrings(read::contains);
        if (input.codes.isEmpty()) {
            return new Coded(Plans.withInput(project, input.plan), Map.of());
        }
        Map<Column, Code> codes = new LinkedHashMap<>();
        Map<Column, Assignment> assignments = new LinkedHashMap<>();
        for (Assignment assignment : project.assignments()) {
            Code code = assignment.expression() instanceof Column source ? input.codes.get(source) : null;
            if (code == null) {
                assignments.put(assignment.column(), assignment);
            } else {
                assignments.put(code.column, Assignment.identity(code.column));
                codes.put(assignment.column(), code);
            }
        }
        return new Coded(new Plan.Project(input.plan, List.copyOf(assignments.values())), codes);
    }

    private Coded aggregate(Plan.Aggregate aggregate) {
        Set<Column> compared = new LinkedHashSet<>(aggregate.keys());
        Set<Column> read = new HashSet<>();
        for (AggregateCall call : aggregate.calls()) {
            (countsDistinct(call) ? compared : read).addAll(call.arguments());
        }
        Coded below = rewrite(aggregate.input());
        Map<Column, Code> codes = new LinkedHashMap<>(below.codes);
        Plan input = below.withStrings(read::contains).plan;
        for (Column column : compared) {
            if (!codes.containsKey(column) && column.type().layout() == Layout.VIEW) {
                input = addCode(input, column, (long) estimator.rows(aggregate.input()), codes);
            }
        }
        UnaryOperator<Column> coded = column -> codes.containsKey(column) ? codes.get(column).column : column;
        List<AggregateCall> calls = aggregate.calls().stream()
                .map(call -> countsDistinct(call)
                                && codes.containsKey(call.arguments().getFirst())
                        ? countOf(coded.apply(call.arguments().getFirst()), call)
                        : call)
                .toList();
        List<Column> keys = aggregate.keys().stream().map(coded).distinct().toList();
        codes.keySet().retainAll(aggregate.keys());
        return new Coded(new Plan.Aggregate(input, keys, calls, aggregate.filters()), codes);
    }

    /** The input with the code of a column, which is then noted, or the input itself. */
    private Plan addCode(Plan input, Column column, long rows, Map<Column, Code> codes) {
        long mostCodedRows = rows / GROUPED_ROWS_PER_CODED / threads;
        DerivedColumn<CodedField> derived = rows < StoredStrings.LEAST_ROWS
                ? null
                : DerivedColumn.of(
                        input,
                        column,
                        (source, field) -> source.withCodes(field, mostCodedRows, cachedBytes, allowance),
                        CodedField::source,
                        ids);
        if (derived == null) {
            return input;
        }
        cachedBytes += derived.field().cachedBytes();
        Signature signature = new Signature("lookup_" + derived.column().id(), List.of(Type.INTEGER), column.type());
        codes.put(
                column,
                new Code(
                        derived.column(),
                        Functions.local(signature, derived.field().lookup())));
        return derived.plan();
    }

    private static boolean countsDistinct(AggregateCall call) {
        return call.distinct()
                && call.function().has(Trait.COUNT)
                && call.arguments().size() == 1;
    }

    private static AggregateCall countOf(Column code, AggregateCall call) {
        return new AggregateCall(
                call.output(),
                Functions.aggregate("count", List.of(Argument.of(code.type()))),
                List.of(code),
                true,
                call.filter());
    }
}
