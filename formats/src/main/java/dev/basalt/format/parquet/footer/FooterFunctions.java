package dev.basalt.format.parquet.footer;

import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.read.ListedRows;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The table functions that show a footer. Their columns have DuckDB's names and order. */
public final class FooterFunctions {
    private static final String CHUNKS = "parquet_metadata";
    private static final String SCHEMA = "parquet_schema";
    private static final String FILE = "parquet_file_metadata";
    private static final String PAIRS = "parquet_kv_metadata";

    public static final List<String> FUNCTIONS = List.of(CHUNKS, SCHEMA, FILE, PAIRS);

    private FooterFunctions() {}

    private record ChunkAt(int group, RowGroup rows, int index, ColumnMetaData column, ColumnStatistics bounds) {
        Statistics statistics() {
            return Objects.requireNonNullElseGet(column.getStatistics(), Statistics::new);
        }
    }

    public static TableSource of(String function, Footer footer, Zone zone) {
        FileMetaData metadata = footer.metadata();
        return switch (function) {
            case CHUNKS -> chunks(footer, zone);
            case SCHEMA ->
                new Table<>(footer, Objects.requireNonNull(metadata.getSchema()))
                        .text("name", SchemaElement::getName)
                        .text("type", SchemaElement::getType)
                        .text("type_length", part -> part.isSetType_length() ? part.getType_length() : null)
                        .text("repetition_type", SchemaElement::getRepetition_type)
                        .number("num_children", SchemaElement::isSetNum_children, SchemaElement::getNum_children)
                        .text("converted_type", SchemaElement::getConverted_type)
                        .number("scale", SchemaElement::isSetScale, SchemaElement::getScale)
                        .number("precision", SchemaElement::isSetPrecision, SchemaElement::getPrecision)
                        .number("field_id", SchemaElement::isSetField_id, SchemaElement::getField_id)
                        .text("logical_type", FooterFunctions::logicalType)
                        .build();
            case FILE ->
                new Table<>(footer, List.of(metadata))
                        .text("created_by", FileMetaData::getCreated_by)
                        .number("num_rows", FileMetaData::getNum_rows)
                        .number("num_row_groups", FileMetaData::getRow_groupsSize)
                        .number("format_version", FileMetaData::getVersion)
                        .number("file_size_bytes", unused -> footer.file().size())
                        .build();
            default ->
                new Table<>(footer, Objects.requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of()))
                        .add("key", Type.BLOB, KeyValue::getKey)
                        .add("value", Type.BLOB, KeyValue::getValue)
                        .build();
        };
    }

    private static TableSource chunks(Footer footer, Zone zone) {
        Map<Integer, Leaf> leaves = new HashMap<>();
        List<Field> fields = footer.schema().fields();
        IntStream.range(0, fields.size())
                .filter(field -> fields.get(field).refusal() == null)
                .forEach(field -> footer.schema().node(field).leaves().forEach(leaf -> leaves.put(leaf.index(), leaf)));
        List<ChunkAt> chunks = new ArrayList<>();
        for (int group = 0; group < footer.rowGroupCount(); group++) {
            RowGroup rows =
                    Objects.requireNonNull(footer.metadata().getRow_groups()).get(group);
            for (int index = 0; index < rows.getColumnsSize(); index++) {
                Leaf leaf = leaves.get(index);
                ColumnMetaData column =
                        Objects.requireNonNull(rows.getColumns()).get(index).getMeta_data();
                if (column == null) {
                    throw footer.file().corrupt("a column of row group " + group + " has no metadata");
                }
                chunks.add(new ChunkAt(
                        group,
                        rows,
                        index,
                        column,
                        leaf == null
                                ? ColumnStatistics.UNKNOWN
                                : footer.summary(leaf).parts().get(group).statistics()));
            }
        }
        return new Table<>(footer, chunks)
                .number("row_group_id", ChunkAt::group)
                .number("row_group_num_rows", chunk -> chunk.rows.getNum_rows())
                .number("row_group_num_columns", chunk -> chunk.rows.getColumnsSize())
                .number("row_group_bytes", chunk -> chunk.rows.getTotal_byte_size())
                .number("column_id", ChunkAt::index)
                .number("num_values", chunk -> chunk.column.getNum_values())
                .text("path_in_schema", chunk -> listed(chunk.column.getPath_in_schema()))
                .text("type", chunk -> chunk.column.getType())
                .text("stats_min", chunk -> text(chunk.bounds.minimum(), zone))
                .text("stats_max", chunk -> text(chunk.bounds.maximum(), zone))
                .number(
                        "stats_null_count",
                        chunk -> chunk.statistics().isSetNull_count(),
                        chunk -> chunk.statistics().getNull_count())
                .number(
                        "stats_distinct_count",
                        chunk -> chunk.statistics().isSetDistinct_count(),
                        chunk -> chunk.statistics().getDistinct_count())
                .text("stats_min_value", chunk -> text(chunk.bounds.minimum(), zone))
                .text("stats_max_value", chunk -> text(chunk.bounds.maximum(), zone))
                .text("compression", chunk -> chunk.column.getCodec())
                .text("encodings", chunk -> listed(chunk.column.getEncodings()))
                .number(
                        "dictionary_page_offset",
                        chunk -> chunk.column.isSetDictionary_page_offset(),
                        chunk -> chunk.column.getDictionary_page_offset())
                .number("data_page_offset", chunk -> chunk.column.getData_page_offset())
                .number("total_compressed_size", chunk -> chunk.column.getTotal_compressed_size())
                .number("total_uncompressed_size", chunk -> chunk.column.getTotal_uncompressed_size())
                .number(
                        "bloom_filter_offset",
                        chunk -> chunk.column.isSetBloom_filter_offset(),
                        chunk -> chunk.column.getBloom_filter_offset())
                .number(
                        "bloom_filter_length",
                        chunk -> chunk.column.isSetBloom_filter_length(),
                        chunk -> chunk.column.getBloom_filter_length())
                .build();
    }

    private static @Nullable Object logicalType(SchemaElement part) {
        LogicalType type = part.getLogicalType();
        return type == null || !type.isSet() ? null : type.getFieldValue();
    }

    private static @Nullable String text(@Nullable Value value, Zone zone) {
        return value == null ? null : Casts.toText(value, zone);
    }

    private static @Nullable String listed(@Nullable List<?> items) {
        return items == null ? null : items.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }

    /** Builds a row for each item, a column at a time. */
    private static final class Table<T> {
        private final String name;
        private final List<T> items;
        private final List<Field> fields = new ArrayList<>();
        private final List<List<Value>> rows = new ArrayList<>();

        Table(Footer footer, List<T> items) {
            this.name = footer.file().name();
            this.items = items;
            items.forEach(unused -> rows.add(new ArrayList<>()));
            text("file_name", ignored -> name);
        }

        Table<T> text(String column, Function<T, @Nullable Object> text) {
            return add(column, Type.VARCHAR, text);
        }

        Table<T> number(String column, ToLongFunction<T> number) {
            return number(column, unused -> true, number);
        }

        Table<T> number(String column, Predicate<T> present, ToLongFunction<T> number) {
            return add(column, Type.BIGINT, item -> present.test(item) ? number.applyAsLong(item) : null);
        }

        Table<T> add(String column, Type type, Function<T, @Nullable Object> values) {
            fields.add(new Field(column, type));
            for (int row = 0; row < items.size(); row++) {
                Object value = values.apply(items.get(row));
                rows.get(row)
                        .add(
                                switch (value) {
                                    case null -> Value.nullOf(type);
                                    case Long number -> Value.of(number.longValue());
                                    default ->
                                        Value.ofBytes(type, value.toString().getBytes(StandardCharsets.UTF_8));
                                });
            }
            return this;
        }

        TableSource build() {
            return new ListedRows(name, fields, rows);
        }
    }
}
