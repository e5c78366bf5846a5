package dev.basalt.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.function.value.JsonTape;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.text.ColumnEvidence;
import dev.basalt.format.text.Conventions;
import dev.basalt.format.text.FileConventions;
import dev.basalt.format.text.Spelling;
import dev.basalt.format.text.TextType;
import dev.basalt.format.text.TypeDetector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in the records, from which its type is chosen by DuckDB's rules. */
final class InferredSchema {
    /** Objects with more distinct keys than this are maps, whatever the options say. */
    private static final int MOST_KEYS = 10_000;

    /** What a key and its shape take, roughly. */
    private static final int KEY_BYTES = 256;

    private static final int NUMBERS = Spelling.maskOf(Spelling.INTEGER, Spelling.HUGE_INTEGER, Spelling.REAL);

    private static final int MINUTES_LENGTH = "2000-01-01 00:00".length();

    /** A bit for each kind of node, other than null. */
    private int kinds;

    // The masks of the spellings that the numbers and the strings fit, and the traits of each.
    private int numbers = NUMBERS;
    private int numberTraits;
    private int strings = -1;
    private int stringTraits;

    private long count;
    private long objects;
    private @Nullable JsonKeyTable keys;
    private final List<InferredSchema> fields = new ArrayList<>();

    /** The elements of arrays, and the values of the keys beyond {@link #MOST_KEYS}. */
    private @Nullable InferredSchema rest;

    /**
     * What looking at values needs, on one thread.
     *
     * @param tolerant whether a sample has given the types, so that a value which fits none of their spellings says nothing
     */
    record Observer(JsonTape tape, TypeDetector detector, JsonOptions options, Reservation memory, boolean tolerant) {}

    void observe(int node, int depth, Observer observer) {
        JsonTape tape = observer.tape;
        int kind = tape.kind(node);
        count++;
        kinds |= kind == JsonTape.NULL ? 0 : 1 << kind;
        if ((Integer.bitCount(kinds) > 1 && !observer.tolerant) || depth >= observer.options.deepest) {
            return;
        }
        switch (kind) {
            case JsonTape.NUMBER -> {
                int fitting = observer.detector.narrow(numbers, tape.bytes(), tape.start(node), tape.end(node));
                numbers = fitting == 0 && observer.tolerant ? numbers : fitting;
                numberTraits |= observer.detector.traits(fitting, tape.bytes(), tape.start(node), tape.end(node));
            }
            case JsonTape.STRING -> observeString(node, observer);
            case JsonTape.ARRAY -> {
                for (int child = JsonTape.firstChild(node); child < tape.next(node); child = tape.next(child)) {
                    rest().observe(child, depth + 1, observer);
                }
            }
            case JsonTape.OBJECT -> observeObject(node, depth, observer);
            default -> {}
        }
    }

    private void observeString(int node, Observer observer) {
        if (strings == 0) {
            return;
        }
        JsonTape tape = observer.tape;
        tape.resolve(node);
        byte[] bytes = tape.bytes();
        int start = tape.start(node);
        int length = tape.end(node) - start;
        // In JSON, a string is taken for a date only if it has dashes, and for a timestamp only if it has seconds.
        boolean loose = length == MINUTES_LENGTH && bytes[start + length - 3] == ':';
        for (int at = 1; at < Math.min(length, 5); at++) {
            loose |= bytes[start + at] == '/' || bytes[start + at] == '.';
        }
        int fitting = observer.detector.narrow(
                strings & observer.options.conventions.candidates() & (loose ? Spelling.GIVEN : -1),
                bytes,
                start,
                start + length);
        if (fitting != 0 || !observer.tolerant) {
            strings = fitting;
            stringTraits |= observer.detector.traits(fitting, bytes, start, start + length);
        }
    }

    private void observeObject(int node, int depth, Observer observer) {
        JsonTape tape = observer.tape;
        objects++;
        int number = -1;
        for (int child = JsonTape.firstChild(node); child < tape.next(node); child = tape.next(child)) {
            tape.resolveKey(child);
            int from = tape.keyStart(child);
            int to = tape.keyEnd(child);
            number = keys().find(tape.bytes(), from, to, number + 1);
            if (number < 0 && fields.size() < MOST_KEYS) {
                observer.memory.grow((long) KEY_BYTES + to - from);
                number = add(Arrays.copyOfRange(tape.bytes(), from, to));
            }
            (number < 0 ? rest() : fields.get(number)).observe(child, depth + 1, observer);
        }
    }

    private int add(byte[] key) {
        fields.add(new InferredSchema());
        return keys().add(key);
    }

    private JsonKeyTable keys() {
        if (keys == null) {
            keys = new JsonKeyTable();
        }
        return keys;
    }

    private InferredSchema rest() {
        if (rest == null) {
            rest = new InferredSchema();
        }
        return rest;
    }

    /** Adds what another has seen, which stays as it is. */
    InferredSchema merge(InferredSchema other) {
        kinds |= other.kinds;
        numbers &= other.numbers;
        numberTraits |= other.numberTraits;
        strings &= other.strings;
        stringTraits |= other.stringTraits;
        count += other.count;
        objects += other.objects;
        for (int field = 0; field < other.fields.size(); field++) {
            byte[] key = other.keys().get(field);
            int number = keys().find(key, 0, key.length, field);
            number = number < 0 && fields.size() < MOST_KEYS ? add(key) : number;
            (number < 0 ? rest() : fields.get(number)).merge(other.fields.get(field));
        }
        if (other.rest != null) {
            rest().merge(other.rest);
        }
        return this;
    }

    /** Whether there are only objects, whose keys can all be columns. */
    boolean isRecords() {
        return kinds == 1 << JsonTape.OBJECT && !fields.isEmpty() && rest == null;
    }

    JsonType type(int depth, FileConventions habits, JsonOptions options) {
        if (Integer.bitCount(kinds) > 1 || depth >= options.deepest || count == 0) {
            return new JsonType.Text(false);
        }
        int kind = kinds == 0 ? JsonTape.NULL : Integer.numberOfTrailingZeros(kinds);
        return switch (kind) {
            case JsonTape.NULL -> new JsonType.Nothing();
            case JsonTape.BOOLEAN, JsonTape.STRING -> scalar(kind, habits, options);
            // A number that no type can hold stays JSON.
            case JsonTape.NUMBER -> numbers == 0 ? new JsonType.Text(false) : scalar(kind, habits, options);
            case JsonTape.ARRAY -> {
                JsonType element = (rest == null ? new InferredSchema() : rest).type(depth + 1, habits, options);
                yield new JsonType.ListOf(Type.list(element.type()), element, true);
            }
            default -> objectType(depth, options);
        };
    }

    private JsonType scalar(int kind, FileConventions habits, JsonOptions options) {
        Conventions conventions = conventions(kind, options);
        ColumnEvidence evidence = habits.settle(evidence(kind, options));
        Type type = conventions.widen(conventions.commonTypes(List.of(evidence)), List.of());
        return new JsonType.Scalar(conventions.detected(evidence, type, habits), kind);
    }

    private static Conventions conventions(int kind, JsonOptions options) {
        return kind == JsonTape.STRING
                ? options.conventions
                : Conventions.PLAIN.trying(NUMBERS | Spelling.BOOLEAN.bit());
    }

    private ColumnEvidence evidence(int kind, JsonOptions options) {
        return switch (kind) {
            case JsonTape.NUMBER -> new ColumnEvidence(numbers, numberTraits);
            case JsonTape.STRING -> new ColumnEvidence(strings & options.conventions.candidates(), stringTraits);
            default -> ColumnEvidence.of(Spelling.BOOLEAN.bit());
        };
    }

    /**
     * Fits a type that other records gave to these.
     *
     * @param widens whether these are all of the table's records, for which the type may grow as far as that changes no
     *     value. Otherwise they are one file's, and only say how it writes its dates
     */
    JsonType adapt(JsonType sampled, boolean widens, int depth, FileConventions habits, JsonOptions options) {
        return switch (sampled) {
            case JsonType.Nothing nothing -> widens && kinds != 0 ? type(depth, habits, options) : nothing;
            case JsonType.Scalar(TextType text, int kind) -> {
                Conventions conventions = conventions(kind, options);
                List<Type> possible = conventions.commonTypes(List.of(ColumnEvidence.of(text.possible())));
                ColumnEvidence own = habits.settle(
                        evidence(kind, options).only(widens ? text.possible() : conventions.spellingsOf(possible)));
                Type type = widens && own.isSeen() ? conventions.widen(possible, List.of(own)) : text.type();
                yield new JsonType.Scalar(conventions.detected(own, type, habits), kind);
            }
            case JsonType.ListOf list -> {
                JsonType element = (rest == null ? new InferredSchema() : rest)
                        .adapt(list.element(), widens, depth + 1, habits, options);
                yield new JsonType.ListOf(Type.list(element.type()), element, true);
            }
            case JsonType.MapOf map -> {
                JsonType value = values().adapt(map.value(), widens, depth + 1, FileConventions.NONE, options);
                yield new JsonType.MapOf(Type.map(Type.VARCHAR, value.type()), map.key(), value, true);
            }
            case JsonType.StructOf struct -> adaptFields(struct, widens, depth, options);
            default -> sampled;
        };
    }

    private JsonType adaptFields(JsonType.StructOf sampled, boolean widens, int depth, JsonOptions options) {
        FileConventions habits = habits(options);
        Map<String, InferredSchema> own = new LinkedHashMap<>();
        List<String> texts = texts();
        for (int field = 0; field < texts.size(); field++) {
            own.put(texts.get(field), fields.get(field));
        }
        Map<String, JsonType> types = new LinkedHashMap<>();
        for (String key : sampled.keys()) {
            types.put(
                    key,
                    own.getOrDefault(key, new InferredSchema())
                            .adapt(sampled.fields().get(types.size()), widens, depth + 1, habits, options));
        }
        if (widens) {
            own.forEach((key, field) -> types.computeIfAbsent(key, late -> field.type(depth + 1, habits, options)));
        }
        return struct(List.copyOf(types.keySet()), List.copyOf(types.values()));
    }

    /** The values of all keys as one. */
    private InferredSchema values() {
        InferredSchema values = new InferredSchema();
        Stream.concat(fields.stream(), Stream.ofNullable(rest)).forEach(values::merge);
        return values;
    }

    /** Objects are maps if few of them have each key, or if they have very many keys with values of one type. */
    private JsonType objectType(int depth, JsonOptions options) {
        double appearance =
                fields.stream().mapToLong(field -> field.count).average().orElse(0) / objects;
        boolean mustBeMap = !isRecords() || appearance < options.appearanceThreshold;
        if (mustBeMap || fields.size() >= options.mapThreshold) {
            InferredSchema values = values();
            if (mustBeMap || (values.isUniform() && fields.stream().allMatch(values::resembles))) {
                JsonType value = values.type(depth + 1, FileConventions.NONE, options);
                return new JsonType.MapOf(
                        Type.map(Type.VARCHAR, value.type()),
                        options.conventions.detected(ColumnEvidence.TEXT, Type.VARCHAR, FileConventions.NONE),
                        value,
                        true);
            }
        }
        return struct(depth, options);
    }

    private boolean isUniform() {
        return Integer.bitCount(kinds) <= 1;
    }

    private boolean resembles(InferredSchema part) {
        return part.kinds == 0 || 2 * part.fields.size() >= fields.size();
    }

    JsonType.StructOf struct(int depth, JsonOptions options) {
        FileConventions habits = habits(options);
        return struct(
                texts(),
                fields.stream()
                        .map(field -> field.type(depth + 1, habits, options))
                        .toList());
    }

    private List<String> texts() {
        return IntStream.range(0, fields.size())
                .mapToObj(field -> new String(keys().get(field), UTF_8))
                .toList();
    }

    private FileConventions habits(JsonOptions options) {
        return new FileConventions(
                FileConventions.DecimalMark.GIVEN,
                fields.stream()
                        .filter(field -> field.kinds == 1 << JsonTape.STRING)
                        .map(field -> field.evidence(JsonTape.STRING, options))
                        .toList());
    }

    private static JsonType.StructOf struct(List<String> texts, List<JsonType> types) {
        List<String> names = FileNames.unique(IntStream.range(0, texts.size())
                .mapToObj(field -> texts.get(field).isEmpty() ? "column" + field : texts.get(field))
                .toList());
        Type type = Type.struct(IntStream.range(0, names.size())
                .mapToObj(field ->
                        new Type.Member(names.get(field), types.get(field).type()))
                .toList());
        return new JsonType.StructOf(type, texts, types, true);
    }
}
