package dev.basalt.format.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.read.DataFiles;
import dev.basalt.format.files.read.Listing;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Folder names of the form {@code key=value}, in which any character may be percent-encoded.
 *
 * <p>Spark refuses a folder without a value, and stores the empty string as NULL. Basalt uses NULL's folder for it too,
 * and tells the two apart by the file's name, as in {@code k=__HIVE_DEFAULT_PARTITION__/data_0@k=.csv}.
 */
public final class Hive {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /** A text that older versions of DuckDB read as NULL, unless it is encoded. */
    private static final String PLAIN_NULL = "NULL";

    private static final String EMPTY_MARK = "@";
    private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");
    private static final Map<Type, Pattern> SPELLINGS = Map.of(
            Type.BIGINT, Pattern.compile("-?\\d+"),
            Type.DATE, Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?"),
            Type.TIMESTAMP, Pattern.compile("\\d{4}-\\d\\d-\\d\\d[ T][\\d:.]+"));

    private Hive() {}

    /**
     * A folder's value, as a string or NULL.
     *
     * @param spelled whether the user wrote the folder's name in the path
     * @param plainNull whether the value is {@code NULL} without escapes, as older versions of DuckDB write a NULL
     */
    public record Partition(Value text, boolean spelled, boolean plainNull) {
        /** The value for a column that is not text, where a folder named {@code k=NULL} means NULL. */
        public Value unlessPlainNull() {
            return plainNull ? Value.nullOf(Type.VARCHAR) : text;
        }
    }

    public static boolean isPartition(String folder) {
        return folder.indexOf('=') > 0;
    }

    public static String keyOf(String partition) {
        return decode(partition.substring(0, partition.indexOf('=')));
    }

    /** A file's partitions, by their keys in alphabetical order. */
    public static SortedMap<String, Partition> partitions(Listing.Match match) {
        SortedMap<String, Partition> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<String> parts = FileNames.parts(match.file().name());
        for (int index = 0; index < parts.size() - 1; index++) {
            String folder = parts.get(index);
            if (isPartition(folder)) {
                String key = folder.substring(0, folder.indexOf('='));
                String value = folder.substring(key.length() + 1);
                Value text = !value.equals(NULL)
                        ? Value.of(decode(value))
                        : parts.getLast().contains(EMPTY_MARK + key + "=") ? Value.of("") : Value.nullOf(Type.VARCHAR);
                values.put(
                        decode(key),
                        new Partition(text, match.pattern().spells(index, folder), value.equals(PLAIN_NULL)));
            }
        }
        return values;
    }

    /** The name of a partition. It is never a path, and reads back as the same value. */
    public static String folder(String key, @Nullable String value) {
        if (value == null) {
            return encodeKey(key) + "=" + NULL;
        }
        if (value.equals(NULL) || value.equals(PLAIN_NULL)) {
            return encodeKey(key) + "=" + escape(value.charAt(0)) + value.substring(1);
        }
        String plain = encodeKey(key) + "=" + encode(value);
        // Spark passes over a name that ends in "._COPYING_".
        return DataFiles.isHidden(plain) ? plain.substring(0, plain.length() - 1) + escape('_') : plain;
    }

    /** The folder in which a partition's files lie. */
    public static String storedFolder(String partition) {
        return partition.endsWith("=") ? partition + NULL : partition;
    }

    /** What a file's name must have for those of its partitions whose value is the empty string. */
    public static String emptyMarks(List<String> partitions) {
        return partitions.stream()
                .filter(partition -> partition.endsWith("="))
                .map(partition -> EMPTY_MARK + partition)
                .collect(Collectors.joining());
    }

    /**
     * The type that all of a key's values have. A number with a leading zero is text, since {@code 007} would not come back
     * from a number.
     */
    public static Type detect(Collection<Value> values) {
        List<Value> present = values.stream().filter(value -> !value.isNull()).toList();
        if (present.isEmpty()
                || present.stream().anyMatch(value -> value.asString().matches("-?0\\d+"))) {
            return Type.VARCHAR;
        }
        return SPELLINGS.entrySet().stream()
                .filter(spelling -> present.stream()
                        .allMatch(value ->
                                spelling.getValue().matcher(value.asString()).matches()
                                        && !convert(value, spelling.getKey(), null)
                                                .isNull()))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(Type.VARCHAR);
    }

    /** NULL where the text is not of that type. Only a type with instants needs the zone. */
    public static Value convert(Value text, Type type, @Nullable Zone zone) {
        return Constants.evaluate(new Expression.Cast(new Expression.Constant(text), type, true, zone));
    }

    private static String encodeKey(String key) {
        return key.startsWith(".") ? escape('.') + encode(key.substring(1)) : encode(key);
    }

    /** Spark and Hive take each escape for one character, so only ASCII may be escaped. */
    private static String encode(String text) {
        StringBuilder name = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next >= 0x80 || Character.isLetterOrDigit(next) || "-_.~".indexOf(next) >= 0) {
                name.append(next);
            } else {
                name.append(escape(next));
            }
        }
        return name.toString();
    }

    private static String escape(char ascii) {
        return "%" + HexFormat.of().withUpperCase().toHexDigits((byte) ascii);
    }

    /** Escapes are bytes of UTF-8, as DuckDB and Arrow write them. Where they cannot be, each is a character, as in Spark. */
    public static String decode(String name) {
        return ESCAPES.matcher(name).replaceAll(run -> {
            byte[] bytes = HexFormat.of().parseHex(run.group().replace("%", ""));
            boolean utf8 = Utf8.isValid(new Slice().wrap(bytes, 0, bytes.length));
            return Matcher.quoteReplacement(new String(bytes, utf8 ? UTF_8 : ISO_8859_1));
        });
    }
}
