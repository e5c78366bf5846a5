package dev.basalt.jdbc;

import dev.basalt.bridge.TableAppender;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Recognizes the statements that write, and appends the rows of the plainest of them in bulk. */
final class Writes {
    private Writes() {}

    /** A statement that does not parse writes nothing. */
    static boolean writes(String sql) {
        try {
            return writes(Parser.parseStatement(sql));
        } catch (BasaltException | StackOverflowError ignored) {
            return false;
        }
    }

    /** The table of an {@code INSERT ... VALUES (?, ...)} whose parameters are just its columns, in order. */
    static Optional<MemoryTable> appendTarget(String sql, Session session) {
        if (Parser.parseStatement(sql) instanceof Statement.Insert insert
                && !insert.byName()
                && insert.upsert() == null
                && insert.source() instanceof QueryNode.Values values
                && values.rows().size() == 1
                && session.database()
                                .catalog()
                                .schema(
                                        insert.table().qualifier().isEmpty()
                                                ? List.of(session.schema())
                                                : insert.table().qualifier())
                                .flatMap(schema -> schema.find(insert.table().last()))
                                .orElse(null)
                        instanceof MemoryTable table
                && table.definition().takesAnyRows()) {
            List<Expr> row = values.rows().getFirst();
            List<String> listed = insert.columns();
            boolean plain = row.size() == table.columns().size()
                    && (listed.isEmpty() || listed.size() == row.size())
                    && IntStream.range(0, row.size())
                            .allMatch(index -> row.get(index) instanceof Expr.Parameter parameter
                                    && parameter.index() == index + 1
                                    && (listed.isEmpty()
                                            || listed.get(index)
                                                    .equalsIgnoreCase(table.columns()
                                                            .get(index)
                                                            .name())));
            return plain ? Optional.of(table) : Optional.empty();
        }
        return Optional.empty();
    }

    /** Returns how many rows went in. It stops before one that fails, whose statement then runs as usual and reports why. */
    static int append(MemoryTable table, List<List<Value>> rows, Zone zone) {
        TableAppender appender = new TableAppender(table, zone);
        int stored = 0;
        int ended = 0;
        try {
            for (List<Value> row : rows) {
                row.forEach(appender::add);
                appender.endRow();
                stored = ++ended - appender.pending();
            }
        } catch (BasaltException ignored) {
            // The rows before it still go in.
        }
        try {
            int pending = appender.pending();
            appender.flush();
            return stored + pending;
        } catch (BasaltException unused) {
            return stored;
        }
    }

    private static boolean writes(Statement statement) {
        return switch (statement) {
            case Statement.Select select -> false;
            case Statement.Set set -> false;
            case Statement.Reset reset -> false;
            case Statement.SetVariable setVariable -> false;
            case Statement.Use use -> false;
            case Statement.Idle idle -> false;
            case Statement.Explain explain -> explain.analyze() && writes(explain.statement());
            default -> true;
        };
    }
}
