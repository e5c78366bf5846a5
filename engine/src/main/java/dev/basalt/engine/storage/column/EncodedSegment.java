package dev.basalt.engine.storage.column;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.PageRange;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.VectorDecoder;
import dev.basalt.engine.storage.encoding.VectorEncoder;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.storage.statistics.Bounds;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Values in a block. The block starts with the bounds of each {@link #ZONE_ROWS} rows, if those tell more than the segment's own. */
final class EncodedSegment extends Segment implements Decodable {
    private static final int HAS_ZONES = 1;
    private static final int HAS_CODES = 2;

    /** Testing a zone's bounds takes about as long as scanning a thousand rows. */
    private static final int ZONE_ROWS = 8192;

    private static final int SAMPLE_ROWS = 256;
    private static final int OWN_BYTES = 256;

    final boolean hasZones;
    final @Nullable SegmentCodes codes;
    private final Block block;
    private final long rawBytes;
    private final ColumnStatistics bounds;

    private EncodedSegment(
            int rows,
            long rawBytes,
            ColumnStatistics bounds,
            boolean hasZones,
            Block block,
            @Nullable SegmentCodes codes) {
        super(rows);
        this.codes = codes;
        this.rawBytes = rawBytes;
        this.bounds = bounds;
        this.hasZones = hasZones;
        this.block = block;
    }

    /** It adds the values to a sketch, if it gets one. {@code arrays} lends what the encoder works in. */
    static EncodedSegment of(
            Type type,
            FlatVector values,
            int rows,
            @Nullable DistinctSketch sketch,
            Reservation arrays,
            Workspace work) {
        long rawBytes =
                (long) type.layout().width() * rows + (values instanceof ViewVector views ? views.lengths(0, rows) : 0);
        List<ColumnStatistics> zones = values instanceof ViewVector && !seemsOrdered(type, values, rows)
                ? List.of()
                : zonesOf(type, values, rows);
        boolean hasZones = areApart(zones);
        ByteWriter out = new ByteWriter(arrays.bytes(Math.min(rawBytes + ZONE_ROWS, Integer.MAX_VALUE / 2)));
        out.skip(Integer.BYTES);
        if (hasZones) {
            out.putNumber(ZONE_ROWS);
            zones.forEach(zone -> Bounds.write(zone, out));
        }
        LittleEndian.putInt(out.array(), 0, out.size() - Integer.BYTES);
        VectorEncoder encoder = new VectorEncoder(out, arrays);
        encoder.write(type, values, rows);
        FlatVector distinct = encoder.distinctStrings();
        FlatVector each = distinct == null ? values : distinct;
        int count = distinct == null ? rows : distinct.capacity();
        ColumnStatistics bounds =
                zones.stream().reduce(ColumnStatistics::union).orElseGet(() -> Bounds.of(type, each, 0, count));
        if (sketch != null) {
            sketch.add(each, count, bounds);
        }
        return new EncodedSegment(
                rows,
                rawBytes,
                Validity.countValid(values.validity(), rows) < rows
                        ? bounds.union(ColumnStatistics.ONLY_NULLS)
                        : bounds,
                hasZones,
                work.add(out),
                null);
    }

    static EncodedSegment read(Type type, ByteReader in, Workspace work) {
        int rows = in.getNumber(StoredColumn.MOST_ROWS);
        long rawBytes = in.getNumber();
        ColumnStatistics bounds = Bounds.read(type, in);
        int flags = in.getNumber(HAS_ZONES | HAS_CODES);
        Block block = work.find(BlockAddress.read(in));
        return new EncodedSegment(
                rows,
                rawBytes,
                bounds,
                (flags & HAS_ZONES) != 0,
                block,
                (flags & HAS_CODES) == 0 ? null : SegmentCodes.read(in, work));
    }

    void write(ByteWriter out) {
        out.putNumber(rows);
        out.putNumber(rawBytes);
        Bounds.write(bounds, out);
        out.putNumber((hasZones ? HAS_ZONES : 0) | (codes == null ? 0 : HAS_CODES));
        block.address().write(out);
        if (codes != null) {
            codes.write(out);
        }
    }

    EncodedSegment with(SegmentCodes others) {
        return new EncodedSegment(rows, rawBytes, bounds, hasZones, block, others);
    }

    @Override
    public long heldBytes() {
        return block.liesBeyond(0) ? block.length() : 0;
    }

    @Override
    public void openValues(VectorDecoder decoder) {
        decoder.open(vector(), rows);
    }

    ByteReader vector() {
        ByteReader in = new ByteReader(block.bytes());
        in.skip(in.getInt());
        return in;
    }

    void addZones(Type type, List<PageRange> ranges) {
        ByteReader in = new ByteReader(block.bytes());
        ByteReader zones = in.slice(in.getInt());
        int each = zones.getNumber(StoredColumn.MOST_ROWS);
        for (int from = 0; from < rows; from += each) {
            ranges.add(new PageRange(Math.min(each, rows - from), Bounds.read(type, zones)));
        }
    }

    EncodedSegment moved(UnaryOperator<Block> move) {
        Block other = move.apply(block);
        SegmentCodes otherCodes = codes == null ? null : codes.moved(move);
        return other == block && otherCodes == codes
                ? this
                : new EncodedSegment(rows, rawBytes, bounds, hasZones, other, otherCodes);
    }

    @Override
    ColumnStatistics bounds(Type type) {
        return bounds;
    }

    @Override
    long rawBytes() {
        return rawBytes;
    }

    @Override
    long storedBytes() {
        return block.length();
    }

    @Override
    protected long countParts(int change) {
        return OWN_BYTES + block.count(change) + (codes == null ? 0 : codes.block.count(change));
    }

    private static List<ColumnStatistics> zonesOf(Type type, FlatVector values, int rows) {
        List<ColumnStatistics> zones = new ArrayList<>();
        for (int from = 0; from < rows; from += ZONE_ROWS) {
            zones.add(Bounds.of(type, values, from, Math.min(from + ZONE_ROWS, rows)));
        }
        return zones;
    }

    /** Comparing strings is slow, so their zones are worked out only if the first rows and the last are apart. */
    private static boolean seemsOrdered(Type type, FlatVector values, int rows) {
        return rows > ZONE_ROWS
                && areApart(List.of(
                        Bounds.of(type, values, 0, SAMPLE_ROWS), Bounds.of(type, values, rows - SAMPLE_ROWS, rows)));
    }

    /** Whether some zone lies wholly above another, or has only NULLs beside one that has values. */
    private static boolean areApart(List<ColumnStatistics> zones) {
        return zones.stream().anyMatch(one -> zones.stream().anyMatch(other -> areApart(one, other)));
    }

    private static boolean areApart(ColumnStatistics one, ColumnStatistics other) {
        Value low = one.minimum();
        Value high = other.maximum();
        return one.mayHaveValues() != other.mayHaveValues()
                || (low != null && high != null && Value.compare(low, high) > 0);
    }
}
