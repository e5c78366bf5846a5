package dev.basalt.format.parquet.footer;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ColumnFacts;
import dev.basalt.engine.plan.source.ColumnSize;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.read.ColumnSummary;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import dev.basalt.format.values.TextualTypes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The footer of one version of a file. Safe for any thread. */
public final class Footer {
    /** With a leaf's number, the key of the metadata that names its type, if that is one of {@link TextualTypes}. */
    public static final String TYPE_KEY = "basalt.type.";

    /** "PAR1", with which a file starts and ends. */
    public static final int MAGIC = 0x3152_4150;

    /** The most bytes that a footer may have. This is some millions of chunks. */
    public static final int LONGEST = 1 << 28;

    /** "PARE". */
    private static final int ENCRYPTED_MAGIC = 0x4552_4150;

    /** The heap that a footer takes once it is decoded: for each of its bytes, and however short it is. */
    private static final int DECODED_BYTES = 8;

    private static final int LEAST_BYTES = 1 << 10;

    /** What a chunk may take beyond its size, if that leaves out this header. Its count of values still ends it. */
    private static final int LONGEST_DICTIONARY_HEADER = 100;

    private static final int TAIL_BYTES = 2 * Integer.BYTES;
    private static final Set<Encoding> DICTIONARY_ENCODINGS =
            EnumSet.of(Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY);

    private final StoredFile file;
    private final FileMetaData metadata;
    private final List<RowGroup> rowGroups;
    private final List<ColumnOrder> orders;
    private final CreatedBy createdBy;
    private final FileSchema schema;
    private final int length;
    private final AtomicReferenceArray<@Nullable ColumnSummary> summaries;

    private Footer(StoredFile file, FileMetaData metadata, int length, ReadOptions options) {
        this.file = file;
        this.metadata = metadata;
        // Thrift has checked that the required fields are there.
        this.rowGroups = Objects.requireNonNull(metadata.getRow_groups());
        this.orders = Objects.requireNonNullElse(metadata.getColumn_orders(), List.of());
        this.length = length;
        this.createdBy = CreatedBy.of(metadata.getCreated_by());
        Optional<HybridCalendar> calendar = HybridCalendar.of(metadata);
        Map<String, String> notes = new HashMap<>();
        Objects.requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of())
                .forEach(note -> notes.put(note.getKey(), Objects.requireNonNullElse(note.getValue(), "")));
        this.schema = new FileSchema(
                file,
                Objects.requireNonNull(metadata.getSchema()),
                options,
                (leaf, element) -> calendar.isPresent() && calendar.get().governs(leaf, element) && !isModern(leaf)
                        ? new SchemaNode.Rebased(leaf, calendar.get())
                        : retyped(leaf, element, notes));
        this.summaries = new AtomicReferenceArray<>(schema.leafCount());
        for (RowGroup group : rowGroups) {
            if (group.getNum_rows() < 0 || group.getColumnsSize() != schema.leafCount()) {
                throw file.corrupt("a row group does not fit the schema");
            }
        }
    }

    /** The footer, from the budget's cache if it is there. A file that has changed is another key. */
    public static Footer of(StoredFile file, ReadOptions options, MemoryBudget budget) {
        record Key(StoredFile file, ReadOptions options) {}
        return budget.cache()
                .get(
                        new Key(file, options),
                        Footer.class,
                        () -> read(file, options, budget),
                        footer -> (long) footer.length * DECODED_BYTES + LEAST_BYTES);
    }

    private static Footer read(StoredFile file, ReadOptions options, MemoryBudget budget) {
        try (Reservation memory = budget.open("the footer of \"" + file.name() + "\"")) {
            return decode(file, readBytes(file, memory), options);
        }
    }

    private static Footer decode(StoredFile file, byte[] bytes, ReadOptions options) {
        FileMetaData metadata = new FileMetaData();
        if (Thrift.decode(bytes, bytes.length, metadata) < 0) {
            throw file.corrupt("its footer cannot be decoded");
        }
        if (metadata.isSetEncryption_algorithm()) {
            throw encrypted(file);
        }
        return new Footer(file, metadata, bytes.length, options);
    }

    private static byte[] readBytes(StoredFile file, Reservation memory) {
        if (file.size() < Integer.BYTES + TAIL_BYTES) {
            throw file.corrupt("it is too short to be a Parquet file");
        }
        try (Storage.Input input = Storage.read(file)) {
            byte[] tail = new byte[TAIL_BYTES];
            input.read(file.size() - TAIL_BYTES, tail, 0, TAIL_BYTES);
            int magic = LittleEndian.getInt(tail, Integer.BYTES);
            if (magic == ENCRYPTED_MAGIC) {
                throw encrypted(file);
            }
            if (magic != MAGIC) {
                throw file.corrupt("it does not end in \"PAR1\", so it is truncated or not a Parquet file");
            }
            int length = LittleEndian.getInt(tail, 0);
            if (length <= 0 || length > file.size() - Integer.BYTES - TAIL_BYTES) {
                throw file.corrupt("its footer claims " + Integer.toUnsignedString(length) + " bytes");
            }
            if (length > LONGEST) {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                        "\"%s\": its footer is larger than %d MiB".formatted(file.name(), LONGEST >> 20));
            }
            memory.grow((long) length * DECODED_BYTES);
            byte[] bytes = new byte[length];
            input.read(file.size() - TAIL_BYTES - length, bytes, 0, length);
            return bytes;
        }
    }

    private static BasaltException encrypted(StoredFile file) {
        return ErrorCode.UNSUPPORTED.error("\"" + file.name() + "\" uses Parquet encryption, which cannot be read");
    }

    public StoredFile file() {
        return file;
    }

    FileMetaData metadata() {
        return metadata;
    }

    public FileSchema schema() {
        return schema;
    }

    public int rowGroupCount() {
        return rowGroups.size();
    }

    public long rows(int rowGroup) {
        return rowGroups.get(rowGroup).getNum_rows();
    }

    public ChunkMetadata chunk(int rowGroup, Leaf leaf) {
        ColumnMetaData column = column(rowGroup, leaf);
        // Writers give 0 for a dictionary's offset both when there is none and when it leads the data pages.
        long dictionary = column.getDictionary_page_offset();
        long data = column.getData_page_offset();
        long start = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
        long size = column.getTotal_compressed_size();
        if (start < Integer.BYTES || size < 0 || size > file.size() - start) {
            throw file.corrupt(position(rowGroup, leaf) + " lies outside the file");
        }
        long slack = createdBy.omitsDictionaryHeader() ? LONGEST_DICTIONARY_HEADER : 0;
        long end = Math.min(start + size + slack, file.size());
        return new ChunkMetadata(
                file,
                rowGroup,
                leaf,
                leaf.repetition() > 0 ? column.getNum_values() : rows(rowGroup),
                start,
                end,
                Objects.requireNonNull(column.getCodec()),
                column.getTotal_uncompressed_size(),
                onlyDictionary(column),
                new Indexes(file, leaf, stored(rowGroup, leaf), order(leaf), rows(rowGroup), start, end));
    }

    /** The statistics of a column, which are decoded when first asked for. */
    public ColumnSummary summary(Leaf leaf) {
        ColumnSummary summary = summaries.get(leaf.index());
        if (summary == null) {
            StatisticsDecoder decoder = new StatisticsDecoder(leaf, order(leaf));
            List<ColumnSummary.Part> parts = new ArrayList<>();
            for (int group = 0; group < rowGroupCount(); group++) {
                ColumnMetaData column = column(group, leaf);
                parts.add(new ColumnSummary.Part(
                        decoder.decode(column, rows(group)), rows(group), column.getTotal_compressed_size()));
            }
            summary = ColumnSummary.of(parts);
            summaries.set(leaf.index(), summary);
        }
        return summary;
    }

    /** What the statistics prove of a column that is not nested. */
    public ColumnFacts facts(Leaf leaf) {
        StatisticsDecoder decoder = new StatisticsDecoder(leaf, order(leaf));
        return IntStream.range(0, rowGroupCount())
                .mapToObj(group -> decoder.facts(column(group, leaf), rows(group)))
                .reduce(ColumnFacts.NO_VALUES, ColumnFacts::union);
    }

    /** Unknown where a string's bytes may be stored as those of the one before. */
    public ColumnSize size(Leaf leaf) {
        ColumnSize size = new ColumnSize(0, 0);
        for (int group = 0; group < rowGroupCount(); group++) {
            ColumnMetaData column = column(group, leaf);
            boolean isBound = column.getTotal_uncompressed_size() >= 0
                    && !Objects.requireNonNull(column.getEncodings()).contains(Encoding.DELTA_BYTE_ARRAY);
            size = size.plus(
                    isBound ? new ColumnSize(rows(group), column.getTotal_uncompressed_size()) : ColumnSize.UNKNOWN);
        }
        return size;
    }

    /** What the statistics count of a column in all row groups. Only a writer that gives these counts, as Basalt does, makes them right. */
    public record Counts(long entries, long nulls, long nans) {}

    public Counts counts(Leaf leaf) {
        long entries = 0;
        long nulls = 0;
        long nans = 0;
        for (int group = 0; group < rowGroupCount(); group++) {
            ColumnMetaData column = column(group, leaf);
            Statistics stored = Objects.requireNonNullElseGet(column.getStatistics(), Statistics::new);
            entries += column.getNum_values();
            nulls += stored.getNull_count();
            nans += stored.getNan_count();
        }
        return new Counts(entries, nulls, nans);
    }

    /** Where each row group starts in the file. */
    public List<Long> rowGroupOffsets() {
        return rowGroups.stream().map(RowGroup::getFile_offset).toList();
    }

    /** The bytes of a column in all row groups. */
    public long storedBytes(Leaf leaf) {
        return IntStream.range(0, rowGroupCount())
                .mapToLong(group -> Math.clamp(column(group, leaf).getTotal_compressed_size(), 0, file.size()))
                .sum();
    }

    /** Whether the bounds prove that a column has no value that an old calendar would shift, so that they can be used. */
    private boolean isModern(Leaf leaf) {
        StatisticsDecoder decoder = new StatisticsDecoder(leaf, order(leaf));
        return IntStream.range(0, rowGroupCount()).allMatch(group -> {
            if (leaf.index() >= rowGroups.get(group).getColumnsSize() || rows(group) < 0) {
                return false;
            }
            ColumnMetaData column = column(group, leaf);
            ColumnStatistics bounds =
                    decoder.decode(column, leaf.repetition() > 0 ? Math.max(0, column.getNum_values()) : rows(group));
            Value least = bounds.minimum();
            return least == null ? !bounds.mayHaveValues() : least.bits() >= HybridCalendar.firstUnchanged(leaf.type());
        });
    }

    private @Nullable ColumnOrder order(Leaf leaf) {
        if (leaf.conversion() == Conversion.DECIMAL && createdBy.misordersBinaryDecimals()) {
            // An order that is not known, whatever the file claims.
            return new ColumnOrder();
        }
        return leaf.index() < orders.size() ? orders.get(leaf.index()) : null;
    }

    ColumnChunk stored(int rowGroup, Leaf leaf) {
        return Objects.requireNonNull(rowGroups.get(rowGroup).getColumns()).get(leaf.index());
    }

    ColumnMetaData column(int rowGroup, Leaf leaf) {
        ColumnChunk chunk = stored(rowGroup, leaf);
        if (chunk.getFile_path() != null && !chunk.getFile_path().isEmpty()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "\"" + file.name() + "\": " + position(rowGroup, leaf) + " is stored in another file");
        }
        ColumnMetaData column = chunk.getMeta_data();
        if (column == null || column.getType() != leaf.physical().toThrift()) {
            throw file.corrupt(position(rowGroup, leaf) + " does not fit the schema");
        }
        return column;
    }

    private static String position(int rowGroup, Leaf leaf) {
        return "column \"" + leaf.name() + "\" of row group " + rowGroup;
    }

    static boolean onlyDictionary(ColumnMetaData column) {
        if (column.getEncoding_stats() != null && column.getEncoding_statsSize() > 0) {
            return column.getEncoding_stats().stream()
                    .filter(pages -> pages.getPage_type() != PageType.DICTIONARY_PAGE && pages.getCount() != 0)
                    .allMatch(pages -> DICTIONARY_ENCODINGS.contains(pages.getEncoding()));
        }
        // PLAIN in this list may be the dictionary page's own encoding, but it may as well be a fallback.
        boolean dictionary = false;
        for (Encoding encoding : Objects.requireNonNull(column.getEncodings())) {
            if (DICTIONARY_ENCODINGS.contains(encoding)) {
                dictionary = true;
            } else if (encoding != Encoding.RLE && encoding != Encoding.BIT_PACKED) {
                return false;
            }
        }
        return dictionary && column.getType() != Physical.BOOLEAN.toThrift();
    }

    /** A time in UTC is a TIMETZ, and text may stand for a type that Parquet lacks. */
    private static SchemaNode retyped(Leaf leaf, SchemaElement element, Map<String, String> notes) {
        LogicalType logical = element.getLogicalType();
        if (logical != null && logical.isSetTIME() && logical.getTIME().isIsAdjustedToUTC()) {
            return new SchemaNode.Converted(leaf, Type.TIMETZ);
        }
        return Optional.ofNullable(notes.get(TYPE_KEY + leaf.index()))
                .filter(unused -> leaf.type().equals(Type.VARCHAR))
                .flatMap(TextualTypes::named)
                .<SchemaNode>map(type -> new SchemaNode.Converted(leaf, type))
                .orElse(leaf);
    }
}
