package dev.basalt.format.parquet.write;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.parquet.codec.Compression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.KeyValue;

/**
 * How a Parquet file is to be written.
 *
 * @param level of Zstd; the other codecs have none
 * @param dictionaryEntries the most distinct values for which a chunk gets a dictionary
 * @param falsePositives the share of absent values that a Bloom filter may let pass, or 0 for no filters
 */
public record WriteOptions(
        long rowGroupRows,
        long rowGroupBytes,
        Compression compression,
        int level,
        long dictionaryEntries,
        double falsePositives,
        List<KeyValue> metadata) {
    /** These three defaults are DuckDB's. */
    private static final long ROW_GROUP_ROWS = 122_880;

    private static final int ROWS_PER_DICTIONARY_ENTRY = 5;
    private static final double FALSE_POSITIVES = 0.01;

    private static final long MOST_ROW_GROUP_BYTES = 1 << 28;

    public static WriteOptions of(FormatOptions options) {
        long rows = options.number(1, Long.MAX_VALUE, "row_group_size", "chunk_size")
                .orElse(ROW_GROUP_ROWS);
        Compression compression = switch (options.word("compression", "codec").orElse("snappy")) {
            case "snappy" -> Compression.SNAPPY;
            case "zstd" -> Compression.ZSTD;
            case "gzip" -> Compression.GZIP;
            case "lz4", "lz4_raw" -> Compression.LZ4_RAW;
            case "uncompressed" -> Compression.UNCOMPRESSED;
            default -> throw options.invalid("compression", "snappy, zstd, gzip, lz4 or uncompressed");
        };
        Optional<Long> level = options.number(-131_072, 22, "compression_level");
        if (level.isPresent() && compression != Compression.ZSTD) {
            throw ErrorCode.INVALID_INPUT.error("COMPRESSION_LEVEL needs COMPRESSION zstd");
        }
        // Version 2 allows further encodings, and demands none.
        if (!options.word("parquet_version").orElse("v1").matches("v[12]")) {
            throw options.invalid("parquet_version", "V1 or V2");
        }
        double falsePositives = falsePositives(options);
        return new WriteOptions(
                rows,
                Math.min(options.size("row_group_size_bytes").orElse(MOST_ROW_GROUP_BYTES), MOST_ROW_GROUP_BYTES),
                compression,
                level.map(Long::intValue).orElse(Compression.ZSTD_LEVEL),
                options.number(0, Long.MAX_VALUE, "dictionary_size_limit")
                        .orElse(Math.ceilDiv(rows, ROWS_PER_DICTIONARY_ENTRY)),
                options.flag("write_bloom_filter").orElse(true) ? falsePositives : 0,
                metadata(options));
    }

    private static double falsePositives(FormatOptions options) {
        String name = "bloom_filter_false_positive_ratio";
        String text = options.text(name).orElse(Double.toString(FALSE_POSITIVES));
        double ratio = text.matches("\\d*\\.?\\d+([eE]-?\\d+)?") ? Double.parseDouble(text) : 0;
        if (ratio <= 0 || ratio >= 1) {
            throw options.invalid(name, "between 0 and 1");
        }
        return ratio;
    }

    private static List<KeyValue> metadata(FormatOptions options) {
        Value given = options.value("kv_metadata").orElse(null);
        if (given == null) {
            return List.of();
        }
        if (given.type().kind() != Type.Kind.STRUCT) {
            throw options.invalid("kv_metadata", "a struct, such as {author: 'me'}");
        }
        List<KeyValue> pairs = new ArrayList<>();
        for (Value value : given.parts()) {
            pairs.add(new KeyValue(given.type().members().get(pairs.size()).name())
                    .setValue(value.isNull() ? null : Casts.toText(value, options.zone())));
        }
        return pairs;
    }
}
