package dev.basalt.engine.storage.column;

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
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Values in a block. The block starts with the bounds of each {@link #ZONE_ROWS} rows, if those tell more than the segment's own. */
final class EncodedSegment extends Segment {
    /** Testing a zone's bounds takes about as long as scanning a thousand rows. */
    private static final int ZONE_ROWS = 8192;

    private static final int OWN_BYTES = 256;

    final boolean hasZones;
    private final Block block;
    private final long rawBytes;
    private final ColumnStatistics bounds;

    private EncodedSegment(int rows, long rawBytes, ColumnStatistics bounds, boolean hasZones, Block block) {
        super(rows);
        this.rawBytes = rawBytes;
        this.bounds = bounds;
        this.hasZones = hasZones;
        this.block = block;
    }

    static EncodedSegment of(Type type, FlatVector values, int rows, Workspace work) {
        List<ColumnStatistics> zones = new ArrayList<>();
        for (int from = 0; from < rows; from += ZONE_ROWS) {
            zones.add(Bounds.of(type, values, from, Math.min(from + ZONE_ROWS, rows)));
        }
        boolean hasZones = areApart(zones);
        ByteWriter out = new ByteWriter();
        out.skip(Integer.BYTES);
        if (hasZones) {
            out.putNumber(ZONE_ROWS);
            zones.forEach(zone -> Bounds.write(zone, out));
        }
        LittleEndian.putInt(out.array(), 0, out.size() - Integer.BYTES);
        new VectorEncoder(true, out).write(type, values, rows);
        return new EncodedSegment(
                rows,
                (long) type.layout().width() * rows + (values instanceof ViewVector views ? views.lengths(0, rows) : 0),
                zones.stream().reduce(ColumnStatistics.NO_ROWS, ColumnStatistics::union),
                hasZones,
                work.add(out));
    }

    static EncodedSegment read(Type type, ByteReader in, Workspace work) {
        return new EncodedSegment(
                in.getNumber(StoredColumn.MOST_ROWS),
                in.getNumber(),
                Bounds.read(type, in),
                in.getFlag(),
                work.find(BlockAddress.read(in)));
    }

    void write(ByteWriter out) {
        out.putNumber(rows);
        out.putNumber(rawBytes);
        Bounds.write(bounds, out);
        out.putFlag(hasZones);
        block.address().write(out);
    }

    void openValues(VectorDecoder decoder) {
        ByteReader in = new ByteReader(block.bytes());
        in.skip(in.getInt());
        decoder.open(in, rows);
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
        return other == block ? this : new EncodedSegment(rows, rawBytes, bounds, hasZones, other);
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
        return OWN_BYTES + block.count(change);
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
