package dev.basalt.format.files.read;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.source.PageRange;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a {@link FileSet} with one file open at a time, whose buffers go back when the next one is opened. */
final class FileSetReader implements SplitReader {
    private final FileSet set;
    private final List<Integer> fields;
    private final ScanOptions options;

    /** For each column, its number in the file's reader, or -1 if it is constant in this file. */
    private final int[] numbers;

    private final ConstantVector[] constants;
    private final @Nullable Projection[] casts;
    private final Batch uncast = new Batch(1);

    /** The vectors of the open file's reader. */
    private final Scratch scratch = new Scratch();

    private int part = -1;
    private @Nullable Reservation memory;
    private @Nullable SplitReader reader;

    FileSetReader(FileSet set, List<Integer> fields, ScanOptions options) {
        this.set = set;
        this.fields = fields;
        this.options = options;
        this.numbers = new int[fields.size()];
        this.constants = new ConstantVector[fields.size()];
        this.casts = new Projection[fields.size()];
    }

    @Override
    public void start(int split) {
        int wanted = set.partOf(split);
        if (wanted != part) {
            close();
            scratch.over(() -> open(wanted));
        }
        reader().start(set.withinPart(split));
    }

    private SplitReader open(int wanted) {
        MemberFile member = set.member(wanted);
        List<Integer> stored = new ArrayList<>();
        for (int column = 0; column < numbers.length; column++) {
            int field = fields.get(column);
            int index = member.indexes().get(field);
            numbers[column] = index < 0 ? -1 : stored.size();
            casts[column] = null;
            if (index < 0) {
                Value value = set.constant(wanted, field);
                constants[column] = new ConstantVector(value, 1);
                continue;
            }
            stored.add(index);
            Column own =
                    new Column(0, "stored", member.source().fields().get(index).type());
            Type type = set.fields().get(field).type();
            if (!own.type().equals(type)) {
                casts[column] = new Projection(
                        List.of(new Expression.Cast(own, type, false, set.zone())),
                        List.of(own),
                        new EvaluationContext(options.kernels()));
            }
        }
        memory = options.memory().sibling();
        reader = member.source().open(stored, options.withMemory(memory));
        part = wanted;
        return reader;
    }

    @Override
    public @Nullable Dictionary completeDictionary(int column) {
        return isAsStored(column) ? reader().completeDictionary(numbers[column]) : null;
    }

    @Override
    public @Nullable Predicate<Value> mayHave(int column) {
        return isAsStored(column) ? reader().mayHave(numbers[column]) : null;
    }

    @Override
    public List<PageRange> stretches(int column) {
        return isAsStored(column) ? reader().stretches(numbers[column]) : List.of();
    }

    private boolean isAsStored(int column) {
        return numbers[column] >= 0 && casts[column] == null;
    }

    @Override
    public void skip(long rows) {
        reader().skip(rows);
    }

    @Override
    public int next(int maxRows) {
        return scratch.over(() -> reader().next(maxRows));
    }

    @Override
    public Vector read(int column, int @Nullable [] rows, int count) {
        if (numbers[column] < 0) {
            return constants[column].extend(count);
        }
        return scratch.over(() -> readStored(column, rows, count));
    }

    private Vector readStored(int column, int @Nullable [] rows, int count) {
        Vector stored = reader().read(numbers[column], rows, count);
        Projection cast = casts[column];
        if (cast == null) {
            return stored;
        }
        uncast.setSize(count).setColumn(0, stored);
        try {
            return cast.apply(uncast).column(0);
        } catch (BasaltException error) {
            throw error.code()
                    .error(
                            "\"%s\", column \"%s\": %s; union_by_name = true finds a type for all files"
                                    .formatted(
                                            set.file(part).name(),
                                            set.fields().get(fields.get(column)).name(),
                                            error.detail()),
                            error);
        }
    }

    private SplitReader reader() {
        return Objects.requireNonNull(reader);
    }

    @Override
    public void close() {
        try (Reservation reservation = memory;
                SplitReader splitReader = reader) {
            memory = null;
            reader = null;
            part = -1;
            scratch.clear();
        }
    }
}
