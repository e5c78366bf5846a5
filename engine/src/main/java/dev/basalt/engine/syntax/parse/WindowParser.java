package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.OrderItem;
import dev.basalt.engine.syntax.tree.WindowSpec;
import dev.basalt.engine.syntax.tree.WindowSpec.Bound;
import dev.basalt.engine.syntax.tree.WindowSpec.BoundKind;
import dev.basalt.engine.syntax.tree.WindowSpec.Exclusion;
import java.util.List;

/** Window definitions and their frames. */
final class WindowParser {
    private WindowParser() {}

    /** What follows OVER: a window's name, or a definition. */
    static WindowSpec over(Tokens in) {
        int position = in.position();
        return in.at("(")
                ? definition(in)
                : new WindowSpec(in.name("a window name or \"(\""), List.of(), List.of(), null, position);
    }

    static WindowSpec definition(Tokens in) {
        int position = in.position();
        in.expect("(");
        String base = in.peek().isName() && !in.at("PARTITION") && !atFrame(in) ? in.bareAlias() : null;
        List<Expr> partitionBy = List.of();
        if (in.accept("PARTITION")) {
            in.expect("BY");
            partitionBy = in.list(ExpressionParser::expression);
        }
        List<OrderItem> orderBy = QueryParser.orderBy(in);
        WindowSpec.Frame frame = atFrame(in) ? frame(in) : null;
        in.expect(")");
        return new WindowSpec(base, partitionBy, orderBy, frame, position);
    }

    private static boolean atFrame(Tokens in) {
        return in.at("ROWS") || in.at("RANGE") || in.at("GROUPS");
    }

    private static WindowSpec.Frame frame(Tokens in) {
        int position = in.position();
        WindowSpec.Unit unit = WindowSpec.Unit.valueOf(in.next().key());
        boolean between = in.accept("BETWEEN");
        Bound start = bound(in);
        Bound end = new Bound(BoundKind.CURRENT_ROW, null);
        if (between) {
            in.expect("AND");
            end = bound(in);
        }
        if (start.kind() == BoundKind.UNBOUNDED_FOLLOWING || end.kind() == BoundKind.UNBOUNDED_PRECEDING) {
            throw ErrorCode.SYNTAX.error(
                    "a frame cannot start at UNBOUNDED FOLLOWING or end at UNBOUNDED PRECEDING", position);
        }
        return new WindowSpec.Frame(unit, start, end, exclusion(in));
    }

    private static Bound bound(Tokens in) {
        if (in.accept("UNBOUNDED", "PRECEDING")) {
            return new Bound(BoundKind.UNBOUNDED_PRECEDING, null);
        } else if (in.accept("UNBOUNDED", "FOLLOWING")) {
            return new Bound(BoundKind.UNBOUNDED_FOLLOWING, null);
        } else if (in.accept("CURRENT", "ROW")) {
            return new Bound(BoundKind.CURRENT_ROW, null);
        }
        Expr offset = ExpressionParser.expression(in);
        if (!in.at("PRECEDING") && !in.at("FOLLOWING")) {
            throw in.unexpected("PRECEDING or FOLLOWING");
        }
        return new Bound(BoundKind.valueOf(in.next().key()), offset);
    }

    private static Exclusion exclusion(Tokens in) {
        if (!in.accept("EXCLUDE") || in.accept("NO", "OTHERS")) {
            return Exclusion.NO_OTHERS;
        } else if (in.accept("CURRENT", "ROW")) {
            return Exclusion.CURRENT_ROW;
        } else if (in.at("GROUP") || in.at("TIES")) {
            return Exclusion.valueOf(in.next().key());
        }
        throw in.unexpected("CURRENT ROW, GROUP, TIES or NO OTHERS");
    }
}
