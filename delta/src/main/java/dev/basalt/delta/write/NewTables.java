package dev.basalt.delta.write;

import dev.basalt.delta.kernel.TableEngine;
import dev.basalt.delta.log.DeltaLog;
import dev.basalt.delta.log.TableVersion;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.tree.TableOptions;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import io.delta.kernel.TableManager;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.transaction.DataLayoutSpec;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns CREATE TABLE into a commit. */
public final class NewTables {
    /** Without column mapping, the protocol allows none of these in a name. */
    private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");

    private NewTables() {}

    /** The closest type that Delta has. */
    public static Type storedType(Type type) {
        if (type.refinement() instanceof Refinement.Collation) {
            throw ErrorCode.UNSUPPORTED.error("Basalt cannot store a collation in a Delta table");
        }
        return switch (type.kind()) {
            case UTINYINT -> Type.SMALLINT;
            case NULL, USMALLINT -> Type.INTEGER;
            case UINTEGER -> Type.BIGINT;
            case UBIGINT -> Type.decimal(20, 0);
            case HUGEINT, UHUGEINT -> Type.decimal(Type.MAX_PRECISION, 0);
            case UUID, JSON, ENUM, BIT -> Type.VARCHAR;
            case TIME, TIMETZ, TIMESTAMP_NS, INTERVAL, UNION -> throw lacking(type.toString());
            case VARIANT ->
                throw ErrorCode.UNSUPPORTED.error("Basalt cannot write a VARIANT to a Delta table; cast it to JSON");
            case STRUCT -> {
                if (type.isTuple()) {
                    throw lacking("a struct without names");
                }
                yield type.mapMembers(NewTables::storedType);
            }
            case LIST -> Type.list(storedType(type.element()));
            case MAP ->
                Type.map(
                        storedType(type.element().member(0)),
                        storedType(type.element().member(1)));
            default -> type.plain();
        };
    }

    private static BasaltException lacking(String type) {
        return ErrorCode.UNSUPPORTED.error("Delta has no type for " + type + "; cast the column to another");
    }

    /** @param replaced the newest version of a table whose definition and rows it replaces, and whose history it keeps */
    public static TableCommit begin(
            DeltaLog log, TableDefinition definition, TableOptions options, @Nullable TableVersion replaced) {
        TableEngine engine = log.engine();
        return engine.call(ErrorCode.INVALID_INPUT, () -> {
            Map<String, String> properties =
                    new HashMap<>(TableConfig.validateAndNormalizeDeltaProperties(options.properties()));
            if (!Checkpoint.canFollow(properties)) {
                throw engine.error(
                        ErrorCode.UNSUPPORTED,
                        "Basalt writes the statistics in a checkpoint only as JSON, and so follows neither delta.checkpoint.writeStatsAsStruct nor writeStatsAsJson");
            }
            if (properties.containsKey("location")) {
                throw engine.error(ErrorCode.UNSUPPORTED, "Basalt cannot create it with the property 'location'");
            }
            String mode = ColumnMapping.COLUMN_MAPPING_MODE_KEY;
            if (replaced != null && replaced.snapshot().getTableProperties().containsKey(mode)) {
                properties.putIfAbsent(
                        mode, replaced.snapshot().getTableProperties().get(mode));
            }
            StructType schema = schema(
                    definition,
                    ColumnMapping.isColumnMappingModeEnabled(ColumnMapping.getColumnMappingMode(properties)));
            DataLayoutSpec layout = layout(definition, options);
            if (replaced == null) {
                return new TableCommit(
                        log,
                        null,
                        TableManager.buildCreateTableTransaction(engine.tablePath(), schema, TableCommit.WRITER)
                                .withTableProperties(properties)
                                .withDataLayoutSpec(layout)
                                .withCommitter(engine.committer())
                                .build(engine));
            }
            requireReplaceable(replaced.snapshot().getTableProperties(), properties, engine);
            return new TableCommit(
                    log,
                    replaced,
                    replaced.snapshot()
                            .buildReplaceTableTransaction(schema, TableCommit.WRITER)
                            .withTableProperties(properties)
                            .withDataLayoutSpec(layout)
                            .build(engine));
        });
    }

    private static void requireReplaceable(
            Map<String, String> old, Map<String, String> properties, TableEngine engine) {
        TableConfig<Boolean> appendOnly = TableConfig.APPEND_ONLY_ENABLED;
        if (appendOnly.fromMetadata(old) || appendOnly.fromMetadata(properties)) {
            throw engine.error(
                    ErrorCode.UNSUPPORTED, "it cannot be replaced, because of the property " + appendOnly.getKey());
        }
        if (TableConfig.CHANGE_DATA_FEED_ENABLED.fromMetadata(properties)) {
            throw engine.error(
                    ErrorCode.UNSUPPORTED,
                    "Basalt cannot replace it by a table with the property "
                            + TableConfig.CHANGE_DATA_FEED_ENABLED.getKey());
        }
    }

    private static DataLayoutSpec layout(TableDefinition definition, TableOptions options) {
        List<String> names = new ArrayList<>();
        for (TableOptions.PartitionKey key : options.partitioning()) {
            if (!key.transform().isEmpty()) {
                throw ErrorCode.UNSUPPORTED.error(
                        "a Delta table is partitioned by columns, and not by a function such as " + key.transform());
            }
            TableColumn column = definition.columns().get(definition.positionOf(key.column()));
            if (column.type().isNested()) {
                throw ErrorCode.UNSUPPORTED.error(
                        "a Delta table cannot be partitioned by \"" + column.name() + "\", which is " + column.type());
            }
            if (names.contains(column.name())) {
                throw ErrorCode.INVALID_INPUT.error("PARTITIONED BY names \"" + column.name() + "\" twice");
            }
            names.add(column.name());
        }
        if (names.size() == definition.columns().size()) {
            throw ErrorCode.INVALID_INPUT.error("a Delta table cannot be partitioned by all of its columns");
        }
        return names.isEmpty()
                ? DataLayoutSpec.noDataLayout()
                : DataLayoutSpec.partitioned(names.stream().map(Column::new).toList());
    }

    private static StructType schema(TableDefinition definition, boolean isMapped) {
        List<StructField> fields = new ArrayList<>();
        for (TableColumn column : definition.columns()) {
            if (column.defaultValue() != null) {
                throw ErrorCode.UNSUPPORTED.error("Basalt does not support a DEFAULT in a new Delta table");
            }
            fields.add(field(column.name(), storedType(column.type()), !column.notNull(), isMapped));
        }
        return new StructType(fields);
    }

    private static StructField field(String name, Type type, boolean isNullable, boolean isMapped) {
        if (!isMapped && NEEDS_MAPPING.matcher(name).find()) {
            throw ErrorCode.INVALID_INPUT.error(
                    "a Delta table can have the name \"" + name + "\" only WITH ('delta.columnMapping.mode' = 'name')");
        }
        return new StructField(name, dataType(type, isMapped), isNullable);
    }

    private static DataType dataType(Type stored, boolean isMapped) {
        return switch (stored.kind()) {
            case BOOLEAN -> BooleanType.BOOLEAN;
            case TINYINT -> ByteType.BYTE;
            case SMALLINT -> ShortType.SHORT;
            case INTEGER -> IntegerType.INTEGER;
            case BIGINT -> LongType.LONG;
            case FLOAT -> FloatType.FLOAT;
            case DOUBLE -> DoubleType.DOUBLE;
            case DECIMAL -> new DecimalType(stored.precision(), stored.scale());
            case VARCHAR -> StringType.STRING;
            case BLOB -> BinaryType.BINARY;
            case DATE -> DateType.DATE;
            case TIMESTAMP -> TimestampNTZType.TIMESTAMP_NTZ;
            case TIMESTAMPTZ -> TimestampType.TIMESTAMP;
            case LIST -> new ArrayType(dataType(stored.element(), isMapped), true);
            case MAP ->
                new MapType(
                        dataType(stored.element().member(0), isMapped),
                        dataType(stored.element().member(1), isMapped),
                        true);
            case STRUCT ->
                new StructType(stored.members().stream()
                        .map(member -> field(member.name(), member.type(), true, isMapped))
                        .toList());
            default -> throw lacking(stored.toString());
        };
    }
}
