package dev.basalt.engine.optimize.filter;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Case;
import dev.basalt.engine.plan.Expression.Coalesce;
import dev.basalt.engine.plan.Expression.Condition;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expression.When;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SharedExpression;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Evaluates constant expressions, and brings conditions into the forms that scans and kernels are quickest on.
 *
 * <pre>{@code CAST(a AS BIGINT) > 1 + 1   =>   a > 2}</pre>
 */
public final class ConstantFolding {
    private static final int LONGEST_LISTED_VALUE = 1 << 10;

    private ConstantFolding() {}

    public static Plan apply(Plan plan) {
        UnaryOperator<Expression> simplifier = Expressions.rewriter(ConstantFolding::simplify);
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.Values values
                        ? foldShortValues(values)
                        : Plans.mapExpressions(node, simplifier));
    }

    /** Folds the expressions of a VALUES list. Those with long results stay unfolded, and are computed a batch at a time. */
    private static Plan foldShortValues(Plan.Values values) {
        return Plans.mapExpressions(values, original -> {
            Expression folded = simplify(original);
            if (folded instanceof Constant(Value value) && value.bytes().length > LONGEST_LISTED_VALUE) {
                dropIfComputed(original, folded);
                return original;
            }
            return folded;
        });
    }

    public static Expression simplify(Expression original) {
        return Expressions.rewriter(ConstantFolding::simplify).apply(original);
    }

    private static Expression simplify(Expression original, UnaryOperator<Expression> parts) {
        if (original instanceof Column || original instanceof Constant || original instanceof Expression.Parameter) {
            return original;
        }
        Expression expression = Expressions.mapChildren(original, parts);
        if (original instanceof SharedExpression) {
            return expression;
        }
        if (Expressions.children(expression).stream().allMatch(Constant.class::isInstance)
                && !Expressions.isVolatile(expression)) {
            Expression folded = fold(expression);
            if (folded instanceof Constant) {
                List<Expression> before = Expressions.children(original);
                List<Expression> operands = Expressions.children(expression);
                for (int operand = 0; operand < operands.size(); operand++) {
                    dropIfComputed(before.get(operand), operands.get(operand));
                }
            }
            return folded;
        }
        return switch (expression) {
            case Condition condition -> Conditions.simplify(condition);
            case Expression.Lambda lambda ->
                new Expression.Lambda(lambda.mode(), lambda.arguments(), lambda.parameters(), simplify(lambda.body()));
            case Case choice -> dropSettledBranches(choice);
            case Coalesce coalesce -> dropSettledOperands(coalesce);
            default -> expression;
        };
    }

    /** An expression that fails is left alone: it is an error only if a row gets to it. */
    private static Expression fold(Expression expression) {
        try {
            return new Constant(Constants.evaluate(expression));
        } catch (BasaltException onlyIfReached) {
            return expression;
        }
    }

    /**
     * Releases the memory of a value that folding has just computed. A CASE or COALESCE may merely have picked an existing
     * constant, which is not released.
     */
    private static void dropIfComputed(Expression original, Expression folded) {
        if (folded instanceof Constant(Value value)
                && !(original instanceof Constant
                        || original instanceof SharedExpression
                        || original instanceof Case
                        || original instanceof Coalesce)) {
            Constants.drop(value);
        }
    }

    private static Expression dropSettledBranches(Case choice) {
        List<When> open = new ArrayList<>();
        Expression otherwise = choice.otherwise();
        for (When branch : choice.branches()) {
            if (!(branch.condition() instanceof Constant(Value condition))) {
                open.add(branch);
            } else if (condition.isTrue()) {
                otherwise = branch.result();
                break;
            }
        }
        return open.isEmpty() ? otherwise : new Case(List.copyOf(open), otherwise);
    }

    private static Expression dropSettledOperands(Coalesce coalesce) {
        List<Expression> open = new ArrayList<>();
        for (Expression operand : coalesce.operands()) {
            if (!(operand instanceof Constant(Value value))) {
                open.add(operand);
            } else if (!value.isNull()) {
                open.add(operand);
                break;
            }
        }
        return open.size() == 1 ? open.getFirst() : new Coalesce(List.copyOf(open));
    }
}
