package dev.basalt.format.parquet.footer;

import dev.basalt.format.storage.StoredFile;
import org.apache.parquet.format.CompressionCodec;

/**
 * One column of one row group: the pages between two positions that lie within the file.
 *
 * @param rows the number of its levels, which for a column in a list is not that of the row group's rows
 * @param onlyDictionary whether the footer proves that every data page uses the dictionary
 */
public record ChunkMetadata(
        StoredFile file,
        int rowGroup,
        Leaf leaf,
        long rows,
        long start,
        long end,
        CompressionCodec codec,
        long uncompressedBytes,
        boolean onlyDictionary,
        Indexes indexes) {}
