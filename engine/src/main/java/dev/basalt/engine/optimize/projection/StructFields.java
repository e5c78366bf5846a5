package dev.basalt.engine.optimize.projection;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Has scans read the fields of structs as columns of their own. The rest of a struct then need not be read, and a field
 * gets statistics, indexes and dynamic filters like any column.
 *
 * <pre>{@code Project(s.a, Scan(s; s.b.c > 1))   =>   Project(a, Scan(s, a, b, c; c > 1))}</pre>
 */
public final class StructFields {
    private final Ids ids;
    private final Map<Column, SortedSet<Integer>> wanted = new HashMap<>();
    private final Map<Access, Column> made = new LinkedHashMap<>();

    record Access(Column struct, int member) {}

    private StructFields(Ids ids) {
        this.ids = ids;
    }

    public static Plan apply(Plan plan, Ids ids) {
        boolean hasStructs = Plans.contains(
                plan,
                node -> node instanceof Plan.Scan scan
                        && scan.output().stream()
                                .anyMatch(column -> column.type().kind() == Type.Kind.STRUCT));
        return hasStructs ? new StructFields(ids).rewrite(plan) : plan;
    }

    /** Each round goes one level further into the structs. */
    private Plan rewrite(Plan plan) {
        int before = made.size();
        Plans.nodes(plan).forEach(node -> Expressions.forEachPart(Plans.expressions(node), this::collect));
        Plan result = Plans.rewriteUp(plan, node -> node instanceof Plan.Scan scan ? use(extend(scan)) : use(node));
        return made.size() == before ? result : rewrite(result);
    }

    private void collect(Expression expression) {
        Access access = access(expression);
        if (access != null) {
            wanted.computeIfAbsent(access.struct, column -> new TreeSet<>()).add(access.member);
        }
    }

    static @Nullable Access access(Expression expression) {
        if (expression instanceof Expression.Call call
                && call.function().has(Trait.EXTRACTS_FIELD)
                && call.arguments().getFirst() instanceof Column struct
                && call.arguments().getLast() instanceof Expression.Constant(Value key)) {
            return new Access(
                    struct,
                    key.type().isInteger()
                            ? (int) key.bits() - 1
                            : struct.type().indexOf(key.asString()));
        }
        return null;
    }

    private Plan.Scan extend(Plan.Scan scan) {
        TableSource source = scan.source();
        List<Integer> fields = new ArrayList<>(scan.fields());
        List<Column> output = new ArrayList<>(scan.output());
        for (Column struct : scan.output()) {
            for (int member : wanted.getOrDefault(struct, Collections.emptySortedSet())) {
                Access access = new Access(struct, member);
                TableSource extended =
                        made.containsKey(access) ? null : source.withMember(scan.fieldOf(struct), member);
                if (extended != null) {
                    source = extended;
                    Type.Member field = struct.type().members().get(member);
                    fields.add(source.fields().size() - 1);
                    output.add(ids.column(struct.name() + "." + field.name(), field.type()));
                    made.put(access, output.getLast());
                }
            }
        }
        return new Plan.Scan(source, List.copyOf(fields), List.copyOf(output), scan.filters());
    }

    /**
     * Replaces the node's field accesses by the columns that the scans now supply. A projection that passes a struct on also
     * passes on the columns of its fields.
     */
    private Plan use(Plan node) {
        List<Plan> providers = node instanceof Plan.Scan ? List.of(node) : Plans.inputs(node);
        Set<Column> available =
                providers.stream().flatMap(input -> input.output().stream()).collect(Collectors.toSet());
        Plan rewritten = Plans.mapExpressions(
                node, Expressions.rewriter((expression, parts) -> replace(expression, available, parts)));
        if (!(rewritten instanceof Plan.Project project)) {
            return rewritten;
        }
        List<Plan.Assignment> assignments = new ArrayList<>(project.assignments());
        Set<Column> passed = new HashSet<>(project.output());
        made.forEach((access, column) -> {
            if (passed.contains(access.struct) && available.contains(column) && passed.add(column)) {
                assignments.add(Plan.Assignment.identity(column));
            }
        });
        return new Plan.Project(project.input(), List.copyOf(assignments));
    }

    private Expression replace(Expression expression, Set<Column> available, UnaryOperator<Expression> parts) {
        Access access = access(expression);
        Column column = access == null ? null : made.get(access);
        return column != null && available.contains(column) ? column : Expressions.mapChildren(expression, parts);
    }
}
