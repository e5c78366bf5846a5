package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.syntax.lex.Token;
import dev.basalt.engine.syntax.tree.Statement;

/** BEGIN, COMMIT, ROLLBACK and the statements of savepoints. */
final class TransactionParser {
    private TransactionParser() {}

    static Statement control(Tokens in) {
        Token verb = in.next();
        int position = verb.start();
        if (verb.is("SAVEPOINT")) {
            return new Statement.Savepoint(in.name("a name"), position);
        }
        if (verb.is("RELEASE")) {
            return new Statement.Release(savepoint(in), position);
        }
        if (!in.accept("TRANSACTION")) {
            in.accept("WORK");
        }
        return switch (verb.key()) {
            case "BEGIN", "START" ->
                new Statement.Begin(!in.accept("READ", "WRITE") && in.accept("READ", "ONLY"), position);
            case "COMMIT", "END" -> new Statement.Commit(position);
            default -> new Statement.Rollback(in.accept("TO") ? savepoint(in) : null, position);
        };
    }

    private static String savepoint(Tokens in) {
        in.accept("SAVEPOINT");
        return in.name("the name of a savepoint");
    }
}
