package dev.basalt.engine.syntax.tree;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Searches and rewrites syntax trees. */
public final class Trees {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    /** The parts of one kind of node, which are slow to look up. */
    private static final class Shape {
        final RecordComponent[] components;
        final Constructor<?> constructor;

        Shape(Class<?> type) {
            components = type.getRecordComponents();
            try {
                constructor = type.getDeclaredConstructor(
                        Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private Trees() {}

    /** The outermost parts of an expression that pass a test, itself included. Subqueries are not searched. */
    public static List<Expr> find(Expr expr, Predicate<Expr> test) {
        List<Expr> found = new ArrayList<>();
        Deque<Expr> rest = new ArrayDeque<>();
        rest.push(expr);
        while (!rest.isEmpty()) {
            TaskContext.checkpoint();
            Expr next = rest.pop();
            if (test.test(next)) {
                found.add(next);
            } else {
                children(next).reversed().forEach(rest::push);
            }
        }
        return found;
    }

    /**
     * Offers each node of a tree to a rule, from the root down. The rule gives the node's replacement, or null to have its
     * parts rewritten. For an element of a list, it may give a list of replacements.
     */
    @SuppressWarnings("unchecked")
    public static <T> T rewrite(T tree, Function<Record, @Nullable Object> rule) {
        return (T) rewrite(tree, rule, BasaltException.NO_POSITION);
    }

    /** The tree with all its nodes at one position, for use in a statement other than the one that it was written in. */
    @SuppressWarnings("unchecked")
    public static <T> T movedTo(T tree, int position) {
        return (T) rewrite(tree, unused -> null, position);
    }

    private static Object rewrite(Object node, Function<Record, @Nullable Object> rule, int position) {
        if (node instanceof List<?> list) {
            List<Object> elements = new ArrayList<>();
            for (Object element : list) {
                Object rewritten = rewrite(element, rule, position);
                if (element instanceof Record && rewritten instanceof List<?> several) {
                    elements.addAll(several);
                } else {
                    elements.add(rewritten);
                }
            }
            return List.copyOf(elements);
        }
        if (!(node instanceof Record record)) {
            return node;
        }
        TaskContext.checkpoint();
        Object replacement = rule.apply(record);
        return replacement != null ? replacement : rebuild(record, rule, position);
    }

    /** By reflection, which no new kind of node can escape. Only the statements that expand something come here. */
    private static Object rebuild(Record node, Function<Record, @Nullable Object> rule, int position) {
        Shape shape = SHAPES.get(node.getClass());
        RecordComponent[] components = shape.components;
        @Nullable Object[] parts = new Object[components.length];
        try {
            for (int index = 0; index < parts.length; index++) {

                Object part = components[index].getAccessor().invoke(node);
                boolean moved = position != BasaltException.NO_POSITION
                        && components[index].getName().equals("position");
                parts[index] = moved ? position : part == null ? null : rewrite(part, rule, position);
                if (part instanceof Expr expr && parts[index] instanceof List) {
                    throw ErrorCode.BINDING.error("several values cannot stand here", expr.position());
                }
            }
            return shape.constructor.newInstance(parts);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<Expr> children(Expr expr) {
        return switch (expr) {
            case Expr.NullLiteral nullLiteral -> List.of();
            case Expr.BooleanLiteral booleanLiteral -> List.of();
            case Expr.NumberLiteral numberLiteral -> List.of();
            case Expr.StringLiteral stringLiteral -> List.of();
            case Expr.Parameter parameter -> List.of();
            case Expr.ColumnRef columnRef -> List.of();
            case Expr.CallerRef callerRef -> List.of();
            case Expr.PositionalRef positionalRef -> List.of();
            case Expr.Star star -> List.of();
            case Expr.Columns columns -> List.of();
            case Expr.All all -> List.of();
            case Expr.Default unused -> List.of();
            case Expr.Exists exists -> List.of();
            case Expr.ScalarSubquery scalarSubquery -> List.of();
            case Expr.ArraySubquery arraySubquery -> List.of();
            case Expr.Unary unary -> List.of(unary.operand());
            case Expr.Binary binary -> List.of(binary.left(), binary.right());
            case Expr.Comparison test -> List.of(test.left(), test.right());
            case Expr.And and -> and.terms();
            case Expr.Or or -> or.terms();
            case Expr.Not not -> List.of(not.operand());
            case Expr.IsNull test -> List.of(test.operand());
            case Expr.IsBoolean test -> List.of(test.operand());
            case Expr.Between test -> List.of(test.operand(), test.low(), test.high());
            case Expr.Like like -> present(like.operand(), like.pattern(), like.escape());
            case Expr.InList in -> {
                List<Expr> parts = present(in.operand());
                parts.addAll(in.values());
                yield parts;
            }
            case Expr.InSubquery in -> List.of(in.operand());
            case Expr.Quantified test -> List.of(test.operand());
            case Expr.Case choice -> {
                List<Expr> parts = present(choice.operand(), choice.otherwise());
                choice.whens().forEach(when -> parts.addAll(List.of(when.condition(), when.result())));
                yield parts;
            }
            case Expr.Cast cast -> List.of(cast.operand());
            case Expr.Unpack unpack -> List.of(unpack.operand());
            case Expr.Collate collate -> List.of(collate.operand());
            case Expr.FunctionCall call -> partsOf(call);
            case Expr.Row row -> row.fields();
            case Expr.FieldAccess access -> List.of(access.operand());
            case Expr.Subscript subscript -> List.of(subscript.operand(), subscript.index());
            case Expr.Slice slice -> present(slice.operand(), slice.from(), slice.to(), slice.step());
            case Expr.Lambda lambda -> List.of(lambda.body());
        };
    }

    private static List<Expr> partsOf(Expr.FunctionCall call) {
        List<Expr> parts = new ArrayList<>(call.arguments());
        call.namedArguments().forEach(named -> parts.add(named.value()));
        call.orderBy().forEach(key -> parts.add(key.expr()));
        parts.addAll(present(call.filter()));
        WindowSpec window = call.over();
        if (window != null) {
            parts.addAll(window.partitionBy());
            window.orderBy().forEach(key -> parts.add(key.expr()));
        }
        return parts;
    }

    private static List<Expr> present(@Nullable Expr... candidates) {
        List<Expr> parts = new ArrayList<>();
        for (Expr candidate : candidates) {
            if (candidate != null) {
                parts.add(candidate);
            }
        }
        return parts;
    }
}
