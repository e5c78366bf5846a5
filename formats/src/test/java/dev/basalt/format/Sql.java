package dev.basalt.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Database;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.session.ValueText;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A database for a test, with a folder that {@code @} stands for in statements. Closing it checks that no memory is reserved. */
public final class Sql implements AutoCloseable {
    private final Database database = new Database();
    private final Session session = database.connect();
    private final Path folder;

    public Sql(Path folder) {
        this.folder = folder;
    }

    /** Each row as its values' texts with bars between them. */
    public List<String> rows(String sql) {
        List<String> lines = new ArrayList<>();
        if (session.execute(sql.replace("'@", "'" + folder), List.of(), new Cancellation()) instanceof Rows rows) {
            try (rows) {
                List<ValueText> printers = rows.types().stream()
                        .map(type -> new ValueText(type, Zone.UTC))
                        .toList();
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    List<String[]> columns = new ArrayList<>();
                    for (ValueText printer : printers) {
                        columns.add(printer.of(batch.column(columns.size()), batch.size()));
                    }
                    IntStream.range(0, batch.size())
                            .forEach(row -> lines.add(columns.stream()
                                    .map(texts -> String.valueOf(texts[row]))
                                    .collect(Collectors.joining("|"))));
                }
            }
        }
        return lines;
    }

    /** A table on one line: its columns, and then its rows, with slashes between those. */
    public String table(String from) {
        String columns =
                String.join(", ", rows("SELECT column_name || ' ' || column_type FROM (DESCRIBE FROM " + from + ")"));
        return Stream.concat(Stream.of(columns), rows("FROM " + from).stream()).collect(Collectors.joining(" / "));
    }

    public Path write(String name, String text) {
        return write(name, text.getBytes(UTF_8));
    }

    public Path write(String name, byte[] bytes) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        database.close();
        assertThat(database.memory().reserved()).isZero();
    }
}
