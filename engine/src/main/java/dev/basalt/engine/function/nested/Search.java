package dev.basalt.engine.function.nested;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.ElementSet;
import dev.basalt.engine.kernel.KeyColumn;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.kernel.ListReader;
import dev.basalt.engine.kernel.Picker;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Vector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the second argument among the elements of the first, or among a map's keys. */
final class Search implements ColumnarKernel {
    /** A list longer than this is hashed when several rows share it, as they do a constant. */
    private static final int SCANNED_LENGTH = 8;

    private final Answer answer;
    private final ListReader lists;
    private final @Nullable Unpacker entries;
    private final KeyColumn elements;
    private final KeyColumn sought;
    private final ElementSet shared;
    private final FlatVector result;
    private final Picker values;
    private final @Nullable ListBuilder wrapped;
    private int[] found = {};

    enum Answer {
        CONTAINS,
        POSITION,
        /** The map's value. */
        VALUE,
        /** A list of the map's value, or an empty one. */
        VALUES
    }

    Search(Site site, Answer answer) {
        Type type = site.parameter(0);
        this.answer = answer;
        lists = new ListReader(type);
        entries = type.kind() == Kind.MAP ? new Unpacker(type.element()) : null;
        elements = new KeyColumn(site.parameter(1));
        sought = new KeyColumn(site.parameter(1));
        shared = new ElementSet(elements);
        result = FlatVector.create(site.signature().result());
        values = new Picker(site.signature().result());
        wrapped = answer == Answer.VALUES ? new ListBuilder(site.signature().result()) : null;
    }

    @Override
    public Vector evaluate(Vector[] arguments, int count) {
        int size = lists.open(arguments[0], count).size();
        StructVector pairs = entries == null ? null : entries.struct(lists.elements(), size);
        elements.open(pairs == null ? lists.elements() : pairs.field(0), size);
        sought.open(arguments[1], count);
        find(count);
        return switch (answer) {
            case CONTAINS -> contains(arguments, count);
            case POSITION -> positions(count);
            case VALUE -> values(count).from(Objects.requireNonNull(pairs).field(1), size);
            case VALUES ->
                wrap(count).finishPicking(Objects.requireNonNull(pairs).field(1), size);
        };
    }

    private void find(int count) {
        found = Selections.ensure(found, count);
        for (int row = 0; row < count; row++) {
            if (lists.repeats(row) && lists.length(row) > SCANNED_LENGTH) {
                if (!lists.repeats(row - 1)) {
                    shared.fill(lists.start(row), lists.end(row));
                }
                found[row] = shared.find(sought, row);
                continue;
            }
            int at = lists.start(row);
            int end = lists.end(row);
            while (at < end && !elements.matches(at, sought, row)) {
                at++;
            }
            found[row] = at < end ? at : -1;
        }
    }

    private Vector contains(Vector[] arguments, int count) {
        result.reset(count);
        result.intersectValidity(arguments[0].validity(), count);
        result.intersectValidity(arguments[1].validity(), count);
        for (int row = 0; row < count; row++) {
            ((ByteVector) result).values()[row] = (byte) (~found[row] >>> 31);
        }
        return result;
    }

    private Vector positions(int count) {
        result.reset(count);
        for (int row = 0; row < count; row++) {
            ((IntVector) result).values()[row] = found[row] - lists.start(row) + 1;
            if (found[row] < 0) {
                result.setNull(row);
            }
        }
        return result;
    }

    private Picker values(int count) {
        values.truncate(0);
        for (int row = 0; row < count; row++) {
            if (found[row] < 0) {
                values.addNull();
            } else {
                values.add(found[row]);
            }
        }
        return values;
    }

    private ListBuilder wrap(int count) {
        ListBuilder builder = Objects.requireNonNull(wrapped);
        builder.begin(count);
        for (int row = 0; row < count; row++) {
            if (found[row] >= 0) {
                builder.picks().add(found[row]);
            }
            builder.endRow(lists.isNull(row));
        }
        return builder;
    }
}
