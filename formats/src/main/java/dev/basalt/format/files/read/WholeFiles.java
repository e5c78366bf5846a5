package dev.basalt.format.files.read;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.bytes.Utf8Validator;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Files as rows. A file is opened only if its content is wanted for a row that has passed the scan's other conditions.
 *
 * @param content the type of a file's bytes, or NULL where there is only a column of names
 * @param splits the files of each split, which are few enough to be held at once
 */
record WholeFiles(String name, Type content, List<List<StoredFile>> splits) implements TableSource {
    private static final int CONTENT = 1;
    private static final int SIZE = 2;
    private static final int MODIFIED = 3;

    private static final long SPLIT_BYTES = 1 << 20;

    /** What opening a file counts as, so that threads share many small files too. */
    private static final long FILE_BYTES = SPLIT_BYTES / 64;

    private static final int SPLIT_NAMES = 4096;
    private static final long LONGEST_VALUE = Integer.MAX_VALUE - 64;
    private static final int NANOS_PER_MICRO = 1000;

    static WholeFiles of(String name, Type content, List<StoredFile> files) {
        List<List<StoredFile>> splits = new ArrayList<>();
        long room = -1;
        for (StoredFile file : files) {
            long weight = content.equals(Type.NULL) ? SPLIT_BYTES / SPLIT_NAMES : FILE_BYTES + file.size();
            if (weight > room) {
                splits.add(new ArrayList<>());
                room = SPLIT_BYTES;
            }
            splits.getLast().add(file);
            room -= weight;
        }
        return new WholeFiles(name, content, splits);
    }

    @Override
    public List<Field> fields() {
        return content.equals(Type.NULL)
                ? List.of(new Field("file", Type.VARCHAR))
                : List.of(
                        new Field("filename", Type.VARCHAR),
                        new Field("content", content),
                        new Field("size", Type.BIGINT),
                        new Field("last_modified", Type.TIMESTAMPTZ));
    }

    @Override
    public long rowCount() {
        return splits.stream().mapToLong(List::size).sum();
    }

    @Override
    public int splitCount() {
        return splits.size();
    }

    @Override
    public long storedBytes(int field) {
        return field == CONTENT
                ? splits.stream()
                        .flatMap(List::stream)
                        .mapToLong(file -> FILE_BYTES + file.size())
                        .sum()
                : rowCount();
    }

    @Override
    public TableSource onlySplits(int[] wanted) {
        return new WholeFiles(
                name, content, IntStream.of(wanted).mapToObj(splits::get).toList());
    }

    @Override
    public SplitReader open(List<Integer> fields, ScanOptions options) {
        return new Reader(fields, options.memory().sibling());
    }

    private final class Reader implements SplitReader {
        private final List<Integer> wanted;
        private final FlatVector[] vectors;

        /** Holds the contents of the current batch. */
        private final Reservation memory;

        private List<StoredFile> files = List.of();
        private int first;
        private int size;

        Reader(List<Integer> wanted, Reservation memory) {
            this.wanted = wanted;
            this.memory = memory;
            this.vectors = wanted.stream()
                    .map(field -> FlatVector.create(fields().get(field).type()))
                    .toArray(FlatVector[]::new);
        }

        @Override
        public void start(int split) {
            files = splits.get(split);
            first = 0;
            size = 0;
        }

        @Override
        public int next(int maxRows) {
            memory.close();
            first += size;
            size = Math.min(maxRows, files.size() - first);
            return size;
        }

        @Override
        public Vector read(int column, int @Nullable [] rows, int count) {
            FlatVector vector = vectors[column];
            vector.reset(count);
            for (int i = 0; i < count; i++) {
                StoredFile file = files.get(first + (rows == null ? i : rows[i]));
                switch (wanted.get(column)) {
                    case CONTENT -> load(file, (ViewVector) vector, i);
                    case SIZE -> vector.set(i, Value.of(file.size()));
                    // A web server need not tell the time.
                    case MODIFIED ->
                        vector.set(
                                i,
                                file.isRemote() && file.modified() == 0
                                        ? Value.nullOf(Type.TIMESTAMPTZ)
                                        : Value.ofBits(
                                                Type.TIMESTAMPTZ, Math.floorDiv(file.modified(), NANOS_PER_MICRO)));
                    default -> vector.set(i, Value.of(file.name()));
                }
            }
            return vector;
        }

        private void load(StoredFile file, ViewVector into, int row) {
            if (file.size() > LONGEST_VALUE) {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                        "\"" + file.name() + "\" is larger than the 2 GiB that one value holds");
            }
            TaskContext.checkpoint();
            int length = (int) file.size();
            byte[] bytes = memory.bytes(file.size() + 2 * Long.BYTES);
            try (Storage.Input input = Storage.read(file)) {
                for (long at = 0; at < length; at += SPLIT_BYTES << 3) {
                    TaskContext.checkpoint();
                    input.read(at, bytes, (int) at, (int) Math.min(SPLIT_BYTES << 3, length - at));
                }
            }
            if (content.equals(Type.VARCHAR) && !Utf8Validator.isValid(bytes, 0, length)) {
                throw ErrorCode.INVALID_INPUT.error(
                        "\"" + file.name() + "\" is not UTF-8 text; read_blob gives its bytes");
            }
            into.point(row, bytes, into.addBuffer(bytes), 0, length);
        }

        @Override
        public void close() {
            memory.close();
        }
    }
}
