package dev.basalt.iceberg.schema;

import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.TableOptions;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** What CREATE TABLE asks for, in Iceberg's terms. */
public record NewTable(Schema schema, PartitionSpec spec, Map<String, String> properties) {
    private static final int NEWEST_VERSION = 3;
    private static final int UBIGINT_DIGITS = 20;

    public static NewTable of(TableDefinition definition, TableOptions options) {
        String version = options.properties().getOrDefault(TableProperties.FORMAT_VERSION, "2");
        if (!version.matches("[1-" + NEWEST_VERSION + "]")) {
            throw ErrorCode.UNSUPPORTED.error("'format-version' must be from 1 to " + NEWEST_VERSION);
        }
        NewProperties.require(options.properties());
        try {
            AtomicInteger ids = new AtomicInteger();
            Schema schema = new Schema(definition.columns().stream()
                    .map(column -> field(column, ids))
                    .toList());
            Schema.checkCompatibility(schema, Integer.parseInt(version));
            if (Integer.parseInt(version) < NEWEST_VERSION
                    && schema.columns().stream().anyMatch(column -> column.writeDefault() != null)) {
                throw new IllegalStateException("defaults came with version 3");
            }
            return new NewTable(schema, spec(schema, definition, options), options.properties());
        } catch (IllegalStateException tooNew) {
            throw ErrorCode.UNSUPPORTED.error(
                    "a DEFAULT or a TIMESTAMP_NS in an Iceberg table needs WITH ('format-version' = 3)", tooNew);
        } catch (IllegalArgumentException | ValidationException invalid) {
            throw ErrorCode.INVALID_INPUT.error(
                    "table \"" + definition.name() + "\": " + invalid.getMessage(), invalid);
        }
    }

    /**
     * Fails for a replacement that would leave the table unreadable. It keeps the earlier partitionings and sort orders, and a column of the
     * same name keeps its id, so readers bind those to the column's new type.
     */
    public static TableMetadata requireReadable(TableMetadata old, TableMetadata replacement, String name) {
        BiConsumer<Integer, Transform<?, ?>> check = (id, transform) -> {
            NestedField before = old.schema().findField(id);
            NestedField after = replacement.schema().findField(id);
            if (before != null && after != null && !fits(transform, before, after)) {
                throw ErrorCode.UNSUPPORTED.error(
                        "table \"%s\" cannot be replaced with another type for \"%s\", by which it has been partitioned or sorted; commit a DROP TABLE first"
                                .formatted(name, after.name()));
            }
        };
        old.specs().forEach(spec -> spec.fields().forEach(field -> check.accept(field.sourceId(), field.transform())));
        old.sortOrders()
                .forEach(order -> order.fields().forEach(field -> check.accept(field.sourceId(), field.transform())));
        return replacement;
    }

    private static boolean fits(Transform<?, ?> transform, NestedField before, NestedField after) {
        return after.type().isPrimitiveType()
                && (transform.isIdentity()
                        || transform.isVoid()
                        || TypeUtil.isPromotionAllowed(
                                before.type(), after.type().asPrimitiveType()));
    }

    /** The nearest type that Iceberg has and that holds the same values. */
    public static Type storedType(Type type) {
        return switch (type.kind()) {
            case NULL, TINYINT, SMALLINT, UTINYINT, USMALLINT -> Type.INTEGER;
            case UINTEGER -> Type.BIGINT;
            case UBIGINT -> Type.decimal(UBIGINT_DIGITS, 0);
            case HUGEINT, UHUGEINT -> Type.decimal(Type.MAX_PRECISION, 0);
            case ENUM, JSON, BIT -> Type.VARCHAR;
            case TIMETZ, UNION -> throw ErrorCode.UNSUPPORTED.error("Iceberg has no type for a " + type);
            case VARIANT ->
                throw ErrorCode.UNSUPPORTED.error("Basalt cannot write a VARIANT to an Iceberg table; cast it to JSON");
            case INTERVAL -> throw ErrorCode.UNSUPPORTED.error("Iceberg has no type for an INTERVAL");
            case STRUCT -> {
                if (type.isTuple()) {
                    throw ErrorCode.UNSUPPORTED.error("Iceberg has no type for a struct without names");
                }
                yield type.mapMembers(NewTable::storedType);
            }
            case LIST -> Type.list(storedType(type.element()));
            case MAP ->
                Type.map(
                        storedType(type.element().member(0)),
                        storedType(type.element().member(1)));
            default -> type.plain();
        };
    }

    private static NestedField field(TableColumn column, AtomicInteger ids) {
        if (isCollated(column.type())) {
            throw ErrorCode.UNSUPPORTED.error("a column of an Iceberg table cannot have a collation");
        }
        Type type = storedType(column.type());
        NestedField.Builder field = NestedField.builder()
                .withId(ids.incrementAndGet())
                .withName(column.name())
                .isOptional(!column.notNull())
                .ofType(typeOf(type, ids));
        Value standard = column.defaultValue() == null ? Value.nullOf(type) : literal(column.defaultValue(), type);
        if (!standard.isNull()
                && (type.isFloating() ? !Double.isFinite(standard.asDouble()) : IcebergValues.isEndOfDay(standard))) {
            throw ErrorCode.UNSUPPORTED.error(
                    "Iceberg cannot keep the DEFAULT " + Casts.toText(standard) + " of \"" + column.name() + "\"");
        }
        return standard.isNull()
                ? field.build()
                : field.withWriteDefault(IcebergFilters.literalOf(standard)).build();
    }

    private static boolean isCollated(Type type) {
        return type.refinement() instanceof Refinement.Collation
                || type.memberTypes().stream().anyMatch(NewTable::isCollated);
    }

    private static Value literal(Expr written, Type type) {
        String text = switch (written) {
            case Expr.NullLiteral none -> null;
            case Expr.BooleanLiteral flag -> String.valueOf(flag.value());
            case Expr.NumberLiteral number -> number.text();
            case Expr.Unary(String sign, Expr.NumberLiteral number, int position)
            when sign.equals("-") -> sign + number.text();
            case Expr.StringLiteral string when !type.isNested() -> string.value();
            default ->
                throw ErrorCode.UNSUPPORTED.error(
                        "the DEFAULT of an Iceberg table's column must be a plain number, string or boolean");
        };
        return text == null
                ? Value.nullOf(type)
                : Constants.evaluate(Expressions.cast(
                        new Expression.Constant(Value.of(text)),
                        type,
                        FileContext.ofStatement().zone()));
    }

    private static org.apache.iceberg.types.Type typeOf(Type type, AtomicInteger ids) {
        return switch (type.kind()) {
            case BOOLEAN -> Types.BooleanType.get();
            case INTEGER -> Types.IntegerType.get();
            case BIGINT -> Types.LongType.get();
            case FLOAT -> Types.FloatType.get();
            case DOUBLE -> Types.DoubleType.get();
            case DECIMAL -> Types.DecimalType.of(type.precision(), type.scale());
            case VARCHAR -> Types.StringType.get();
            case BLOB -> Types.BinaryType.get();
            case UUID -> Types.UUIDType.get();
            case DATE -> Types.DateType.get();
            case TIME -> Types.TimeType.get();
            case TIMESTAMP -> Types.TimestampType.withoutZone();
            case TIMESTAMPTZ -> Types.TimestampType.withZone();
            case TIMESTAMP_NS -> Types.TimestampNanoType.withoutZone();
            case STRUCT ->
                Types.StructType.of(type.members().stream()
                        .map(member ->
                                NestedField.optional(ids.incrementAndGet(), member.name(), typeOf(member.type(), ids)))
                        .toList());
            case LIST -> Types.ListType.ofOptional(ids.incrementAndGet(), typeOf(type.element(), ids));
            case MAP ->
                Types.MapType.ofOptional(
                        ids.incrementAndGet(),
                        ids.incrementAndGet(),
                        typeOf(type.element().member(0), ids),
                        typeOf(type.element().member(1), ids));
            default -> throw new IllegalArgumentException("Iceberg has no " + type);
        };
    }

    private static PartitionSpec spec(Schema schema, TableDefinition definition, TableOptions options) {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
        for (TableOptions.PartitionKey key : options.partitioning()) {
            String column = definition
                    .columns()
                    .get(definition.positionOf(key.column()))
                    .name();
            boolean takesNumber =
                    key.transform().equals("bucket") || key.transform().equals("truncate");
            if (key.arguments().size() != (takesNumber ? 1 : 0)) {
                throw ErrorCode.BINDING.error(key.transform() + " in PARTITIONED BY takes "
                        + (takesNumber ? "a number and a column" : "only a column"));
            }
            switch (key.transform()) {
                case "", "identity" -> spec.identity(column);
                case "year", "years" -> spec.year(column);
                case "month", "months" -> spec.month(column);
                case "day", "days" -> spec.day(column);
                case "hour", "hours" -> spec.hour(column);
                case "bucket" -> spec.bucket(column, key.arguments().getFirst());
                case "truncate" -> spec.truncate(column, key.arguments().getFirst());
                default ->
                    throw ErrorCode.UNSUPPORTED.error("Iceberg has no partition transform " + key.transform()
                            + "; there are year, month, day, hour, bucket and truncate");
            }
        }
        return spec.build();
    }
}
