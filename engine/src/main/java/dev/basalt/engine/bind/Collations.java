package dev.basalt.engine.bind;

import dev.basalt.engine.data.ErrorCode;
import dev.basalt.engine.data.Refinement;
import dev.basalt.engine.data.Type;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.function.Signature;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Binds COLLATE. A collation is part of a string's type, and passes through the functions that make strings of it. Whatever
 * compares such strings is given their {@linkplain #key keys}, so no operator knows of collations.
 */
final class Collations {
    private static final Map<String, String> FUNCTIONS =
            Map.of("nfc", "nfc_normalize", "noaccent", "strip_accents", "nocase", "lower");
    private static final List<String> ORDER = List.of("nfc", "noaccent", "nocase");
    private static final Set<String> BY_BYTES = Set.of("binary", "c", "posix");
    private static final Set<String> SEARCHES = Set.of(
            "like", "like_escape", "ilike", "ilike_escape", "glob", "contains", "starts_with", "ends_with", "instr");

    private Collations() {}

    static Expression apply(Expression text, String collation) {
        return Operand.convert(text, collated(text.type().equals(Type.NULL) ? Type.VARCHAR : text.type(), collation));
    }

    static Type collated(Type type, String collation) {
        if (type.kind() != Type.Kind.VARCHAR) {
            throw ErrorCode.BINDING.error("COLLATE takes a VARCHAR, not " + type);
        }
        List<String> names = List.of(Names.key(collation).split("\\.", -1));
        if (!BY_BYTES.contains(Names.key(collation)) && !ORDER.containsAll(names)) {
            throw ErrorCode.UNSUPPORTED.error(
                    "the collation " + collation + " is not supported; NOCASE, NOACCENT, NFC and \"binary\" are");
        }
        List<String> functions = ORDER.stream()
                .filter(names::contains)
                .map(name -> Objects.requireNonNull(FUNCTIONS.get(name)))
                .toList();
        return type.refined(functions.isEmpty() ? null : new Refinement.Collation(functions));
    }

    static boolean isCollated(Expression value) {
        return value.type().refinement() instanceof Refinement.Collation;
    }

    /** What is compared in a value's place, which for most is the value itself. */
    static Expression key(Expression value) {
        Expression key = value;
        if (value.type().refinement() instanceof Refinement.Collation(List<String> functions)) {
            for (String function : functions) {
                key = Expressions.call(function, key);
            }
        }
        return key;
    }

    /** A call in which a search goes by the collation of its strings, and a string result has it. */
    static Expression call(BoundScalar function, List<Operand> operands) {
        Signature signature = function.signature();
        List<Argument> collated = operands.stream()
                .filter(operand -> isCollated(operand.expression()))
                .map(Operand::argument)
                .toList();
        List<Expression> arguments = Calls.converted(operands, signature);
        if (collated.isEmpty()) {
            return new Expression.Call(function, arguments);
        }
        Type type = Coercion.common(collated).orElseThrow();
        if (SEARCHES.contains(signature.name())
                && signature.parameters().getFirst().equals(Type.VARCHAR)) {
            arguments = Expressions.mapAll(
                    arguments,
                    argument -> Operand.of(key(Operand.convert(argument, type)))
                            .folded()
                            .expression());
        }
        Expression call = new Expression.Call(function, arguments);
        return call.type().equals(Type.VARCHAR) ? Operand.convert(call, type) : call;
    }

    /** An aggregate's name and arguments. */
    record Aggregate(String name, List<Operand> operands) {}

    /** The aggregate that does by keys what the given one would do by bytes. */
    static Aggregate aggregate(String name, List<Operand> operands, boolean distinct) {
        if (operands.stream().noneMatch(operand -> isCollated(operand.expression()))) {
            return new Aggregate(name, operands);
        }
        List<Operand> keyed = new ArrayList<>(operands);
        if (name.equals("min") || name.equals("max")) {
            keyed.add(1, Operand.of(key(operands.getFirst().expression())));
            return new Aggregate("arg_" + name, keyed);
        }
        int compared = name.equals("count") || name.equals("approx_count_distinct")
                ? 0
                : name.startsWith("arg") || name.endsWith("_by") ? 1 : -1;
        if (compared >= 0 && compared < keyed.size()) {
            keyed.set(compared, Operand.of(key(keyed.get(compared).expression())));
        }
        if (distinct && compared != 0) {
            throw ErrorCode.UNSUPPORTED.error(name + " of DISTINCT collated strings is not supported");
        }
        return new Aggregate(name, keyed);
    }

    /** One row for each combination of the columns, which are all that the plan has. */
    static Plan distinct(Plan plan, List<Column> columns, Ids ids) {
        if (columns.stream().noneMatch(Collations::isCollated)) {
            return new Plan.Aggregate(plan, columns, List.of());
        }
        Projection projection = new Projection(plan, ids);
        columns.forEach(column -> projection.add(column, column.name()));
        List<Column> keys = columns.stream()
                .map(column -> projection.add(key(column), "key"))
                .toList();
        return Plans.keep(new Plan.GroupLimit(projection.build(), keys, List.of(), 1, 0), columns);
    }
}
