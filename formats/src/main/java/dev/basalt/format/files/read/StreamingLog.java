package dev.basalt.format.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.vector.Slice;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.files.Hive;
import dev.basalt.format.files.Job;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code _spark_metadata} of a folder that Spark's streaming writes. It names the files that were committed; others
 * are those of failed batches, whose rows were written again. Each batch has a log, named by its number, with a line
 * of JSON for each file. A log named {@code N.compact} stands for all up to N.
 */
final class StreamingLog {
    static final String FOLDER = "_spark_metadata";

    private static final Pattern BATCH = Pattern.compile("(\\d{1,18})(\\.compact)?");
    private static final int BUFFER_BYTES = 1 << 20;

    private record Entry(String path, boolean added) {}

    private StreamingLog() {}

    /** The paths of the committed files, in full and as they were when written. */
    static Set<String> committed(String table, List<StoredFile> logs, FileContext fileContext) {
        Map<Long, StoredFile> batches = new TreeMap<>();
        long first = 0;
        long last = -1;
        for (StoredFile log : logs) {
            Matcher name = BATCH.matcher(FileNames.parts(log.name()).getLast());
            if (name.matches()) {
                long number = Long.parseLong(name.group(1));
                last = Math.max(last, number);
                if (name.group(2) != null) {
                    first = Math.max(first, number);
                    batches.put(number, log);
                }
                batches.putIfAbsent(number, log);
            }
        }
        List<StoredFile> needed = new ArrayList<>();
        for (long number = first; number <= last; number++) {
            StoredFile log = batches.get(number);
            if (log == null) {
                throw ErrorCode.CORRUPT_FILE.error(
                        "\"%s\": its %s lacks batch %d, so its rows are not known".formatted(table, FOLDER, number));
            }
            needed.add(log);
        }
        Set<String> paths = new HashSet<>();
        for (List<Entry> entries : Job.map(fileContext, needed, log -> entries(log))) {
            for (Entry entry : entries) {
                if (entry.added) {
                    paths.add(entry.path);
                } else {
                    paths.remove(entry.path);
                }
            }
        }
        return paths;
    }

    private static List<Entry> entries(StoredFile log) {
        List<Entry> entries = new ArrayList<>();
        JsonDocument json = new JsonDocument();
        boolean[] started = {false};
        forEachLine(log, line -> {
            if (!started[0]) {
                if (!new String(line, UTF_8).strip().equals("v1")) {
                    throw log.corrupt("it is not a log of Spark's streaming in version 1");
                }
                started[0] = true;
            } else if (line.length > 0) {
                if (!json.parse(new Slice().wrap(line, 0, line.length)) || json.shape(0) != JsonDocument.Shape.OBJECT) {
                    throw log.corrupt("a line is not a JSON object");
                }
                String uri = text(json, "path").orElseThrow(() -> log.corrupt("a line names no file"));
                entries.add(new Entry(Hive.decode(uri), !text(json, "action").equals(Optional.of("delete"))));
            }
        });
        return entries;
    }

    private static Optional<String> text(JsonDocument json, String key) {
        int node = json.member(0, new Slice().wrap(key.getBytes(UTF_8), 0, key.length()));
        return node >= 0 && json.isString(node) ? Optional.of(json.string(node).toString()) : Optional.empty();
    }

    private static void forEachLine(StoredFile log, Consumer<byte[]> action) {
        byte[] buffer = new byte[(int) Math.min(log.size(), BUFFER_BYTES)];
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try (Storage.Input input = Storage.read(log)) {
            for (long position = 0; position < log.size(); position += buffer.length) {
                TaskContext.checkpoint();
                int length = (int) Math.min(buffer.length, log.size() - position);
                input.read(position, buffer, 0, length);
                int start = 0;
                for (int at = 0; at < length; at++) {
                    if (buffer[at] == '\n') {
                        line.write(buffer, start, at - start);
                        action.accept(line.toByteArray());
                        line.reset();
                        start = at + 1;
                    }
                }
                line.write(buffer, start, length - start);
                if (line.size() > BUFFER_BYTES) {
                    throw log.corrupt("a line is too long to name a file");
                }
            }
        }
        action.accept(line.toByteArray());
    }
}
