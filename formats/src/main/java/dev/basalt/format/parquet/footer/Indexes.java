package dev.basalt.format.parquet.footer;

import dev.basalt.engine.plan.source.PageRange;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.storage.StoredFile;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TBase;

/**
 * A chunk's page index and Bloom filter, which lie outside the footer and are read on demand. They only save work, so one
 * that is damaged or does not fit the chunk counts as absent.
 */
public final class Indexes {
    /** An index of this size describes hundreds of thousands of pages. */
    private static final int LONGEST_INDEX = 1 << 24;

    private static final int LONGEST_BLOOM_HEADER = 64;

    private final StoredFile file;
    private final Leaf leaf;
    private final ColumnChunk chunk;
    private final @Nullable ColumnOrder order;
    private final long rows;
    private final long start;
    private final long end;

    /** Lends the file's bytes, each time until it is next asked. */
    public interface Reader {
        byte[] read(long position, int length);
    }

    Indexes(
            StoredFile file,
            Leaf leaf,
            ColumnChunk chunk,
            @Nullable ColumnOrder order,
            long rows,
            long start,
            long end) {
        this.file = file;
        this.leaf = leaf;
        this.chunk = chunk;
        this.order = order;
        this.rows = rows;
        this.start = start;
        this.end = end;
    }

    public PageLocations locations(Reader reader) {
        OffsetIndex index = new OffsetIndex();
        if (decode(reader, chunk.getOffset_index_offset(), chunk.getOffset_index_length(), index) < 0) {
            return PageLocations.NONE;
        }
        List<PageLocation> pages = Objects.requireNonNull(index.getPage_locations());
        long[] offsets = pages.stream().mapToLong(PageLocation::getOffset).toArray();
        long[] firstRows = LongStream.concat(
                        pages.stream().mapToLong(PageLocation::getFirst_row_index), LongStream.of(rows))
                .toArray();
        for (int page = 0; page < offsets.length; page++) {
            long earliest = page == 0 ? start : offsets[page - 1] + 1;
            if (firstRows[page] >= firstRows[page + 1] || offsets[page] < earliest || offsets[page] >= end) {
                return PageLocations.NONE;
            }
        }
        return firstRows[0] == 0 ? new PageLocations(offsets, firstRows) : PageLocations.NONE;
    }

    /** The statistics of each page of a column that is in no list; none without an index. */
    public List<PageRange> statistics(PageLocations pages, Reader reader) {
        ColumnIndex index = new ColumnIndex();
        if (pages.count() < 2
                || decode(reader, chunk.getColumn_index_offset(), chunk.getColumn_index_length(), index) < 0
                || index.getNull_pagesSize() != pages.count()
                || index.getMin_valuesSize() != pages.count()
                || index.getMax_valuesSize() != pages.count()) {
            return List.of();
        }
        StatisticsDecoder decoder = new StatisticsDecoder(leaf, order);
        return IntStream.range(0, pages.count())
                .mapToObj(page ->
                        new PageRange(pages.rows(page), decoder.decode(statistics(index, page), pages.rows(page), 0)))
                .toList();
    }

    /**
     * A page counts as all NULL only if its null count says so. Some writers flag every page as a null page when statistics are
     * turned off.
     */
    private static Statistics statistics(ColumnIndex index, int page) {
        Statistics statistics = new Statistics();
        if (!Objects.requireNonNull(index.getNull_pages()).get(page)) {
            statistics.setMin_value(
                    Objects.requireNonNull(index.getMin_values()).get(page));
            statistics.setMax_value(
                    Objects.requireNonNull(index.getMax_values()).get(page));
        }
        if (index.getNull_countsSize() == index.getNull_pagesSize()) {
            statistics.setNull_count(
                    Objects.requireNonNull(index.getNull_counts()).get(page));
        }
        if (index.getNan_countsSize() == index.getNull_pagesSize()) {
            statistics.setNan_count(
                    Objects.requireNonNull(index.getNan_counts()).get(page));
        }
        return statistics;
    }

    /** A test that fails only for values which the chunk does not have, or null without a Bloom filter. */
    public @Nullable Predicate<Value> bloomFilter(Reader reader) {
        long offset = Objects.requireNonNull(chunk.getMeta_data()).getBloom_filter_offset();
        BloomFilterHeader header = new BloomFilterHeader();
        int length = decode(reader, offset, Math.clamp(file.size() - offset, 0, LONGEST_BLOOM_HEADER), header);
        int size = header.getNumBytes();
        boolean usable = length > 0
                && size > 0
                && size % BloomFilter.BLOCK_BYTES == 0
                && size <= file.size() - offset - length
                && Objects.requireNonNull(header.getAlgorithm()).isSetBLOCK()
                && Objects.requireNonNull(header.getHash()).isSetXXHASH()
                && Objects.requireNonNull(header.getCompression()).isSetUNCOMPRESSED();
        return usable ? new BloomFilter(leaf, reader, offset + length, size) : null;
    }

    private int decode(Reader reader, long position, int length, TBase<?, ?> structure) {
        boolean within = position > 0 && length > 0 && length <= Math.min(LONGEST_INDEX, file.size() - position);
        return within ? Thrift.decode(reader.read(position, length), length, structure) : -1;
    }
}
