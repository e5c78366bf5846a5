package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.syntax.lex.Token;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.TableRef;

/** What follows TABLESAMPLE or USING SAMPLE: {@code size (method, seed)} or {@code method (size) REPEATABLE (seed)}. */
final class SampleParser {
    private SampleParser() {}

    static TableRef sample(Tokens in, TableRef source) {
        int position = in.position();
        String method = in.at(Token.Kind.WORD) ? method(in) : null;
        boolean enclosed = in.accept("(");
        Expr size = number(in);
        boolean percent = in.accept("%") || in.accept("PERCENT");
        if (!percent) {
            in.accept("ROWS");
        }
        Expr seed = null;
        if (enclosed) {
            in.expect(")");
        } else if (method == null && in.accept("(")) {
            method = method(in);
            seed = in.accept(",") ? number(in) : null;
            in.expect(")");
        }
        if (seed == null && in.accept("REPEATABLE", "(")) {
            seed = number(in);
            in.expect(")");
        }
        TableRef.SampleUnit unit = !percent
                ? TableRef.SampleUnit.ROWS
                : "RESERVOIR".equals(method) ? TableRef.SampleUnit.SHARE : TableRef.SampleUnit.CHANCE;
        return new TableRef.Sample(source, size, unit, seed, position);
    }

    private static String method(Tokens in) {
        if (!in.at("RESERVOIR") && !in.at("BERNOULLI") && !in.at("SYSTEM")) {
            throw in.unexpected("RESERVOIR, BERNOULLI or SYSTEM");
        }
        return in.next().key();
    }

    private static Expr number(Tokens in) {
        if (!in.peek().isNumber() && !in.at(Token.Kind.PARAMETER)) {
            throw in.unexpected("a number");
        }
        return PrimaryParser.primary(in);
    }
}
