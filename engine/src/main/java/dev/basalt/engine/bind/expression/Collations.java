package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.function.Signature;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.text.Languages;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Binds COLLATE. A collation is part of a string's type, and passes through the functions that make strings of it. Whatever
 * compares such strings is given their {@linkplain #key keys}, so no operator knows of collations.
 */
public final class Collations {
    private static final Map<String, String> FUNCTIONS =
            Map.of("nfc", "nfc_normalize", "noaccent", "strip_accents", "nocase", "lower");
    private static final List<String> ORDER = List.of("nfc", "noaccent", "nocase");
    private static final Set<String> BY_BYTES = Set.of("binary", "c", "posix");

    private Collations() {}

    public static Expression apply(Expression text, String collation) {
        Type type = collated(text.type().equals(Type.NULL) ? Type.VARCHAR : text.type(), collation);
        // A string that is told to compare by bytes must not quietly take the collation of one that it meets.
        return Operand.convert(
                text, type.refinement() == null ? type.refined(new Refinement.Collation(List.of())) : type);
    }

    public static Type collated(Type type, String collation) {
        if (type.kind() != Type.Kind.VARCHAR) {
            throw ErrorCode.BINDING.error("COLLATE takes a VARCHAR, not " + type);
        }
        List<String> names = List.of(Names.key(collation).split("\\.", -1));
        if (BY_BYTES.contains(Names.key(collation))) {
            return type.refined(null);
        }
        List<String> languages =
                names.stream().filter(name -> !ORDER.contains(name)).distinct().toList();
        if (!Languages.NAMES.containsAll(languages)) {
            throw ErrorCode.UNSUPPORTED.error(
                    "the collation " + collation
                            + " is not supported; NOCASE, NOACCENT, NFC, \"binary\" and the languages in pragma_collations() are");
        }
        if (languages.size() > 1) {
            throw ErrorCode.BINDING.error("the collation " + collation + " has more than one language");
        }
        return type.refined(new Refinement.Collation(Stream.concat(
                        ORDER.stream().filter(names::contains).map(name -> Objects.requireNonNull(FUNCTIONS.get(name))),
                        languages.stream().map(language -> Refinement.Collation.LANGUAGE + language))
                .toList()));
    }

    /** The names that COLLATE joins by dots. */
    public static List<String> names() {
        return Stream.concat(ORDER.stream(), Languages.NAMES.stream()).sorted().toList();
    }

    /** What COLLATE takes to give a string this type, unless it compares by bytes. */
    public static Optional<String> nameOf(Type type) {
        return type.refinement() instanceof Refinement.Collation(List<String> functions) && !functions.isEmpty()
                ? Optional.of(Stream.concat(
                                ORDER.stream().filter(name -> functions.contains(FUNCTIONS.get(name))),
                                Stream.ofNullable(Refinement.Collation.languageOf(functions.getLast()))
                                        .map(Identifiers::quoteIfNeeded))
                        .collect(Collectors.joining(".")))
                : Optional.empty();
    }

    /** The type of a cast: a string that stays a string keeps its collation, in a list or struct too. */
    static Type keptThrough(Type from, Type to) {
        if (!hasCollation(from) || from.kind() != to.kind() || to.equals(Type.VARIANT)) {
            return to;
        }
        if (to.kind() == Type.Kind.VARCHAR) {
            return to.refinement() == null ? from : to;
        }
        boolean byName = to.kind() == Type.Kind.STRUCT && !from.isTuple() && !to.isTuple();
        List<Type.Member> members = new ArrayList<>();
        for (Type.Member member : to.members()) {
            int source = byName ? from.indexOf(member.name()) : members.size();
            members.add(
                    source < 0 || source >= from.members().size()
                            ? member
                            : new Type.Member(member.name(), keptThrough(from.member(source), member.type())));
        }
        return new Type(to.kind(), 0, 0, List.copyOf(members), to.refinement());
    }

    /** A part of a string, with the collation of the whole. */
    static Expression like(Expression whole, Expression part) {
        return isCollated(whole) ? Operand.convert(part, whole.type()) : part;
    }

    /** Whether the value is compared by a key: a collated string, a VARIANT, or a list or struct that holds one. */
    public static boolean isCollated(Expression value) {
        return hasCollation(value.type());
    }

    /** Whether there is a collated string in it, which the name of a nested type cannot say. */
    public static boolean hasCollatedText(Type type) {
        return nameOf(type).isPresent()
                || (type.kind() != Type.Kind.MAP && type.memberTypes().stream().anyMatch(Collations::hasCollatedText));
    }

    static boolean hasCollation(Type type) {
        return (type.refinement() instanceof Refinement.Collation(List<String> functions) && !functions.isEmpty())
                || type.equals(Type.VARIANT)
                || ((type.kind() == Type.Kind.LIST || type.kind() == Type.Kind.STRUCT)
                        && type.memberTypes().stream().anyMatch(Collations::hasCollation));
    }

    /** What is compared in a value's position, which for most is the value itself. */
    public static Expression key(Expression value) {
        if (value.type().refinement() instanceof Refinement.Collation(List<String> functions)) {
            Expression key = functions.isEmpty() ? Operand.convert(value, Type.VARCHAR) : value;
            for (String function : functions) {
                key = step(function, key);
            }
            return key;
        }
        if (value.type().equals(Type.VARIANT)) {
            return Expressions.call("variant_comparator", value);
        }
        return isCollated(value) ? NestedCollations.key(value) : value;
    }

    private static Expression step(String function, Expression text) {
        String language = Refinement.Collation.languageOf(function);
        return language == null
                ? Expressions.call(function, text)
                : Expressions.call("collation_key", text, new Expression.Constant(Value.of(language)));
    }

    /**
     * As {@link #key}, where only equality matters. Two strings are equal in a language exactly if their NFC forms are, so this needs
     * nothing of ICU, and an index of it stays right whatever that library's next version sorts first.
     */
    public static Expression equalityKey(Expression value) {
        return key(Operand.convert(value, forEquality(value.type())));
    }

    /** The type with NFC in the place of each language. */
    static Type forEquality(Type type) {
        if (type.refinement() instanceof Refinement.Collation(List<String> functions)) {
            return type.refined(new Refinement.Collation(functions.stream()
                    .map(function -> Refinement.Collation.languageOf(function) == null ? function : "nfc_normalize")
                    .toList()));
        }
        return hasCollation(type)
                ? new Type(
                        type.kind(),
                        0,
                        0,
                        type.members().stream()
                                .map(member -> new Type.Member(member.name(), forEquality(member.type())))
                                .toList(),
                        type.refinement())
                : type;
    }

    /** A call in which a search goes by the collation of its strings, and a string result has it. */
    static Expression call(BoundScalar function, List<Operand> operands) {
        Signature signature = function.signature();
        List<Argument> collated = operands.stream()
                .filter(operand -> operand.expression().type().refinement() instanceof Refinement.Collation)
                .map(Operand::argument)
                .toList();
        List<Expression> arguments = CallBinder.converted(operands, signature);
        if (!arguments.isEmpty()
                && arguments.getFirst().type().kind() == Type.Kind.LIST
                && isCollated(arguments.getFirst())) {
            Expression byKeys = NestedCollations.call(signature.name(), arguments);
            if (byKeys != null) {
                return byKeys;
            }
        }
        if (collated.isEmpty()) {
            return new Expression.Call(function, arguments);
        }
        Type type = Coercion.common(collated).orElseThrow();
        if (FunctionRegistry.plays(signature.name(), Role.SEARCHES_TEXT)
                && signature.parameters().getFirst().equals(Type.VARCHAR)) {
            arguments = Expressions.mapAll(
                    arguments,
                    argument -> Operand.of(equalityKey(Operand.convert(argument, type)))
                            .folded()
                            .expression());
        }
        Expression call = new Expression.Call(function, arguments);
        return call.type().equals(Type.VARCHAR) ? Operand.convert(call, type) : call;
    }

    /** The collated value that an argument is, or was until it was converted to a function's plain VARCHAR. */
    public static Optional<Expression> behind(Expression argument) {
        Expression value = argument instanceof Expression.Cast cast
                        && cast.type().equals(Type.VARCHAR)
                        && cast.input().type().kind() == Type.Kind.VARCHAR
                ? cast.input()
                : argument;
        return Optional.of(value).filter(Collations::isCollated);
    }

    /** An aggregate's name and arguments. */
    record Aggregate(String name, List<Operand> operands) {}

    /** The aggregate that does by keys what the given one would do by bytes. */
    static Aggregate aggregate(String name, List<Operand> operands) {
        if (operands.stream().noneMatch(operand -> isCollated(operand.expression()))) {
            return new Aggregate(name, operands);
        }
        List<Operand> keyed = new ArrayList<>(operands);
        boolean least = FunctionRegistry.plays(name, Role.LEAST);
        if (least || FunctionRegistry.plays(name, Role.GREATEST)) {
            keyed.add(1, Operand.of(key(operands.getFirst().expression())));
            return new Aggregate(least ? "arg_min" : "arg_max", keyed);
        }
        int compared = FunctionRegistry.plays(name, Role.COMPARES_FIRST)
                ? 0
                : FunctionRegistry.plays(name, Role.COMPARES_SECOND) ? 1 : -1;
        if (compared >= 0 && compared < keyed.size()) {
            keyed.set(compared, Operand.of(key(keyed.get(compared).expression())));
        }

        return new Aggregate(name, keyed);
    }

    /** One row for each combination of the columns, which are all that the plan has. */
    public static Plan distinct(Plan plan, List<Column> columns, Ids ids) {
        if (columns.stream().noneMatch(Collations::isCollated)) {
            return new Plan.Aggregate(plan, columns, List.of());
        }
        Plan.Branch keys = keys(plan, columns, ids);
        return Plans.keep(new Plan.GroupLimit(keys.plan(), keys.columns(), List.of(), 1, 0), columns);
    }

    /** The keys of the columns, and a plan that has both. */
    public static Plan.Branch keys(Plan plan, List<Column> columns, Ids ids) {
        ProjectionBuilder projection = new ProjectionBuilder(plan, ids);
        columns.forEach(column -> projection.add(column, column.name()));
        List<Column> keys = columns.stream()
                .map(column -> projection.add(equalityKey(column), "key"))
                .toList();
        return new Plan.Branch(projection.build(), keys);
    }
}
