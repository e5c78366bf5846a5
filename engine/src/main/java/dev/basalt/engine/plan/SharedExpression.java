package dev.basalt.engine.plan;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A large expression that is used several times, such as that of an alias or the first argument of NULLIF. It means the same as
 * its input. {@link Expressions#share} makes one.
 *
 * <p>These make an expression a graph, whose tree may be exponentially larger. So a walk visits each only once, or takes its answer
 * from what is kept here, and an evaluator computes each at most once per row.
 */
public final class SharedExpression implements Expression {
    private static final long serialVersionUID = 1;

    /** Keeping all columns of each link would take quadratic space for a chain that reads a new one at each. */
    private static final int MOST_KEPT_COLUMNS = 16;

    private final Expression input;
    private final Type type;
    private final int size;
    private final boolean isVolatile;
    private final boolean canFail;

    /** The columns that it reads, in order of first use. Of more than the most, only the first few. */
    private final List<Column> firstColumns;

    private transient int hash;

    /** An equal one that it has been compared with, which saves comparing their parts again. */
    private transient @Nullable SharedExpression twin;

    public SharedExpression(Expression input) {
        this.input = input;
        this.type = input.type();
        this.size = Expressions.size(input);
        this.isVolatile = Expressions.isVolatile(input);
        this.canFail = Expressions.canFail(input);
        this.firstColumns = Expressions.firstColumns(input, MOST_KEPT_COLUMNS + 1);
        this.hash = computeHash();
    }

    public Expression input() {
        return input;
    }

    @Override
    public Type type() {
        return type;
    }

    int size() {
        return size;
    }

    boolean isVolatile() {
        return isVolatile;
    }

    boolean canFail() {
        return canFail;
    }

    List<Column> firstColumns() {
        return firstColumns;
    }

    boolean keepsAllColumns() {
        return firstColumns.size() <= MOST_KEPT_COLUMNS;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof SharedExpression that)) {
            return false;
        }
        if (this == that || isTwinOf(that) || that.isTwinOf(this)) {
            return true;
        }
        TaskContext.checkpoint();
        if (hashCode() != that.hashCode() || size != that.size || !input.equals(that.input)) {
            return false;
        }
        twin = that;
        return true;
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = computeHash();
        }
        return hash;
    }

    @Override
    public String toString() {
        return ExpressionText.of(this);
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isTwinOf(SharedExpression other) {
        return twin == other;
    }

    private int computeHash() {
        int mixed = mix(input.hashCode(), leafHash(input));
        return mixed == 0 ? 1 : mixed;
    }

    /** A record's hash is linear in its parts', and so loses low bits wherever a part is used twice. This one does not. */
    private static int leafHash(Expression expression) {
        List<Expression> children =
                expression instanceof SharedExpression ? List.of() : Expressions.children(expression);
        int hash = children.isEmpty() ? expression.hashCode() : 1;
        for (Expression child : children) {
            hash = mix(hash, leafHash(child));
        }
        return hash;
    }

    private static int mix(int one, int other) {
        long product = (((long) one << 32) + other) * 0x9E3779B97F4A7C15L;
        return (int) (product ^ (product >>> 32));
    }
}
