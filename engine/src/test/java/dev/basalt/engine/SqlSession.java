package dev.basalt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Database;
import dev.basalt.engine.session.Result;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.session.ValueText;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A fresh database for a test, which must have given all its memory back by the time it is closed. */
public final class SqlSession implements AutoCloseable {
    private final Database database = new Database();
    private final Session session = database.connect();

    public Rows start(String sql, Cancellation cancellation) {
        return (Rows) session.execute(sql, List.of(), cancellation);
    }

    /** The rows, each as its values with " | " between them. */
    public List<String> run(String sql) {
        return lines(session.execute(sql, List.of(), new Cancellation()));
    }

    public static List<String> lines(Result result) {
        List<String> lines = new ArrayList<>();
        if (result instanceof Rows rows) {
            try (rows) {
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    lines.addAll(lines(batch, rows.types()));
                }
            }
        }
        return lines;
    }

    public static List<String> lines(Batch batch, List<Type> types) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> IntStream.range(0, types.size())
                        .mapToObj(column -> ValueText.of(batch.column(column).get(types.get(column), row), Zone.UTC))
                        .collect(Collectors.joining(" | ")))
                .toList();
    }

    public long reservedBytes() {
        return database.memory().reserved();
    }

    @Override
    public void close() {
        database.close();
        assertThat(reservedBytes()).isZero();
    }
}
