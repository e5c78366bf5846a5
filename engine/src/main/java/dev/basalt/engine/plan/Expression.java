package dev.basalt.engine.plan;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression. Every conversion is an explicit {@link Cast}: operands that meet have exactly the same type, and
 * conditions are BOOLEAN. It holds no subquery, which is a {@link Plan.Join}. {@link Expressions} builds and walks these.
 */
public sealed interface Expression extends Serializable
        permits Column,
                Expression.Constant,
                Expression.Parameter,
                Expression.Call,
                Expression.Cast,
                Expression.Case,
                Expression.Coalesce,
                Expression.Try,
                Expression.Lambda,
                Expression.Condition,
                SharedExpression {
    Type type();

    record Constant(Value value) implements Expression {
        @Override
        public Type type() {
            return value.type();
        }
    }

    /**
     * A value that each run of a prepared plan supplies. It is replaced by a constant before the plan runs.
     *
     * @param number that of {@code $1} is 1
     */
    record Parameter(int number, Type type, ParameterValues planned) implements Expression {}

    record Call(BoundScalar function, List<Expression> arguments) implements Expression {
        @Override
        public Type type() {
            return function.signature().result();
        }
    }

    /**
     * A lenient cast gives NULL where a strict one fails.
     *
     * @param zone is kept only where {@link Casts#needsZone} holds, and is required there
     */
    record Cast(
            Expression input,
            Type type,
            boolean lenient,
            @Nullable Zone zone) implements Expression {
        public Cast {
            zone = Casts.needsZone(input.type(), type)
                    ? Objects.requireNonNull(zone, "a cast of instants needs a time zone")
                    : null;
        }

        /** In the zone of the statement that is being planned, if it needs one. */
        public Cast(Expression input, Type type, boolean lenient) {
            this(input, type, lenient, Casts.needsZone(input.type(), type) ? TaskContext.planningZone() : null);
        }
    }

    /** The result of the first branch whose condition is true. No other branch's result is computed. */
    record Case(List<When> branches, Expression otherwise) implements Expression {
        @Override
        public Type type() {
            return otherwise.type();
        }
    }

    record When(Expression condition, Expression result) implements Serializable {}

    /** The first operand that is not NULL. Later ones are not computed. */
    record Coalesce(List<Expression> operands) implements Expression {
        @Override
        public Type type() {
            return operands.getFirst().type();
        }
    }

    /** The input, or NULL in the rows where it fails on their values. */
    record Try(Expression input) implements Expression {
        @Override
        public Type type() {
            return input.type();
        }
    }

    /**
     * Runs a body for each element of a list. The body is closed: it reads only the parameters, whose ids are their own, and so
     * it is no child of this expression.
     *
     * @param arguments the list, then a reduction's first value, then the values that the body captures
     * @param parameters the element, its position from 1, and then one for each argument after the list
     */
    record Lambda(Mode mode, List<Expression> arguments, List<Column> parameters, Expression body)
            implements Expression {
        public enum Mode {
            TRANSFORM,
            FILTER,
            /** Gives each result to the next element's run, and fails on an empty list. The first element is skipped. */
            REDUCE,
            /** As REDUCE, from the first element on. */
            FOLD
        }

        @Override
        public Type type() {
            return switch (mode) {
                case TRANSFORM -> Type.list(body.type());
                case FILTER -> arguments.getFirst().type();
                case REDUCE, FOLD -> body.type();
            };
        }
    }

    /** The expressions that are evaluated as selections of rows. */
    sealed interface Condition extends Expression {
        @Override
        default Type type() {
            return Type.BOOLEAN;
        }
    }

    record Comparison(Relation relation, Expression left, Expression right) implements Condition {}

    record And(List<Expression> operands) implements Condition {}

    record Or(List<Expression> operands) implements Condition {}

    record Not(Expression input) implements Condition {}

    record IsNull(Expression input) implements Condition {}

    /** IN with constants of the input's type, which may repeat or be NULL. */
    record InList(Expression input, List<Value> values) implements Condition {}

    /**
     * Passes every row until the operator that produces filter {@code id} publishes it, and from then on at least the
     * rows that matter to that operator. It stands only in a scan's filters, alone or in an OR of its kind.
     */
    record DynamicFilter(int id, Expression input) implements Condition {}

    /**
     * Passes at least the rows in which a condition is true or fails, and never fails itself. It removes rows early where the
     * condition must wait for its {@linkplain Guards guards}, and so stands only below that condition.
     */
    record Prefilter(Expression condition) implements Condition {}
}
