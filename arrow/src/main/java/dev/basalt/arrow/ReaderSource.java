package dev.basalt.arrow;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.format.arrow.read.BatchBlock;
import dev.basalt.format.arrow.read.Messages;
import dev.basalt.format.arrow.read.RangeReader;
import dev.basalt.format.arrow.schema.ArrowColumns;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;
import org.jspecify.annotations.Nullable;

/** The batches of an application's reader as a table of one split. */
final class ReaderSource extends LocalSource {
    private static final long serialVersionUID = 1;

    /** What the planner assumes: enough that the stream is seldom the side of a join that is held in memory. */
    private static final long GUESSED_ROWS = 1_000_000;

    private final ArrowColumns columns;
    private final transient Callable<? extends ArrowReader> readers;
    private final boolean closes;

    private ReaderSource(String name, ArrowColumns columns, Callable<? extends ArrowReader> readers, boolean closes) {
        super(name, columns.fields(), GUESSED_ROWS);
        this.columns = columns;
        this.readers = readers;
        this.closes = closes;
    }

    static ReaderSource once(String name, ArrowReader reader) {
        AtomicBoolean taken = new AtomicBoolean();
        Callable<ArrowReader> only = () -> {
            if (taken.getAndSet(true)) {
                throw ErrorCode.INVALID_INPUT.error("the Arrow reader of \"" + name
                        + "\" can be scanned only once; copy it into a table, or register a way to open readers");
            }
            return reader;
        };
        return new ReaderSource(name, calling(name, () -> columnsOf(reader)), only, false);
    }

    static ReaderSource repeatable(String name, Callable<? extends ArrowReader> readers) {
        ArrowColumns columns = calling(name, () -> {
            try (ArrowReader reader = readers.call()) {
                return columnsOf(reader);
            }
        });
        return new ReaderSource(name, columns, readers, true);
    }

    private static ArrowColumns columnsOf(ArrowReader reader) throws IOException {
        Schema schema = new Schema(reader.getVectorSchemaRoot().getSchema().getFields().stream()
                .map(field -> DictionaryUtility.toMessageFormat(field, reader, new HashSet<>()))
                .toList());
        return Messages.columns(schema.serializeAsMessage());
    }

    /** Tells a failure of the application's reader from a fault in the engine. */
    private static <T> T calling(String name, Callable<T> work) {
        Scratch.stopRecycling();
        try {
            return work.call();
        } catch (BasaltException e) {
            throw e;
        } catch (Exception e) {
            throw (e instanceof IOException ? ErrorCode.IO : ErrorCode.INVALID_INPUT)
                    .error("the Arrow reader of \"" + name + "\" failed with " + e, e);
        }
    }

    @Override
    public boolean isRepeatable() {
        return false;
    }

    @Override
    public int splitCount() {
        return 1;
    }

    @Override
    public SplitReader open(List<Integer> fields, ScanOptions options) {
        return new Scan(
                fields.stream()
                        .map(field -> RangeReader.Wanted.of(columns, field))
                        .toList(),
                options);
    }

    private final class Scan extends RangeReader {
        private @Nullable ArrowReader reader;
        private long batches;

        Scan(List<Wanted> wanted, ScanOptions options) {
            super(name(), wanted, options, false);
        }

        @Override
        protected void open(int split) {
            ArrowReader opened = calling(name(), readers);
            reader = opened;
            if (!calling(name(), () -> columnsOf(opened)).equals(columns)) {
                throw ErrorCode.INVALID_INPUT.error(
                        "the Arrow reader of \"" + name() + "\" has another schema than when it was registered");
            }
        }

        @Override
        protected @Nullable Range nextRange() {
            TaskContext.checkpoint();
            ArrowReader open = Objects.requireNonNull(reader);
            if (!calling(name(), open::loadNextBatch)) {
                return null;
            }
            VectorSchemaRoot root = calling(name(), open::getVectorSchemaRoot);
            return new Range(
                    LoadedBuffers.of(root.getFieldVectors(), root.getRowCount()), batches++, 0, root.getRowCount());
        }

        /** A reader can change a dictionary in place with any batch. */
        @Override
        public Long version(long id) {
            return batches;
        }

        @Override
        public List<BatchBlock> parts(long id) {
            FieldVector values = calling(
                    name(), () -> Objects.requireNonNull(reader).lookup(id).getVector());
            return List.of(LoadedBuffers.of(List.of(values), values.getValueCount()));
        }

        @Override
        public void close() {
            ArrowReader open = reader;
            reader = null;
            if (open != null && closes) {
                calling(name(), () -> {
                    open.close();
                    return true;
                });
            }
        }
    }
}
