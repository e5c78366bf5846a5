package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.DefaultOrder;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Applies a connection's {@link DefaultOrder} to the functions that sort a list, whose kernels know only the standard one. */
final class ListOrders {
    private ListOrders() {}

    /** The call with its direction and its place of NULLs spelled out. Null if it sorts no list, or can stay as it is. */
    static @Nullable Expression spelledOut(String name, List<Operand> operands, DefaultOrder order) {
        if (order.equals(DefaultOrder.STANDARD)) {
            return null;
        }
        boolean reversed = FunctionRegistry.plays(name, Role.SORTS_LIST_DESCENDING);
        if (!reversed
                && !FunctionRegistry.plays(name, Role.SORTS_LIST)
                && !FunctionRegistry.plays(name, Role.GRADES_LIST)) {
            return null;
        }
        // Wrong arguments are reported of the call as it was written.
        Expression unused = CallBinder.scalar(name, operands);
        boolean descending = order.descending() != reversed;
        String nulls = null;
        for (Operand operand : operands.subList(1, operands.size())) {
            if (!(operand.expression() instanceof Expression.Constant(Value option)) || option.isNull()) {
                return null;
            }
            String word = Casts.toText(option).toUpperCase(Locale.ROOT);
            if (word.startsWith("NULLS")) {
                nulls = word;
            } else {
                descending = word.equals("DESC");
            }
        }
        return CallBinder.scalar(
                reversed ? "list_sort" : name,
                List.of(
                        operands.getFirst(),
                        text(descending ? "DESC" : "ASC"),
                        text(nulls != null ? nulls : order.hasNullsFirst(descending) ? "NULLS FIRST" : "NULLS LAST")));
    }

    private static Operand text(String text) {
        return Operand.of(new Expression.Constant(Value.of(text)));
    }
}
