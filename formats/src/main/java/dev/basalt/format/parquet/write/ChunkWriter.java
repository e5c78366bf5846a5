package dev.basalt.format.parquet.write;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.parquet.codec.Compression;
import dev.basalt.format.parquet.footer.BloomFilter;
import dev.basalt.format.parquet.footer.Thrift;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;

/** Writes collected columns as chunks of version 1 pages: all with a dictionary or, if none fits, all PLAIN. */
final class ChunkWriter {
    /** A page ends with the row that reaches either limit. Small pages stay in a reader's cache, and can be skipped whole. */
    private static final int PAGE_ENTRIES = 1 << 14;

    private static final int PAGE_BYTES = 1 << 20;

    private final Bytes output;
    private final WriteOptions options;
    private final Bytes page;
    private final Bytes compressed;
    private final Bytes filters;
    private final List<ColumnMetaData> filtered = new ArrayList<>();
    private long uncompressedBytes;

    ChunkWriter(Bytes output, WriteOptions options, Reservation memory) {
        this.output = output;
        this.options = options;
        this.page = new Bytes(memory);
        this.filters = new Bytes(memory);
        this.compressed = new Bytes(memory);
    }

    WrittenChunk write(ColumnBuffer column) {
        Values values = column.values;
        long start = output.size();
        uncompressedBytes = 0;
        ColumnMetaData metadata = new ColumnMetaData()
                .setType(values.stored.physical().toThrift())
                .setPath_in_schema(column.shape.path())
                .setCodec(options.compression().toThrift())
                .setNum_values(column.entries())
                .setEncodings(new ArrayList<>(List.of(Encoding.PLAIN, Encoding.RLE)));
        values.buildDictionary(options.dictionaryEntries());
        if (values.distinct > 0) {
            values.addPlain(values.entries, 0, values.distinct, page);
            if (options.falsePositives() > 0) {
                int at = filters.size();
                BloomFilter.write(
                        page.array(), values.distinct, values.stored.width(), options.falsePositives(), filters);
                filtered.add(metadata.setBloom_filter_offset(at).setBloom_filter_length(filters.size() - at));
            }
            flushPage(new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(new DictionaryPageHeader(values.distinct, Encoding.PLAIN)));
            metadata.setDictionary_page_offset(start).addToEncodings(Encoding.RLE_DICTIONARY);
            metadata.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
        }
        metadata.setData_page_offset(output.size());
        ChunkIndex index = writeData(column);
        metadata.setStatistics(index.statistics())
                .setTotal_compressed_size(output.size() - start)
                .setTotal_uncompressed_size(uncompressedBytes)
                .addToEncoding_stats(new PageEncodingStats(
                        PageType.DATA_PAGE, encoding(values), index.offsets().getPage_locationsSize()));
        return new WrittenChunk(metadata, index.offsets(), index.columnIndex());
    }

    /** Writes the Bloom filters of the chunks so far, after the last of them. */
    void addBloomFilters() {
        filtered.forEach(chunk -> chunk.setBloom_filter_offset(chunk.getBloom_filter_offset() + output.size()));
        output.add(filters.array(), 0, filters.size());
    }

    private static Encoding encoding(Values values) {
        return values.distinct > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
    }

    private ChunkIndex writeData(ColumnBuffer column) {
        Values values = column.values;
        ColumnShape shape = column.shape;
        ChunkIndex index = new ChunkIndex(values);
        long row = 0;
        for (int from = 0, first = 0; from < column.entries(); ) {
            int to = pageEnd(column, from, first);
            int beyond = first + valuesIn(column, from, to);
            addLevels(column.repetitions(), from, to, shape.repetition());
            addLevels(column.definitions(), from, to, shape.definition());
            if (values.distinct > 0) {
                int width = widthOf(Math.max(1, values.distinct - 1));
                page.add(width, 1);
                RunEncoder.encode(values.codes, first, beyond, width, page);
            } else {
                values.addPlain(null, first, beyond, page);
            }
            int offset = output.size();
            flushPage(new PageHeader()
                    .setType(PageType.DATA_PAGE)
                    .setData_page_header(new DataPageHeader(to - from, encoding(values), Encoding.RLE, Encoding.RLE)));
            index.add(new PageLocation(offset, output.size() - offset, row), to - from, first, beyond);
            row += shape.repetition() == 0 ? to - from : count(column.repetitions(), from, to, 0);
            from = to;
            first = beyond;
        }
        return index;
    }

    /** Where the page ends that starts with an entry and a value. */
    private static int pageEnd(ColumnBuffer column, int from, int first) {
        int to = from + Math.min(column.entries() - from, PAGE_ENTRIES);
        int count = column.values.distinct > 0 ? 0 : valuesIn(column, from, to);
        for (int surplus = count - column.values.filling(first, count, PAGE_BYTES); surplus > 0; ) {
            surplus -= column.definitions()[--to] == column.shape.definition() ? 1 : 0;
        }
        while (column.shape.repetition() > 0 && to < column.entries() && column.repetitions()[to] != 0) {
            to++;
        }
        return to;
    }

    private static int valuesIn(ColumnBuffer column, int from, int to) {
        return column.values.size == column.entries()
                ? to - from
                : count(column.definitions(), from, to, column.shape.definition());
    }

    private static int count(int[] levels, int from, int to, int wanted) {
        int count = 0;
        for (int entry = from; entry < to; entry++) {
            count += ((levels[entry] ^ wanted) - 1) >>> 31;
        }
        return count;
    }

    private void addLevels(int[] levels, int from, int to, int greatest) {
        if (greatest > 0) {
            int at = page.extend(Integer.BYTES);
            RunEncoder.encode(levels, from, to, widthOf(greatest), page);
            LittleEndian.putInt(page.array(), at, page.size() - at - Integer.BYTES);
        }
    }

    private static int widthOf(int greatest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
    }

    private void flushPage(PageHeader header) {
        TaskContext.checkpoint();
        compressed.truncate(0);
        compressed.extend(Compression.largestOutput(page.size()));
        int length = options.compression().compress(page.array(), page.size(), compressed.array(), options.level());
        CRC32 checksum = new CRC32();
        checksum.update(compressed.array(), 0, length);
        header.setUncompressed_page_size(page.size())
                .setCompressed_page_size(length)
                .setCrc((int) checksum.getValue());
        byte[] encoded = Thrift.encode(header);
        output.add(encoded);
        output.add(compressed.array(), 0, length);
        uncompressedBytes += encoded.length + page.size();
        page.truncate(0);
    }
}
