package dev.basalt.cli;

import dev.basalt.engine.vector.Batch;
import java.io.IOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** An array with an object per row and line.  */
final class JsonPrinter implements Printer {
    private final List<JsonValues> values;
    private final Writer out;
    /** Each column's key, quoted and with its colon. */
    private final String[] keys;

    private boolean empty = true;

    JsonPrinter(ResultColumns columns, Writer out) {
        this.values = IntStream.range(0, columns.count())
                .mapToObj(column -> new JsonValues(columns.type(column), columns.zone()))
                .toList();
        this.out = out;
        this.keys = keys(columns);
    }

    @Override
    public void add(Batch batch) throws IOException {
        for (int column = 0; column < keys.length; column++) {
            values.get(column).open(batch.column(column), batch.size());
        }
        StringBuilder json = new StringBuilder();
        for (int row = 0; row < batch.size(); row++) {
            json.append(empty ? "[\n{" : ",\n{");
            empty = false;
            for (int column = 0; column < keys.length; column++) {
                values.get(column)
                        .append(row, json.append(column > 0 ? "," : "").append(keys[column]));
            }
            json.append('}');
        }
        out.append(json);
    }

    @Override
    public void end() throws IOException {
        out.write(empty ? "[]\n" : "\n]\n");
    }

    /** Most readers keep only one of two equal keys, so a repeated name gets a number. */
    private static String[] keys(ResultColumns columns) {
        Set<String> taken = new HashSet<>(
                IntStream.range(0, columns.count()).mapToObj(columns::name).toList());
        Set<String> seen = new HashSet<>();
        String[] keys = new String[columns.count()];
        for (int column = 0; column < keys.length; column++) {
            String key = columns.name(column);
            if (!seen.add(key)) {
                for (int number = 1; !taken.add(key); number++) {
                    key = columns.name(column) + "_" + number;
                }
            }
            keys[column] =
                    JsonValues.string(new StringBuilder(), key).append(':').toString();
        }
        return keys;
    }
}
