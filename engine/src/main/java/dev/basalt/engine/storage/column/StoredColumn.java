package dev.basalt.engine.storage.column;

import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.PageRange;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One column of a row group: encoded segments or a single raw one, and the patches over them, the newest last. It never changes. The versions
 * of a group share it until an update assigns that column.
 */
public final class StoredColumn extends RefCounted {
    /** The most that a group can have. */
    public static final int MOST_ROWS = 1 << 20;

    private static final Patch[] NO_PATCHES = {};

    /** A patch is merged into the one before unless that is more than so many times as large, so that a value is copied only a few times. */
    private static final int PATCH_RATIO = 8;

    final Segment[] segments;
    final Patch[] patches;

    private StoredColumn(Segment[] segments, Patch[] patches) {
        this.segments = segments;
        this.patches = patches;
    }

    static StoredColumn of(List<Segment> segments) {
        return new StoredColumn(segments.toArray(Segment[]::new), NO_PATCHES);
    }

    /** Takes over the vector. */
    public static StoredColumn raw(FlatVector values, int rows) {
        return new StoredColumn(new Segment[] {new RawSegment(values, rows)}, NO_PATCHES);
    }

    public static StoredColumn read(Type type, int rows, ByteReader in, Workspace work) {
        List<EncodedSegment> segments = in.getAll(() -> EncodedSegment.read(type, in, work));
        if (rows == 0 || segments.stream().mapToLong(segment -> segment.rows).sum() != rows) {
            throw ByteReader.malformed("a column and its row group differ in their rows");
        }
        return new StoredColumn(
                segments.toArray(Segment[]::new),
                in.getAll(() -> Patch.read(type, rows, in)).toArray(Patch[]::new));
    }

    /** It must not be raw. */
    public void write(Type type, ByteWriter out) {
        out.putAll(Arrays.asList(segments), segment -> ((EncodedSegment) segment).write(out));
        out.putAll(Arrays.asList(patches), patch -> patch.write(type, out));
    }

    public boolean isRaw() {
        return segments[0] instanceof RawSegment;
    }

    /** Its values, if it is raw and has no patches. */
    public @Nullable FlatVector plainValues() {
        return patches.length == 0 && segments[0] instanceof RawSegment raw ? raw.values : null;
    }

    public ColumnStatistics bounds(Type type) {
        ColumnStatistics all = segments[0].bounds(type);
        for (int segment = 1; segment < segments.length; segment++) {
            all = all.union(segments[segment].bounds(type));
        }
        return withPatches(all, type);
    }

    /** Divides the rows into ranges, each with its bounds. */
    public List<PageRange> zones(Type type) {
        List<PageRange> zones = new ArrayList<>();
        for (Segment segment : segments) {
            if (segment instanceof EncodedSegment encoded && encoded.hasZones) {
                encoded.addZones(type, zones);
            } else {
                zones.add(new PageRange(segment.rows, segment.bounds(type)));
            }
        }
        zones.replaceAll(zone -> new PageRange(zone.rows(), withPatches(zone.statistics(), type)));
        return zones;
    }

    /** Adds the values of a raw column, without its patches. Those of others were counted when they were encoded. */
    public void addRawValuesTo(DistinctSketch sketch) {
        if (segments[0] instanceof RawSegment raw) {
            sketch.addAll(raw.sketch());
        }
    }

    /** About what the values take as a flat vector. */
    public long rawBytes() {
        long bytes = patchedBytes();
        for (Segment segment : segments) {
            bytes += segment.rawBytes();
        }
        return bytes;
    }

    public long storedBytes() {
        long bytes = 0;
        for (Segment segment : segments) {
            bytes += segment.storedBytes();
        }
        return bytes;
    }

    /** A row that several patches have counts for each. */
    public int patchedRows() {
        int rows = 0;
        for (Patch patch : patches) {
            rows += patch.size();
        }
        return rows;
    }

    public long patchedBytes() {
        long bytes = 0;
        for (Patch patch : patches) {
            bytes += patch.bytes();
        }
        return bytes;
    }

    public StoredColumn with(Patch patch) {
        int kept = patches.length;
        Patch newest = patch;
        while (kept > 0 && patches[kept - 1].size() <= PATCH_RATIO * newest.size()) {
            newest = patches[--kept].under(newest);
        }
        return with(newest, kept);
    }

    /** As {@link #with(Patch)}, for a column that is about to be rewritten, and whose patches are not worth merging. */
    public StoredColumn withUnmerged(Patch patch) {
        return with(patch, patches.length);
    }

    /** Writes some rows of a column anew. */
    public interface Rewriter {
        StoredColumn rewrite(int from, int count);
    }

    /** The same values without patches. Each stretch of patched segments is written anew, and the other segments stay. */
    public StoredColumn withoutPatches(Rewriter rewriter) {
        List<Segment> all = new ArrayList<>();
        int done = 0;
        int end = 0;
        for (Segment segment : segments) {
            int start = end;
            end += segment.rows;
            if (!isPatched(start, end)) {
                if (done < start) {
                    Collections.addAll(all, rewriter.rewrite(done, start - done).segments);
                }
                all.add(segment);
                done = end;
            }
        }
        if (done < end) {
            Collections.addAll(all, rewriter.rewrite(done, end - done).segments);
        }
        return of(all);
    }

    /** This column if all of its blocks stay. */
    public StoredColumn moved(UnaryOperator<Block> move) {
        return withEncoded(segment -> segment.moved(move));
    }

    /** A column that has another segment for each of this one's, and for the values of each patch. */
    StoredColumn derived(Function<EncodedSegment, Segment> ofEncoded, Function<RawSegment, FlatVector> ofRaw) {
        Segment[] others = new Segment[segments.length];
        Arrays.setAll(
                others,
                index -> segments[index] instanceof RawSegment raw
                        ? new RawSegment(ofRaw.apply(raw), raw.rows)
                        : ofEncoded.apply((EncodedSegment) segments[index]));
        return new StoredColumn(
                others,
                Arrays.stream(patches)
                        .map(patch -> new Patch(patch.positions, ofRaw.apply(patch.values)))
                        .toArray(Patch[]::new));
    }

    /** This column if all of its encoded segments stay. */
    StoredColumn withEncoded(UnaryOperator<EncodedSegment> change) {
        Segment[] moved = segments.clone();
        Arrays.setAll(
                moved,
                index -> segments[index] instanceof EncodedSegment encoded ? change.apply(encoded) : segments[index]);
        return Arrays.equals(moved, segments) ? this : new StoredColumn(moved, patches);
    }

    @Override
    protected long countParts(int change) {
        return countAll(segments, change) + countAll(patches, change);
    }

    private StoredColumn with(Patch patch, int kept) {
        Patch[] all = Arrays.copyOf(patches, kept + 1);
        all[kept] = patch;
        return new StoredColumn(segments, all);
    }

    private boolean isPatched(int from, int to) {
        return Arrays.stream(patches).anyMatch(patch -> patch.firstFrom(from) < patch.firstFrom(to));
    }

    private ColumnStatistics withPatches(ColumnStatistics bounds, Type type) {
        ColumnStatistics all = bounds;
        for (Patch patch : patches) {
            all = all.union(patch.values.bounds(type));
        }
        return all;
    }
}
