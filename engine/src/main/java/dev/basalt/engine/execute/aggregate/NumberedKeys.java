package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.project.StreamingOperators;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.ColumnBounds.Origin;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.ColumnSize;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The string keys of an aggregation that come from a small table, such as the names in a dimension. The groups hold a number in the
 * place of each such string, so they are narrow, and nothing hashes, copies or compares the string once for each group.
 */
final class NumberedKeys {
    private static final int MOST_STRINGS = 1 << 18;

    /** A view and up to four slots. */
    private static final int BYTES_PER_STRING = 32;

    // For each string, in units of what a row gains. Set by TPC-H's Q16 and TPC-DS's Q11, Q39 and Q57.
    private static final double CLEARING_COST = 0.03;
    private static final double LOOKUP_COST = 0.5;
    private static final double ADDING_COST = 3;

    private final Map<Column, Numbering> numberings = new LinkedHashMap<>();
    private final QueryContext context;

    private final class Numbering {
        final Column number = context.temporaryColumn(Type.INTEGER);
        final Reservation memory = context.reserve(MemoryTag.HASH_TABLE, "a grouping");
        final int most;
        private @Nullable StringNumbers strings;

        Numbering(int most) {
            this.most = most;
        }

        /** They take memory only once the rows flow. */
        synchronized StringNumbers strings() {
            if (strings == null) {
                strings = new StringNumbers(most, memory);
            }
            return strings;
        }
    }

    NumberedKeys(Plan.Aggregate plan, QueryContext context) {
        this.context = context;

        double spare = context.estimatedRows(plan.input());
        Map<Column, ColumnSize> sizes = new LinkedHashMap<>();
        // With one key, there are no more groups than strings.
        for (Column key : plan.keys().size() < 2 ? List.<Column>of() : plan.keys()) {
            Origin origin = key.type().equals(Type.VARCHAR)
                    ? ColumnBounds.originOf(plan.input(), key).orElse(null)
                    : null;
            if (origin != null && origin.source().rowCount() <= MOST_STRINGS) {
                spare -= costOf(origin);
                sizes.put(key, origin.source().size(origin.field()));
            }
        }
        for (Map.Entry<Column, ColumnSize> key : sizes.entrySet()) {
            ColumnSize size = key.getValue();
            if (spare >= 0
                    && size.rows() <= MOST_STRINGS
                    && context.allowsShortcut(
                            Math.min(size.bytes(), context.budget().limit()) + BYTES_PER_STRING * size.rows())) {
                numberings.put(key.getKey(), new Numbering((int) size.rows()));
            }
        }
    }

    /** How many rows must be grouped to repay the numbering. Each thread may look up the string of each row of the scan. */
    private double costOf(Origin origin) {
        double rows = context.estimatedRows(origin.scan());
        long distinct = origin.source().statistics(origin.field()).distinct();
        return origin.source().rowCount() * CLEARING_COST
                + rows * context.options().threads() * LOOKUP_COST
                + (distinct == 0 ? rows : Math.min((double) distinct, rows)) * ADDING_COST;
    }

    /** The columns, with the number of each such key in its place. */
    List<Column> replace(List<Column> columns) {
        return columns.stream()
                .map(column -> numberings.containsKey(column) ? numberings.get(column).number : column)
                .toList();
    }

    /** Empty unless the column has a key's numbers. */
    Optional<ColumnStatistics> boundsOf(Column column) {
        return numberings.values().stream()
                .filter(numbering -> numbering.number.equals(column))
                .findAny()
                .map(numbering -> new ColumnStatistics(
                        Value.ofBits(Type.INTEGER, 0), Value.ofBits(Type.INTEGER, numbering.most), false, true, 0));
    }

    /** Adds the numbers to the aggregation's input. */
    Flow encode(Flow input, Profile profile) {
        if (numberings.isEmpty()) {
            return input;
        }
        List<Column> keys = List.copyOf(numberings.keySet());
        profile.note(
                () -> "groups by numbers for " + keys.stream().map(Column::name).collect(Collectors.joining(", ")));
        int[] indexes = input.indexes(keys);
        int[] all = IntStream.range(0, input.layout().size()).toArray();
        List<Column> layout =
                Stream.concat(input.layout().stream(), replace(keys).stream()).toList();
        return StreamingOperators.map(input, profile.timeOnly(), layout, () -> {
            List<StringNumberer> numberers = numberings.values().stream()
                    .map(numbering -> new StringNumberer(numbering.strings()))
                    .toList();
            Batch result = new Batch(layout.size());
            return batch -> {
                for (int key = 0; key < indexes.length; key++) {
                    result.setColumn(
                            all.length + key, numberers.get(key).apply(batch.column(indexes[key]), batch.size()));
                }
                return result.pick(batch, all);
            };
        });
    }

    /** Turns the groups, whose columns are those that {@link #replace} gives for {@code output}, into that output. */
    Flow decode(Flow groups, Profile profile, List<Column> output) {
        if (numberings.isEmpty()) {
            return groups;
        }
        int[] all = IntStream.range(0, output.size()).toArray();
        int[] indexes = numberings.keySet().stream().mapToInt(output::indexOf).toArray();
        Flow decoded = StreamingOperators.map(groups, profile.timeOnly(), output, () -> {
            List<StringNumbers> strings =
                    numberings.values().stream().map(Numbering::strings).toList();
            List<ViewVector> vectors = Stream.generate(() -> new ViewVector(new long[0]))
                    .limit(indexes.length)
                    .toList();
            Batch result = new Batch(all.length);
            return batch -> {
                result.pick(batch, all);
                for (int key = 0; key < indexes.length; key++) {
                    strings.get(key)
                            .restore(((IntVector) batch.flat(indexes[key])).values(), batch.size(), vectors.get(key));
                    result.setColumn(indexes[key], vectors.get(key));
                }
                return result;
            };
        });
        for (Numbering numbering : numberings.values()) {
            decoded = decoded.holding(numbering.memory);
        }
        return decoded;
    }
}
