package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Token;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.Statement.Action;
import dev.basalt.engine.syntax.tree.Statement.Match;
import dev.basalt.engine.syntax.tree.Statement.MergeClause;
import dev.basalt.engine.syntax.tree.TableRef;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The statements that change rows. */
final class ChangeParser {
    private ChangeParser() {}

    static Statement change(Tokens in) {
        Token verb = in.next();
        int position = verb.start();
        Statement change = switch (verb.key()) {
            case "INSERT" -> insert(in, position);
            case "UPDATE" -> update(in, position);
            case "DELETE" -> delete(in, position);
            case "MERGE" -> merge(in, position);
            default -> truncate(in, position);
        };
        return in.accept("RETURNING") ? new Statement.Returning(change, in.list(SelectParser::item), position) : change;
    }

    private static Statement insert(Tokens in, int position) {
        Action shorthand =
                in.accept("OR", "REPLACE") ? Action.UPDATE : in.accept("OR", "IGNORE") ? Action.NOTHING : null;
        in.expect("INTO");
        Name table = in.qualifiedName("a table name");
        String alias = in.accept("AS") ? in.name("an alias") : null;
        boolean byName = !in.accept("BY", "POSITION") && in.accept("BY", "NAME");
        List<String> columns = byName || QueryParser.atParenthesized(in) ? List.of() : in.optionalColumnNames();
        QueryNode source = in.accept("DEFAULT", "VALUES") ? null : QueryParser.query(in);
        Statement.Upsert upsert = shorthand != null
                ? new Statement.Upsert(List.of(), bare(Match.BOTH, null, shorthand, position))
                : in.accept("ON", "CONFLICT") ? onConflict(in) : null;
        return new Statement.Insert(table, alias, columns, byName, source, upsert, position);
    }

    private static Statement.Upsert onConflict(Tokens in) {
        in.refuse("ON", "CONSTRAINT");
        List<String> key = in.optionalColumnNames();
        if (in.at("WHERE")) {
            throw ErrorCode.BINDING.error(
                    "the key of ON CONFLICT takes no WHERE; write the condition last, as in DO UPDATE SET ... WHERE ...",
                    in.position());
        }
        int position = in.position();
        in.expect("DO");
        if (in.accept("NOTHING")) {
            return new Statement.Upsert(key, bare(Match.BOTH, null, Action.NOTHING, position));
        }
        in.expect("UPDATE");
        List<Statement.Assignment> assignments = set(in);
        return new Statement.Upsert(
                key, updating(Match.BOTH, ExpressionParser.after(in, "WHERE"), assignments, position));
    }

    private static Statement update(Tokens in, int position) {
        TableRef.Table table = target(in);
        List<Statement.Assignment> assignments = set(in);
        TableRef from = in.accept("FROM") ? TableRefParser.from(in) : null;
        return new Statement.Update(table, assignments, from, ExpressionParser.after(in, "WHERE"), position);
    }

    private static List<Statement.Assignment> set(Tokens in) {
        in.expect("SET");
        return in.list(ChangeParser::assignments).stream().flatMap(List::stream).toList();
    }

    private static List<Statement.Assignment> assignments(Tokens in) {
        int position = in.position();
        List<String> columns = in.at("(") ? in.optionalColumnNames() : List.of(in.name("a column name"));
        in.expect("=");
        if (columns.size() > 1 && QueryParser.atParenthesized(in)) {
            throw in.unsupported("assigning a subquery to a list of columns");
        }
        List<Expr> values = columns.size() == 1
                ? List.of(ExpressionParser.expression(in))
                : in.parenthesized(ExpressionParser::expression);
        if (values.size() != columns.size()) {
            throw ErrorCode.SYNTAX.error(
                    values.size() + " values are given for " + columns.size() + " columns", position);
        }
        return IntStream.range(0, columns.size())
                .mapToObj(index -> new Statement.Assignment(columns.get(index), values.get(index), position))
                .toList();
    }

    private static Statement delete(Tokens in, int position) {
        in.expect("FROM");
        TableRef.Table table = target(in);
        TableRef using = in.accept("USING") ? TableRefParser.from(in) : null;
        return new Statement.Delete(table, using, ExpressionParser.after(in, "WHERE"), position);
    }

    private static Statement truncate(Tokens in, int position) {
        in.accept("TABLE");
        Name name = in.qualifiedName("a table name");
        return new Statement.Delete(new TableRef.Table(name, null, name.position()), null, null, position);
    }

    private static Statement merge(Tokens in, int position) {
        in.expect("INTO");
        TableRef.Table table = target(in);
        in.expect("USING");
        TableRef source = TableRefParser.joined(in);
        Expr on = ExpressionParser.after(in, "ON");
        if (on == null && !in.accept("USING")) {
            throw in.unexpected("ON or USING");
        }
        List<String> using = on == null ? in.parenthesized(tokens -> tokens.name("a column name")) : List.of();
        List<MergeClause> clauses = new ArrayList<>();
        do {
            clauses.add(clause(in));
        } while (in.at("WHEN"));
        return new Statement.Merge(table, source, on, using, List.copyOf(clauses), position);
    }

    private static MergeClause clause(Tokens in) {
        in.expect("WHEN");
        boolean matched = !in.accept("NOT");
        in.expect("MATCHED");
        Match match = matched
                ? Match.BOTH
                : !in.accept("BY", "TARGET") && in.accept("BY", "SOURCE") ? Match.TARGET_ONLY : Match.SOURCE_ONLY;
        Expr condition = ExpressionParser.after(in, "AND");
        in.expect("THEN");
        int position = in.position();
        if (in.accept("DO", "NOTHING")) {
            return bare(match, condition, Action.NOTHING, position);
        }
        if (in.accept("ERROR")) {
            List<Expr> message = in.at("WHEN") || in.at("RETURNING") || in.atStatementEnd()
                    ? List.of()
                    : List.of(ExpressionParser.expression(in));
            return new MergeClause(match, condition, Action.ERROR, List.of(), message, false, position);
        }
        if (match != Match.SOURCE_ONLY && in.accept("DELETE")) {
            return bare(match, condition, Action.DELETE, position);
        }
        Action action = match == Match.SOURCE_ONLY ? Action.INSERT : Action.UPDATE;
        in.expect(action.name());
        if (action == Action.UPDATE && !in.accept("SET", "*") && in.at("SET")) {
            return updating(match, condition, set(in), position);
        }
        if (action == Action.INSERT && in.accept("DEFAULT", "VALUES")) {
            return new MergeClause(match, condition, action, List.of(), List.of(), false, position);
        }
        if (action == Action.INSERT && !in.accept("*") && (in.at("(") || in.at("VALUES"))) {
            List<String> columns = in.optionalColumnNames();
            in.expect("VALUES");
            return new MergeClause(
                    match, condition, action, columns, in.parenthesized(ExpressionParser::expression), false, position);
        }
        boolean byName = !in.accept("BY", "POSITION") && in.accept("BY", "NAME");
        return new MergeClause(match, condition, action, List.of(), null, byName, position);
    }

    private static MergeClause bare(Match match, @Nullable Expr condition, Action action, int position) {
        return new MergeClause(match, condition, action, List.of(), null, false, position);
    }

    private static MergeClause updating(
            Match match, @Nullable Expr condition, List<Statement.Assignment> assignments, int position) {
        return new MergeClause(
                match,
                condition,
                Action.UPDATE,
                assignments.stream().map(Statement.Assignment::column).toList(),
                assignments.stream().map(Statement.Assignment::value).toList(),
                false,
                position);
    }

    private static TableRef.Table target(Tokens in) {
        Name name = in.qualifiedName("a table name");
        return new TableRef.Table(name, in.at("SET") ? null : TableRefParser.alias(in, null), name.position());
    }
}
