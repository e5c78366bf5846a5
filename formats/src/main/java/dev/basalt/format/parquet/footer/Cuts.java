package dev.basalt.format.parquet.footer;

import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;

/**
 * Cuts a large row group into pieces for several threads. Each piece decompresses the dictionaries again, and the page that
 * it shares with its neighbour, so there are only as many as keep that a small part of the work.
 */
public final class Cuts {
    private static final int LEAST_ROWS = 1 << 16;

    /** A piece must be at least this many times as large as the data that a cut causes to be read twice. */
    private static final int BYTES_PER_REPEATED_BYTE = 4;

    /** Passing a page by its header costs about as much as decoding so many bytes. */
    private static final int HEADER_COST = 1 << 11;

    private Cuts() {}

    /** None for a remote file, whose chunks are fetched whole, or for a list, in which rows can only be found by counting. */
    public static List<Long> of(Footer footer, int rowGroup, List<Leaf> leaves, int mostPieces) {
        long rows = footer.rows(rowGroup);
        if (rows < 2 * LEAST_ROWS || footer.file().isRemote() || leaves.stream().anyMatch(Leaf::nested)) {
            return List.of();
        }
        double bytes = 0;
        double repeated = 0;
        for (Leaf leaf : leaves) {
            ColumnChunk chunk = footer.stored(rowGroup, leaf);
            ColumnMetaData column = footer.column(rowGroup, leaf);
            long pages = pages(column, chunk);
            long dictionary = column.getDictionary_page_offset() > 0
                    ? column.getData_page_offset() - column.getDictionary_page_offset()
                    : 0;
            bytes += column.getTotal_compressed_size();
            repeated += Math.max(dictionary, 0) + (double) column.getTotal_compressed_size() / pages;
            repeated += chunk.isSetOffset_index_offset() ? 0 : pages / 2.0 * HEADER_COST;
        }
        long affordable = (long) (bytes / (BYTES_PER_REPEATED_BYTE * Math.max(repeated, 1)));
        long pieces = Math.min(mostPieces, Math.min(affordable, rows / LEAST_ROWS));
        return LongStream.range(1, pieces)
                .mapToObj(piece -> rows / pieces * piece)
                .toList();
    }

    /** The number of data pages as far as the footer shows it, and else 1. An offset index has up to 16 bytes for each. */
    private static long pages(ColumnMetaData column, ColumnChunk chunk) {
        long counted = Objects.requireNonNullElse(column.getEncoding_stats(), List.<PageEncodingStats>of()).stream()
                .filter(pages -> pages.getPage_type() != PageType.DICTIONARY_PAGE)
                .mapToLong(PageEncodingStats::getCount)
                .sum();
        return Math.max(1, Math.max(counted, chunk.getOffset_index_length() / 16));
    }
}
