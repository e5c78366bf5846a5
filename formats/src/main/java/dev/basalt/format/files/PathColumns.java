package dev.basalt.format.files;

import dev.basalt.engine.data.ErrorCode;
import dev.basalt.engine.data.Type;
import dev.basalt.engine.data.Value;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.format.storage.StoredFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A table's columns once those that come from paths are added: the file's name, and Hive partitions. A partition takes
 * the place of a stored column of its name.
 *
 * @param listed how many of the fields a star includes
 * @param values for each field that comes from paths, its value in each file
 */
record PathColumns(List<Field> fields, int listed, Map<Integer, List<Value>> values) implements Serializable {
    private static final String FILENAME = "filename";

    /** What the options ask for. Where {@code hive} is absent, the paths decide. */
    record Wanted(Optional<String> filename, Optional<Boolean> hive, List<Field> hiveTypes, boolean autocast) {
        static final Wanted NOTHING = new Wanted(Optional.empty(), Optional.of(false), List.of(), false);

        static Wanted of(Options options, ReadRequest request) {
            boolean named = options.value(FILENAME)
                    .filter(value -> value.type().equals(Type.VARCHAR))
                    .isPresent();
            Optional<String> filename =
                    named ? options.text(FILENAME) : Optional.of(FILENAME).filter(options::isSet);
            List<Field> types = options.fields(request.types(), "hive_types");
            Optional<Boolean> hive = options.flag("hive_partitioning");
            if (!types.isEmpty() && !hive.orElse(true)) {
                throw options.invalid("hive_partitioning", "true where hive_types is given");
            }
            return new Wanted(
                    filename,
                    types.isEmpty() ? hive : Optional.of(true),
                    types,
                    options.flag("hive_types_autocast").orElse(true));
        }
    }

    static PathColumns of(Wanted wanted, List<StoredFile> files, List<Field> stored) {
        List<Field> fields = new ArrayList<>(stored);
        Map<Integer, List<Value>> values = new HashMap<>();
        List<Value> names = files.stream().map(file -> Value.of(file.name())).toList();
        wanted.filename.ifPresent(name -> {
            if (place(fields, name) >= 0) {
                throw ErrorCode.BINDING.error(
                        "the file has a column \"%s\" of its own; choose another name, as in filename = 'source'"
                                .formatted(name));
            }
            values.put(fields.size(), names);
            fields.add(new Field(name, Type.VARCHAR));
        });
        List<SortedMap<String, Value>> partitions = partitions(wanted, files);
        for (String key : partitions.getFirst().keySet()) {
            List<Value> texts = partitions.stream()
                    .map(own -> Objects.requireNonNull(own.get(key)))
                    .toList();
            int declared = place(wanted.hiveTypes, key);
            Type type = declared >= 0
                    ? wanted.hiveTypes.get(declared).type()
                    : wanted.autocast ? Hive.detect(Set.copyOf(texts)) : Type.VARCHAR;
            if (place(fields, key) < 0) {
                fields.add(new Field(key, type));
            }
            int place = place(fields, key);
            fields.set(place, new Field(fields.get(place).name(), type));
            values.put(place, convert(texts, fields.get(place), files));
        }
        int listed = fields.size();
        if (wanted.filename.isEmpty() && place(fields, FILENAME) < 0) {
            values.put(listed, names);
            fields.add(new Field(FILENAME, Type.VARCHAR));
        }
        return new PathColumns(List.copyOf(fields), listed, Map.copyOf(values));
    }

    /** The same columns for some of the files. */
    PathColumns only(BitSet files) {
        Map<Integer, List<Value>> kept = new HashMap<>();
        values.forEach((field, all) ->
                kept.put(field, files.stream().mapToObj(all::get).toList()));
        return new PathColumns(fields, listed, Map.copyOf(kept));
    }

    private static List<SortedMap<String, Value>> partitions(Wanted wanted, List<StoredFile> files) {
        List<SortedMap<String, Value>> none = List.of(new TreeMap<>());
        if (!wanted.hive.orElse(true)) {
            return none;
        }
        List<SortedMap<String, Value>> all =
                files.stream().map(file -> Hive.partitions(file.name())).toList();
        for (int file = 1; file < all.size(); file++) {
            if (!all.get(file).keySet().equals(all.getFirst().keySet())) {
                if (wanted.hive.isEmpty()) {
                    return none;
                }
                throw ErrorCode.INVALID_INPUT.error("\"%s\" is partitioned by %s, but \"%s\" by %s"
                        .formatted(
                                files.getFirst().name(),
                                all.getFirst().keySet(),
                                files.get(file).name(),
                                all.get(file).keySet()));
            }
        }
        for (Field declared : wanted.hiveTypes) {
            if (!all.getFirst().containsKey(declared.name())) {
                throw ErrorCode.INVALID_INPUT.error("hive_types names \"%s\", but the partitions are %s"
                        .formatted(declared.name(), all.getFirst().keySet()));
            }
        }
        return all;
    }

    private static List<Value> convert(List<Value> texts, Field field, List<StoredFile> files) {
        Map<Value, Value> converted = new HashMap<>();
        List<Value> values = new ArrayList<>();
        for (Value text : texts) {
            Value value = converted.computeIfAbsent(text, _ -> Hive.convert(text, field.type()));
            if (value.isNull() && !text.isNull()) {
                throw ErrorCode.CONVERSION.error("\"%s\": the partition value %s of \"%s\" is not of type %s"
                        .formatted(files.get(values.size()).name(), text, field.name(), field.type()));
            }
            values.add(value);
        }
        return List.copyOf(values);
    }

    private static int place(List<Field> fields, String name) {
        return FileNames.places(fields).getOrDefault(FileNames.key(name), -1);
    }
}
