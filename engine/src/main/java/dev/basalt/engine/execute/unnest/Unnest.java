package dev.basalt.engine.execute.unnest;

import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.Transform;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.ListReader;
import dev.basalt.engine.kernel.Picker;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a row per element, a batch at a time however long the lists are. The other columns are gathered, and keep their encodings. */
public final class Unnest implements Transform {
    private final Plan.Unnest plan;
    private final int batchSize;
    private final Projection lists;
    private final ListReader[] readers;
    private final Picker[] picks;
    private final @Nullable DictionaryVector[] labels;

    /** For each output column, its position in the input or -1, and its position among the elements or -1. The ordinal has neither. */
    private final int[] inputIndexes;

    private final int[] listIndexes;
    private final Gatherer[] gatherers;
    private final boolean wantsOwners;
    private final boolean wantsOrdinals;
    private final int[] owners;
    private final LongVector ordinals;
    private final Batch output;
    private Batch input = new Batch(0);

    /** The rows whose lists are at hand, and the current one among them. */
    private int rows;

    private int row;

    /** For each of those rows, how many rows it gives: the length of its longest list. */
    private int[] lengths = {};

    /** How many of the current row's elements have come out. */
    private int done;

    private Unnest(Plan.Unnest plan, Flow source, List<Column> columns) {
        this.plan = plan;
        batchSize = BatchSizes.rows(
                source.context(),
                Stream.concat(columns.stream(), plan.elements().stream())
                        .distinct()
                        .toList());
        lists = new Projection(plan.lists(), source.layout(), source.context().evaluation());
        readers = plan.lists().stream().map(list -> new ListReader(list.type())).toArray(ListReader[]::new);
        picks = plan.elements().stream()
                .map(element -> new Picker(element.type()))
                .toArray(Picker[]::new);
        labels = new DictionaryVector[picks.length];
        inputIndexes = source.indexes(columns);
        listIndexes = columns.stream().mapToInt(plan.elements()::indexOf).toArray();
        gatherers = columns.stream().map(column -> new Gatherer()).toArray(Gatherer[]::new);
        wantsOwners = Arrays.stream(inputIndexes).anyMatch(index -> index >= 0);
        wantsOrdinals = IntStream.range(0, columns.size())
                .anyMatch(column -> inputIndexes[column] < 0 && listIndexes[column] < 0);
        owners = new int[batchSize + 1];
        ordinals = new LongVector(new long[batchSize]);
        output = new Batch(columns.size());
    }

    public static Flow plan(Plan.Unnest plan, Flow input, Profile profile, List<Column> output) {
        return input.then(profile, output, () -> new Unnest(plan, input, output));
    }

    @Override
    public void accept(Batch batch) {
        input = batch;
        row = 0;
        rows = 0;
        lists.start(batch);
    }

    /** Computes the lists of the input's next rows, if there are any. */
    private boolean openPiece() {
        Batch values = lists.next();
        if (values == null) {
            return false;
        }
        row = 0;
        rows = values.size();
        done = 0;
        lengths = Selections.ensure(lengths, rows);
        Arrays.fill(lengths, 0, rows, plan.outer() ? 1 : 0);
        for (int list = 0; list < readers.length; list++) {
            measure(readers[list].open(values.column(list), rows));
        }
        return true;
    }

    @Override
    public @Nullable Batch next() {
        if (row == rows && !openPiece()) {
            return null;
        }
        int count = fill();
        if (count == 0) {
            return output.setSize(0);
        }
        for (int column = 0; column < inputIndexes.length; column++) {
            int list = listIndexes[column];
            if (inputIndexes[column] >= 0) {
                output.setColumn(column, gatherers[column].gather(input.column(inputIndexes[column]), owners, count));
            } else {
                output.setColumn(column, list < 0 ? ordinals : picks[list].from(elements(list), readers[list].size()));
            }
        }
        return output.setSize(count);
    }

    /** The strings of a constant list, such as UNPIVOT's names, come out as codes. */
    private Vector elements(int list) {
        ListReader reader = readers[list];
        if (!(plan.lists().get(list) instanceof Expression.Constant)
                || !plan.elements().get(list).type().equals(Type.VARCHAR)
                || reader.size() == 0) {
            return reader.elements();
        }
        DictionaryVector coded = labels[list];
        if (coded == null) {
            FlatVector values = FlatVector.create(Layout.VIEW, reader.size());
            for (int i = 0; i < reader.size(); i++) {
                values.set(i, reader.elements().get(Type.VARCHAR, i));
            }
            coded = DictionaryVector.ofEveryValue(new Dictionary(values, reader.size()));
            labels[list] = coded;
        }
        return coded;
    }

    /** Lists the owner and the ordinal of each output row, as far as they are wanted, and picks each list's elements for those. */
    private int fill() {
        int firstRow = row;
        int firstDone = done;
        int count = 0;
        for (; row < rows && lengths[row] - done <= batchSize - count; row++, done = 0) {
            count += lengths[row] - done;
        }
        int endRow = row < rows ? row + 1 : rows;
        if (row < rows) {
            done += batchSize - count;
            count = batchSize;
        }
        if (wantsOwners) {
            listOwners(firstRow, firstDone, endRow, count);
        }
        if (wantsOrdinals) {
            listOrdinals(firstRow, firstDone, endRow, count);
        }
        for (int list = 0; list < readers.length; list++) {
            pick(readers[list], picks[list], firstRow, firstDone, endRow, count);
        }
        return count;
    }

    /** Marks where each owner's rows start, and adds the marks up, so that no branch depends on a length. */
    private void listOwners(int firstRow, int firstDone, int endRow, int count) {
        Arrays.fill(owners, 0, count, 0);
        for (int own = firstRow, at = -firstDone; own < endRow - 1; own++) {
            at += lengths[own];
            owners[at]++;
        }
        for (int i = 0, owner = lists.first() + firstRow; i < count; i++) {
            owner += owners[i];
            owners[i] = owner;
        }
    }

    private void listOrdinals(int firstRow, int firstDone, int endRow, int count) {
        ordinals.reset(batchSize);
        long[] numbers = ordinals.values();
        for (int own = firstRow, start = -firstDone; own < endRow; start += lengths[own++]) {
            for (int at = Math.max(start, 0), end = Math.min(count, start + lengths[own]); at < end; at++) {
                numbers[at] = at - start + 1L;
            }
            if (plan.outer() && start < count && isEmpty(own)) {
                ordinals.setNull(start);
            }
        }
    }

    private boolean isEmpty(int own) {
        for (ListReader reader : readers) {
            if (reader.length(own) > 0) {
                return false;
            }
        }
        return true;
    }

    private void pick(ListReader reader, Picker picked, int firstRow, int firstDone, int endRow, int count) {
        picked.truncate(0);
        if (isDense(reader, firstRow, endRow)) {
            picked.addRange(reader.start(firstRow) + firstDone, reader.start(firstRow) + firstDone + count);
            return;
        }
        for (int own = firstRow, skipped = firstDone; own < endRow; own++, skipped = 0) {
            int taken = Math.min(lengths[own] - skipped, count - picked.size());
            int held = Math.clamp(reader.length(own) - skipped, 0, taken);
            picked.addRange(reader.start(own) + skipped, reader.start(own) + skipped + held);
            for (; held < taken; held++) {
                picked.addNull();
            }
        }
    }

    /** Whether each of these rows has as many elements as it gives rows, right after those of the row before. */
    private boolean isDense(ListReader reader, int firstRow, int endRow) {
        int differences = 0;
        for (int own = firstRow, end = reader.start(firstRow); own < endRow; own++) {
            differences |= reader.start(own) ^ end;
            end += lengths[own];
            differences |= reader.end(own) ^ end;
        }
        return differences == 0;
    }

    private void measure(ListReader reader) {
        for (int i = 0; i < rows; i++) {
            lengths[i] = Math.max(lengths[i], reader.length(i));
        }
    }
}
