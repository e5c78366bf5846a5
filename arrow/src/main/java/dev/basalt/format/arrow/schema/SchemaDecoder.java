package dev.basalt.format.arrow.schema;

import com.google.flatbuffers.Table;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.UniqueNames;
import dev.basalt.format.values.LongDecimals;
import dev.basalt.format.values.TextualTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;
import org.jspecify.annotations.Nullable;

/** Gives a schema's fields their SQL types, and their positions in a record batch. */
public final class SchemaDecoder {
    /** How deeply types may nest. */
    public static final int DEEPEST = 64;

    static final String EXTENSION = "ARROW:extension:name";
    static final String UUID_EXTENSION = "arrow.uuid";
    static final String JSON_EXTENSION = "arrow.json";

    /** Parts of a schema can be shared, but a damaged one must not unfold without end. */
    private static final int UNFOLDING = 16;

    private final short version;
    private long allowance;
    private Array.Index next = new Array.Index(0, 0, 0);
    private @Nullable String unsupported;

    private record Mapping(Type type, ArrowLayout form, int width, int scale) {
        Mapping(Type type, ArrowLayout form, int width) {
            this(type, form, width, 0);
        }
    }

    private SchemaDecoder(short version, long allowance) {
        this.version = version;
        this.allowance = allowance;
    }

    /** Damage can also show as any unchecked exception of the flat buffer. */
    public static ArrowColumns decode(Schema schema, short version) {
        if (schema.endianness() != Endianness.Little) {
            throw ErrorCode.UNSUPPORTED.error("big-endian Arrow data cannot be read");
        }
        SchemaDecoder decoder = new SchemaDecoder(
                version, (long) UNFOLDING * schema.getByteBuffer().limit());
        List<Field> fields = new ArrayList<>();
        List<Array> arrays = new ArrayList<>();
        UniqueNames names = new UniqueNames();
        for (int index = 0; index < schema.fieldsLength(); index++) {
            String name = names.next(decoder.text(schema.fields(index).name()));
            decoder.unsupported = null;
            arrays.add(decoder.array(schema.fields(index), 1));
            fields.add(
                    decoder.unsupported == null
                            ? new Field(name, arrays.getLast().type())
                            : Field.unsupported(
                                    name,
                                    "the Arrow column \"%s\" has %s, which cannot be read"
                                            .formatted(name, decoder.unsupported)));
        }
        if (fields.isEmpty()) {
            throw ErrorCode.CORRUPT_FILE.error("its schema has no column");
        }
        return new ArrowColumns(List.copyOf(fields), List.copyOf(arrays));
    }

    private Array array(org.apache.arrow.flatbuf.Field field, int depth) {
        if (depth > DEEPEST) {
            throw ErrorCode.LIMIT_EXCEEDED.error("its types nest more than " + DEEPEST + " levels deep");
        }
        DictionaryEncoding encoding = field.dictionary();
        if (encoding == null) {
            return plain(field, depth);
        }
        Mapping index = encoding.indexType() == null
                ? new Mapping(Type.INTEGER, ArrowLayout.SIGNED, Integer.BYTES)
                : integer(encoding.indexType());
        Array codes = new Array(index.type, index.form, index.width, 0, take(ArrowLayout.DICTIONARY), List.of(), 0);
        Array.Index after = next;
        next = new Array.Index(0, 0, 0);
        Array values = plain(field, depth);
        next = after;
        return new Array(
                values.type(), ArrowLayout.DICTIONARY, 0, 0, codes.position(), List.of(codes, values), encoding.id());
    }

    private Array plain(org.apache.arrow.flatbuf.Field field, int depth) {
        Mapping mapping = map(field, extension(field));
        Array.Index position = take(mapping.form);
        List<Array> children = new ArrayList<>();
        List<Type.Member> members = new ArrayList<>();
        UniqueNames names = new UniqueNames();
        for (int index = 0; index < field.childrenLength(); index++) {
            children.add(array(field.children(index), depth + 1));
            members.add(new Type.Member(
                    names.next(text(field.children(index).name())),
                    children.getLast().type()));
        }
        Type type = switch (mapping.form) {
            case STRUCT -> members.isEmpty() ? refuse("a struct without fields") : Type.struct(members);
            case LIST, LIST_VIEW, FIXED_LIST -> {
                require(children.size() == 1);
                yield Type.list(children.getFirst().type());
            }
            case RUNS -> {
                require(children.size() == 2
                        && children.getFirst().form() == ArrowLayout.SIGNED
                        && children.getFirst().type().isInteger());
                yield children.getLast().type();
            }
            case SPARSE_UNION, DENSE_UNION ->
                members.isEmpty() || version == MetadataVersion.V4
                        ? refuse("a union without members, or of metadata version 4")
                        : Type.union(members);
            default -> {
                require(children.isEmpty());
                yield mapping.type;
            }
        };
        if (field.typeType() == org.apache.arrow.flatbuf.Type.Map) {
            Array entries = children.getFirst();
            require(entries.form() == ArrowLayout.STRUCT && entries.children().size() == 2);
            type = Type.map(entries.type().member(0), entries.type().member(1));
            children.set(
                    0, new Array(type.element(), ArrowLayout.STRUCT, 0, 0, entries.position(), entries.children(), 0));
        }
        Array array = new Array(
                type, mapping.form, mapping.width, mapping.scale, position, List.copyOf(children), 0, typeIds(field));
        return TextualTypes.named(extension(field))
                .filter(unused -> array.type().equals(Type.VARCHAR) && array.form() != ArrowLayout.RUNS)
                .map(own -> new Array(own, ArrowLayout.TEXTUAL, 0, 0, position, List.of(array), 0))
                .orElse(array);
    }

    private static List<Integer> typeIds(org.apache.arrow.flatbuf.Field field) {
        if (field.typeType() != org.apache.arrow.flatbuf.Type.Union) {
            return List.of();
        }
        Union union = details(field, new Union());
        require(union.typeIdsLength() == 0 || union.typeIdsLength() == field.childrenLength());
        List<Integer> ids = IntStream.range(0, field.childrenLength())
                .mapToObj(child -> union.typeIdsLength() == 0 ? child : union.typeIds(child))
                .toList();
        require(ids.stream().allMatch(id -> id >= 0 && id <= Byte.MAX_VALUE)
                && Set.copyOf(ids).size() == ids.size());
        return ids;
    }

    private Array.Index take(ArrowLayout form) {
        Array.Index position = next;
        boolean oldUnion =
                version == MetadataVersion.V4 && (form == ArrowLayout.SPARSE_UNION || form == ArrowLayout.DENSE_UNION);
        next = new Array.Index(
                position.node() + 1,
                position.buffer() + form.buffers + (oldUnion ? 1 : 0),
                position.views() + (form == ArrowLayout.VIEWS ? 1 : 0));
        return position;
    }

    /** The type of a nested form is settled by its children. */
    private Mapping map(org.apache.arrow.flatbuf.Field field, String extension) {
        Type text = extension.equals(JSON_EXTENSION) ? Type.JSON : Type.VARCHAR;
        return switch (field.typeType()) {
            case org.apache.arrow.flatbuf.Type.Null -> new Mapping(Type.NULL, ArrowLayout.NULL, 0);
            case org.apache.arrow.flatbuf.Type.Bool -> new Mapping(Type.BOOLEAN, ArrowLayout.BITS, 0);
            case org.apache.arrow.flatbuf.Type.Int -> {
                Mapping integer = integer(details(field, new Int()));
                yield extension.equals("arrow.bool8") && integer.width == 1
                        ? new Mapping(Type.BOOLEAN, ArrowLayout.BYTE_BOOLEAN, 1)
                        : integer;
            }
            case org.apache.arrow.flatbuf.Type.FloatingPoint ->
                switch (details(field, new FloatingPoint()).precision()) {
                    case Precision.HALF -> new Mapping(Type.FLOAT, ArrowLayout.HALF_FLOAT, Short.BYTES);
                    case Precision.SINGLE -> new Mapping(Type.FLOAT, ArrowLayout.SIGNED, Float.BYTES);
                    case Precision.DOUBLE -> new Mapping(Type.DOUBLE, ArrowLayout.SIGNED, Double.BYTES);
                    default -> throw damaged();
                };
            case org.apache.arrow.flatbuf.Type.Decimal -> decimal(details(field, new Decimal()));
            case org.apache.arrow.flatbuf.Type.Date ->
                details(field, new Date()).unit() == DateUnit.DAY
                        ? new Mapping(Type.DATE, ArrowLayout.SIGNED, Integer.BYTES)
                        : new Mapping(Type.DATE, ArrowLayout.DAY_MILLIS, Long.BYTES);
            case org.apache.arrow.flatbuf.Type.Time -> {
                Time time = details(field, new Time());
                require(time.bitWidth() == (time.unit() < TimeUnit.MICROSECOND ? Integer.SIZE : Long.SIZE));
                yield new Mapping(Type.TIME, unit(time.unit()), time.bitWidth() / Byte.SIZE);
            }
            case org.apache.arrow.flatbuf.Type.Timestamp -> timestamp(details(field, new Timestamp()));
            case org.apache.arrow.flatbuf.Type.Duration ->
                new Mapping(Type.INTERVAL, unit(details(field, new Duration()).unit()), Long.BYTES);
            case org.apache.arrow.flatbuf.Type.Interval ->
                switch (details(field, new Interval()).unit()) {
                    case IntervalUnit.YEAR_MONTH -> new Mapping(Type.INTERVAL, ArrowLayout.MONTHS, Integer.BYTES);
                    case IntervalUnit.DAY_TIME -> new Mapping(Type.INTERVAL, ArrowLayout.DAYS_AND_MILLIS, Long.BYTES);
                    case IntervalUnit.MONTH_DAY_NANO ->
                        new Mapping(Type.INTERVAL, ArrowLayout.MONTHS_DAYS_AND_NANOS, 2 * Long.BYTES);
                    default -> throw damaged();
                };
            case org.apache.arrow.flatbuf.Type.Utf8 -> new Mapping(text, ArrowLayout.BINARY, Integer.BYTES);
            case org.apache.arrow.flatbuf.Type.LargeUtf8 -> new Mapping(text, ArrowLayout.BINARY, Long.BYTES);
            case org.apache.arrow.flatbuf.Type.Utf8View -> new Mapping(text, ArrowLayout.VIEWS, 0);
            case org.apache.arrow.flatbuf.Type.Binary -> new Mapping(Type.BLOB, ArrowLayout.BINARY, Integer.BYTES);
            case org.apache.arrow.flatbuf.Type.LargeBinary -> new Mapping(Type.BLOB, ArrowLayout.BINARY, Long.BYTES);
            case org.apache.arrow.flatbuf.Type.BinaryView -> new Mapping(Type.BLOB, ArrowLayout.VIEWS, 0);
            case org.apache.arrow.flatbuf.Type.FixedSizeBinary -> {
                int width = size(details(field, new FixedSizeBinary()).byteWidth());
                yield extension.equals(UUID_EXTENSION) && width == 2 * Long.BYTES
                        ? new Mapping(Type.UUID, ArrowLayout.UUID, width)
                        : new Mapping(Type.BLOB, ArrowLayout.FIXED_BINARY, width);
            }
            case org.apache.arrow.flatbuf.Type.List, org.apache.arrow.flatbuf.Type.Map ->
                new Mapping(Type.NULL, ArrowLayout.LIST, Integer.BYTES);
            case org.apache.arrow.flatbuf.Type.LargeList -> new Mapping(Type.NULL, ArrowLayout.LIST, Long.BYTES);
            case org.apache.arrow.flatbuf.Type.ListView -> new Mapping(Type.NULL, ArrowLayout.LIST_VIEW, Integer.BYTES);
            case org.apache.arrow.flatbuf.Type.LargeListView ->
                new Mapping(Type.NULL, ArrowLayout.LIST_VIEW, Long.BYTES);
            case org.apache.arrow.flatbuf.Type.FixedSizeList ->
                new Mapping(
                        Type.NULL,
                        ArrowLayout.FIXED_LIST,
                        size(details(field, new FixedSizeList()).listSize()));
            case org.apache.arrow.flatbuf.Type.Struct_ -> new Mapping(Type.NULL, ArrowLayout.STRUCT, 0);
            case org.apache.arrow.flatbuf.Type.RunEndEncoded -> new Mapping(Type.NULL, ArrowLayout.RUNS, 0);
            case org.apache.arrow.flatbuf.Type.Union ->
                new Mapping(
                        Type.NULL,
                        details(field, new Union()).mode() == UnionMode.Sparse
                                ? ArrowLayout.SPARSE_UNION
                                : ArrowLayout.DENSE_UNION,
                        0);
            // Without its layout, the columns after it cannot be found either.
            default -> throw ErrorCode.UNSUPPORTED.error("its schema has the unknown type " + field.typeType());
        };
    }

    private static Mapping integer(Int type) {
        boolean signed = type.isSigned();
        Type sql = switch (type.bitWidth()) {
            case Byte.SIZE -> signed ? Type.TINYINT : Type.UTINYINT;
            case Short.SIZE -> signed ? Type.SMALLINT : Type.USMALLINT;
            case Integer.SIZE -> signed ? Type.INTEGER : Type.UINTEGER;
            case Long.SIZE -> signed ? Type.BIGINT : Type.UBIGINT;
            default -> throw damaged();
        };
        return new Mapping(sql, signed ? ArrowLayout.SIGNED : ArrowLayout.UNSIGNED, type.bitWidth() / Byte.SIZE);
    }

    private Mapping decimal(Decimal type) {
        int precision = type.precision();
        int width = type.bitWidth() / Byte.SIZE;
        require(Set.of(32, 64, 128, 256).contains(type.bitWidth()) && precision > 0);
        if (precision <= Type.MAX_PRECISION && type.scale() >= 0 && type.scale() <= precision) {
            return new Mapping(Type.decimal(precision, type.scale()), ArrowLayout.SIGNED, width);
        }
        require(Math.abs((long) type.scale()) <= LongDecimals.MOST_DIGITS);
        return new Mapping(Type.DOUBLE, ArrowLayout.LONG_DECIMAL, width, type.scale());
    }

    private Mapping timestamp(Timestamp type) {
        ArrowLayout unit = unit(type.unit());
        if (!text(type.timezone()).isEmpty()) {
            return new Mapping(Type.TIMESTAMPTZ, unit, Long.BYTES);
        }
        return unit == ArrowLayout.NANOS
                ? new Mapping(Type.TIMESTAMP_NS, ArrowLayout.SIGNED, Long.BYTES)
                : new Mapping(Type.TIMESTAMP, unit, Long.BYTES);
    }

    private static ArrowLayout unit(short unit) {
        return switch (unit) {
            case TimeUnit.SECOND -> ArrowLayout.SECONDS;
            case TimeUnit.MILLISECOND -> ArrowLayout.MILLIS;
            case TimeUnit.MICROSECOND -> ArrowLayout.MICROS;
            case TimeUnit.NANOSECOND -> ArrowLayout.NANOS;
            default -> throw damaged();
        };
    }

    private String extension(org.apache.arrow.flatbuf.Field field) {
        for (int index = 0; index < field.customMetadataLength(); index++) {
            KeyValue entry = field.customMetadata(index);
            if (text(entry.key()).equals(EXTENSION)) {
                return text(entry.value());
            }
        }
        return "";
    }

    private String text(@Nullable String stored) {
        String text = Objects.requireNonNullElse(stored, "");
        allowance -= UNFOLDING + text.length();
        require(allowance >= 0);
        return text;
    }

    private Type refuse(String what) {
        unsupported = what;
        return Type.NULL;
    }

    private static <D extends Table> D details(org.apache.arrow.flatbuf.Field field, D into) {
        require(field.type(into) != null);
        return into;
    }

    private static int size(int size) {
        require(size >= 0);
        return size;
    }

    private static void require(boolean sound) {
        if (!sound) {
            throw damaged();
        }
    }

    private static BasaltException damaged() {
        return ErrorCode.CORRUPT_FILE.error("its schema is damaged");
    }
}
