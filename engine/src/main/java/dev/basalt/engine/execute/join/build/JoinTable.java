package dev.basalt.engine.execute.join.build;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.join.JoinSpec;
import dev.basalt.engine.execute.join.index.BitmapIndex;
import dev.basalt.engine.execute.join.index.HashIndex;
import dev.basalt.engine.execute.join.index.Hits;
import dev.basalt.engine.execute.join.index.KeyIndex;
import dev.basalt.engine.execute.join.index.KeyRange;
import dev.basalt.engine.execute.join.index.KeyScheme;
import dev.basalt.engine.execute.join.index.KeyWords;
import dev.basalt.engine.execute.join.payload.Payload;
import dev.basalt.engine.execute.join.range.BoundWords;
import dev.basalt.engine.execute.join.range.RangeCursor;
import dev.basalt.engine.execute.join.range.RangeIndex;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.execute.store.ChunkCollector;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinBound;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.Validity;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A join's build side. Its rows are collected in chunks; when their number and ranges are known, parallel steps index the
 * keys, give each row a position, and move the payload there. Positions follow the keys' ordinals, so a match leads
 * straight to its row, and a key's duplicates are adjacent. Rows whose key can match nothing come last.
 */
public final class JoinTable implements Sink {
    private static final int CHUNK_ROWS = 1 << 14;

    /** The index's slots, and the ordinals and counts from which positions are made. */
    private static final int INDEX_BYTES_PER_ROW = 36;

    private final JoinSpec spec;
    private final QueryContext context;
    private final Profile profile;
    private final Reservation memory;
    private final BufferList buffers = new BufferList();
    private final int[] keyIndexes;
    private final List<JoinBound> bounds;
    private final List<Chunk> chunks = new ArrayList<>();
    private final List<KeyRange> ranges;
    private final Set<Column> withNulls = new HashSet<>();
    private volatile long rows;
    private boolean hasRowsElsewhere;

    private @Nullable KeyScheme scheme;
    private @Nullable KeyIndex index;
    private @Nullable BuildPositions positions;
    private @Nullable Payload payload;
    private @Nullable RangeIndex rangeIndex;
    private byte[] matched = {};

    public JoinTable(JoinSpec spec, QueryContext context, Profile profile) {
        this.spec = spec;
        this.context = context;
        this.profile = profile;
        this.memory = context.reserve(MemoryTag.HASH_TABLE, "a hash join");
        memory.onClose(this::forget);
        this.keyIndexes = spec.buildKeyIndexes();
        this.bounds = RangeIndex.boundsOf(spec);
        this.ranges = new ArrayList<>(Collections.nCopies(keyIndexes.length, KeyRange.EMPTY));
    }

    @Override
    public Writer open() {

        Words scratch = new Words();
        return new ChunkCollector(
                Column.layouts(spec.buildLayout()), CHUNK_ROWS, buffers, memory, chunk -> add(chunk, scratch));
    }

    /** Adds the steps that follow the build pipeline. The filters' keys are columns of the build side. */
    public void addBuildSteps(List<Plan.JoinFilter> filters, BuildSteps steps) {
        steps.serial(this::chooseIndex);
        steps.parallel(() -> index().pieces(), () -> index()::clear);
        steps.parallel(chunks::size, this::indexer);
        steps.parallel(() -> index().pieces(), () -> index()::prepare);
        steps.serial(this::sealIndex);
        for (Plan.JoinFilter filter : filters) {
            if (filter.isOrder()) {
                new BoundFilterBuilder(filter, this, context).addSteps(steps);
            } else {
                new DynamicFilterBuilder(filter, this, context).addSteps(steps);
            }
        }
        steps.parallel(() -> needsRows() ? chunks.size() : 0, this::locator);
        steps.serial(() -> {
            positions().seal();
            rangeIndex = RangeIndex.create(bounds, positions(), rows(), memory);
            if (rangeIndex != null) {
                new BoundWords(spec, rangeIndex, true, context.evaluation())
                        .sample(chunks.stream().map(chunk -> chunk.batch()).toList(), rows(), memory);
            }
        });
        steps.parallel(chunks::size, this::filler);
        if (!bounds.isEmpty()) {
            steps.serial(this::sealRanges);
        }
    }

    /** The most that the table will take while it is built, if no more rows come. The payload is a second copy of the chunks. */
    public long peakBytes() {
        return 2 * memory.held() + rows * (INDEX_BYTES_PER_ROW + RangeIndex.bytesPerRow(bounds));
    }

    /** Takes a collected chunk away again, for spilling. */
    public synchronized @Nullable Chunk removeChunk() {
        return chunks.isEmpty() ? null : chunks.removeLast();
    }

    /**
     * Marks this table as one partition of a larger build side. The result of IN depends on whether that whole side has rows, and
     * NULLs.
     */
    public void belongTo(Set<Column> nullableInWhole) {
        withNulls.addAll(nullableInWhole);
        hasRowsElsewhere = true;
    }

    public boolean isBuildSideEmpty() {
        return rows == 0 && !hasRowsElsewhere;
    }

    public JoinSpec spec() {
        return spec;
    }

    public Reservation memory() {
        return memory;
    }

    public int rows() {
        return (int) rows;
    }

    List<Chunk> chunks() {
        return chunks;
    }

    KeyRange range(Column key) {
        return ranges.get(spec.keys().stream().map(JoinKey::right).toList().indexOf(key));
    }

    public boolean hasNulls(Column column) {
        return withNulls.contains(column);
    }

    public KeyScheme scheme() {
        return Objects.requireNonNull(scheme);
    }

    public KeyIndex index() {
        return Objects.requireNonNull(index);
    }

    public BuildPositions positions() {
        return Objects.requireNonNull(positions);
    }

    public Payload payload() {
        return Objects.requireNonNull(payload);
    }

    /** Null unless the rows of a key are indexed by the join's inequalities. */
    public @Nullable RangeCursor newRangeCursor(Hits hits) {
        return rangeIndex == null
                ? null
                : new RangeCursor(
                        rangeIndex,
                        spec,
                        hits,
                        Objects.requireNonNull(positions().starts()),
                        context.evaluation());
    }

    /** By position, 1 for the rows that have found a match. Threads race to write the same value, which is harmless. */
    public byte[] matched() {
        return matched;
    }

    /** The equalities of the keys, if the index holds only their hashes. */
    public List<Expression> keyConditions() {
        return scheme().isExact()
                ? List.of()
                : spec.keys().stream().<Expression>map(JoinKey::condition).toList();
    }

    /** The conditions left to test once the index has matched a pair. */
    public List<Expression> pairConditions() {
        return Stream.concat(keyConditions().stream(), spec.residual().stream()).toList();
    }

    /** Whether the probe needs more than to know that a key is present. */
    public boolean needsRows() {
        Plan.Mark mark = spec.mark();
        return spec.kind().outputsRight()
                || !pairConditions().isEmpty()
                || (mark != null && !mark.test().equals(Expressions.TRUE));
    }

    private void add(Chunk chunk, Words scratch) {
        KeyRange[] found = new KeyRange[keyIndexes.length];
        for (int key = 0; key < found.length; key++) {
            Column column = spec.buildLayout().get(keyIndexes[key]);
            found[key] = column.type().layout().isNarrow()
                    ? KeyRange.of(
                            new OrderKeys(column.type()).of(chunk.column(keyIndexes[key]), chunk.size()),
                            chunk.size(),
                            scratch)
                    : KeyRange.EMPTY;
        }
        synchronized (this) {
            chunks.add(chunk);
            rows = rows + chunk.size();
            for (int key = 0; key < found.length; key++) {
                ranges.set(key, ranges.get(key).union(found[key]));
            }
            for (int column = 0; column < spec.buildLayout().size(); column++) {
                if (Validity.countValid(chunk.column(column).validity(), chunk.size()) < chunk.size()) {
                    withNulls.add(spec.buildLayout().get(column));
                }
            }
        }
    }

    private void chooseIndex() {
        if (rows >= 1 << 30) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a join cannot build on " + rows + " rows; the limit is 2^30");
        }
        scheme = KeyScheme.choose(spec.keys(), ranges);
        index = BitmapIndex.suits(scheme.words(), rows)
                ? new BitmapIndex(
                        scheme.words(),
                        rows,
                        Math.min(chunks.size(), context.options().threads()),
                        memory)
                : new HashIndex(rows(), scheme.freeWord(), memory);
        positions = new BuildPositions(chunks, memory);
    }

    private IntConsumer indexer() {
        KeyWords keyWords = new KeyWords(scheme(), keyIndexes, context.evaluation());
        Hits scratch = new Hits();
        Words compactor = new Words();
        return piece -> {
            Batch batch = chunks.get(piece).batch();
            long[] words = keyWords.of(batch);
            long[] matchable = keyWords.matchable(batch);
            int count = Validity.countValid(matchable, batch.size());
            index().add(compactor.validOnly(words, matchable, batch.size()), count, scratch);
            positions().countKeyed(count);
        };
    }

    private void sealIndex() {
        positions().begin(index().seal(), needsRows());
        Set<Column> used = Expressions.columns(pairConditions());
        spec.output().stream()
                .filter(column -> !spec.twins().containsKey(column))
                .forEach(used::add);
        Plan.Mark mark = spec.mark();
        if (mark != null) {
            used.addAll(Expressions.columns(mark.test()));
        }
        List<Column> stored = spec.buildLayout().stream().filter(used::contains).toList();
        payload = new Payload(stored, withNulls, rows(), buffers, context.options(), memory);
        if (spec.kind().tracksRight()) {
            matched = memory.bytes(rows);
            Arrays.fill(matched, (byte) 0);
        }
        if (bounds.isEmpty()) {
            noteLayout();
        }
    }

    private void sealRanges() {
        if (rangeIndex != null) {
            rangeIndex.seal();
        }
        noteLayout();
    }

    private void noteLayout() {
        List<String> indexes = new ArrayList<>();
        if (!spec.keys().isEmpty()) {
            indexes.add(index().describe() + (scheme().isExact() ? "" : " of hashes"));
        }
        if (rangeIndex != null) {
            indexes.add("range index");
        }
        String summary = "built on %d rows: %s, %s"
                .formatted(
                        rows,
                        indexes.isEmpty() ? "nested loop" : String.join(" and ", indexes),
                        payload().describe());
        profile.note(() -> summary);
    }

    private IntConsumer locator() {
        KeyWords keyWords = new KeyWords(scheme(), keyIndexes, context.evaluation());
        Hits hits = new Hits();
        return piece -> {
            Batch batch = chunks.get(piece).batch();
            index().find(keyWords.of(batch), batch.size(), true, hits);
            hits.retain(keyWords.matchable(batch));
            positions().locate(piece, hits);
        };
    }

    private IntConsumer filler() {
        Payload.Filler filler = payload().filler(spec.buildLayout());
        RangeIndex ranged = rangeIndex;
        BoundWords words = ranged == null ? null : new BoundWords(spec, ranged, true, context.evaluation());
        return piece -> {
            if (needsRows()) {
                int[] ordinals = positions().take(piece);
                filler.fill(chunks.get(piece).batch(), ordinals);
                if (ranged != null && words != null) {
                    ranged.fill(
                            words.of(chunks.get(piece).batch()),
                            ordinals,
                            chunks.get(piece).size());
                }
                memory.free(ordinals);
            }
            chunks.get(piece).free();
        };
    }

    /** Drops the references to freed memory, since the query's steps keep this table reachable until the query ends. */
    private void forget() {
        buffers.clear();
        chunks.clear();
        index = null;
        positions = null;
        payload = null;
    }
}
