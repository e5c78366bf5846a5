package dev.basalt.engine.session;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.execute.pipeline.ExecutionOptions;
import dev.basalt.engine.memory.ByteSizes;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.TemporaryFiles;
import dev.basalt.engine.optimize.Pass;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** One session's settings. Only {@code memory_limit} and {@code max_temp_directory_size} belong to the whole database. */
final class Settings {

    private static final Setting<Integer> THREADS =
            integer("threads", Runtime.getRuntime().availableProcessors(), 1, 1024);
    private static final Setting<Long> MEMORY_LIMIT =
            new Setting<>("memory_limit", MemoryBudget.SHARED_LIMIT, Settings::bytes);
    private static final String MOST_OF_DISK = "90% of available disk space";
    private static final Setting<Long> MAX_TEMP_SIZE = new Setting<>(
            "max_temp_directory_size",
            TemporaryFiles.MOST_OF_DISK,
            value -> text(value).equalsIgnoreCase(MOST_OF_DISK) ? TemporaryFiles.MOST_OF_DISK : bytes(value));
    private static final Setting<String> TEMP_DIRECTORY =
            new Setting<>("temp_directory", System.getProperty("java.io.tmpdir"), Settings::text);
    private static final Setting<Integer> BATCH_SIZE = integer("batch_size", 4096, 1, 1 << 16);
    private static final Setting<Boolean> SIMD = flag("simd");
    private static final Setting<Boolean> DYNAMIC_FILTERS = flag("dynamic_filters");
    private static final Setting<Boolean> KEEP_DICTIONARIES = flag("parquet_keep_dictionaries");
    private static final Setting<Integer> ROW_STORE_MIN_COLUMNS =
            integer("join_row_store_min_columns", 3, 0, Integer.MAX_VALUE);
    private static final Setting<Long> ROW_STORE_MAX_BYTES =
            new Setting<>("join_row_store_max_bytes", 4L << 30, Settings::bytes);
    private static final Setting<Set<Pass>> DISABLED_OPTIMIZERS =
            new Setting<>("disabled_optimizers", Set.of(), value -> Pass.parse(text(value)));

    private static final Setting<Boolean> FORCE_SPILLING = new Setting<>(
            "debug_force_spilling", false, value -> convert(value, Type.BOOLEAN).isTrue());
    private static final Setting<Long> SPARK_BROADCAST_BYTES =
            new Setting<>("spark_broadcast_bytes", 32L << 20, Settings::bytes);
    private static final Setting<Integer> SPARK_PARTITIONS = integer("spark_partitions", 0, 0, 10_000);
    private static final Setting<Integer> SPARK_LOCAL_ROWS = integer("spark_local_rows", 100_000, 0, Integer.MAX_VALUE);

    private static final Setting<Zone> TIME_ZONE =
            new Setting<>("timezone", Zone.UTC, value -> Zone.named(text(value)));

    private static final Setting<Boolean> EXTERNAL_ACCESS = flag("enable_external_access");
    private static final Setting<List<String>> ALLOWED_DIRECTORIES =
            new Setting<>("allowed_directories", List.of(), Settings::folders);
    private static final Setting<Boolean> LOCKED = new Setting<>(
            "lock_configuration", false, value -> convert(value, Type.BOOLEAN).isTrue());

    private static final Set<String> SECRETS = Set.of("s3_secret_access_key", "s3_session_token");

    private static final List<Setting<?>> S3 = List.of(
            new Setting<>("s3_region", "", Settings::text),
            new Setting<>("s3_endpoint", "", Settings::text),
            new Setting<>("s3_access_key_id", "", Settings::text),
            new Setting<>("s3_secret_access_key", "", Settings::text),
            new Setting<>("s3_session_token", "", Settings::text),
            flag("s3_use_ssl"),
            new Setting<>("s3_uploader_max_filesize", 80_000_000_000L, Settings::bytes),
            new Setting<>("s3_url_style", "vhost", Settings::urlStyle));

    private static final List<Setting<?>> ALL = Stream.concat(
                    S3.stream(),
                    Stream.<Setting<?>>of(
                            EXTERNAL_ACCESS,
                            ALLOWED_DIRECTORIES,
                            LOCKED,
                            TIME_ZONE,
                            THREADS,
                            MEMORY_LIMIT,
                            MAX_TEMP_SIZE,
                            TEMP_DIRECTORY,
                            BATCH_SIZE,
                            SIMD,
                            DYNAMIC_FILTERS,
                            KEEP_DICTIONARIES,
                            ROW_STORE_MIN_COLUMNS,
                            ROW_STORE_MAX_BYTES,
                            FORCE_SPILLING,
                            flag("preserve_insertion_order"),
                            flag("enable_progress_bar"),
                            SPARK_BROADCAST_BYTES,
                            SPARK_PARTITIONS,
                            SPARK_LOCAL_ROWS,
                            DISABLED_OPTIMIZERS))
            .toList();

    private final MemoryBudget budget;
    private final Map<String, Value> changed = new ConcurrentHashMap<>();

    private record Setting<T>(String name, T standard, Function<Value, T> parser) {}

    Settings(MemoryBudget budget) {
        this.budget = budget;
    }

    void set(String name, Value value, int position) {
        Setting<?> setting = changeable(name, position);
        try {
            if (value.isNull()) {
                throw ErrorCode.INVALID_INPUT.error("it cannot be NULL");
            }
            Object unused = setting.parser.apply(value);
        } catch (BasaltException e) {
            throw ErrorCode.INVALID_INPUT.error(
                    "%s cannot be set to %s: %s".formatted(name, value, e.detail()), position);
        }
        changed.put(name, value);
        applyToDatabase(setting);
    }

    void reset(String name, int position) {
        Setting<?> setting = changeable(name, position);
        changed.remove(name);
        applyToDatabase(setting);
    }

    /** A setting's value in SQL. A size is text that SET takes. */
    Value value(String name) {
        Setting<?> setting = find(name, BasaltException.NO_POSITION);
        if (setting.equals(MAX_TEMP_SIZE)) {
            long most = budget.temporaryFiles().limit();
            return Value.of(most == TemporaryFiles.MOST_OF_DISK ? MOST_OF_DISK : most + " bytes");
        }
        Object value = setting.equals(TIME_ZONE)
                ? zone().name()
                : setting.equals(MEMORY_LIMIT) ? budget.limit() : get(setting);
        if (SECRETS.contains(name) && changed.containsKey(name)) {
            return Value.of("redacted");
        }
        return switch (value) {
            case Boolean flag -> Value.of(flag);
            case Integer count -> Value.of(count.longValue());
            case Long bytes -> Value.of(bytes + " bytes");
            case Set<?> set -> changed.getOrDefault(name, Value.of(""));
            default -> Value.of(value.toString());
        };
    }

    ExecutionOptions executionOptions() {
        return new ExecutionOptions(
                get(THREADS),
                get(BATCH_SIZE),
                get(KEEP_DICTIONARIES),
                get(ROW_STORE_MIN_COLUMNS),
                get(ROW_STORE_MAX_BYTES),
                get(TEMP_DIRECTORY),
                get(FORCE_SPILLING));
    }

    ClusterOptions clusterOptions() {
        return new ClusterOptions(get(SPARK_BROADCAST_BYTES), get(SPARK_PARTITIONS), get(SPARK_LOCAL_ROWS));
    }

    FileAccess fileAccess() {
        Map<String, String> options = new HashMap<>();
        S3.stream()
                .filter(setting -> changed.containsKey(setting.name))
                .forEach(setting -> options.put(setting.name, String.valueOf((Object) get(setting))));
        return new FileAccess(!get(EXTERNAL_ACCESS), get(ALLOWED_DIRECTORIES), Map.copyOf(options));
    }

    static List<String> names() {
        return ALL.stream().map(Setting::name).toList();
    }

    Zone zone() {
        return changed.containsKey(TIME_ZONE.name) ? get(TIME_ZONE) : Zone.ofSystem();
    }

    boolean simd() {
        return get(SIMD);
    }

    Set<Pass> passes() {
        Set<Pass> passes = EnumSet.allOf(Pass.class);
        passes.removeAll(get(DISABLED_OPTIMIZERS));
        if (!get(DYNAMIC_FILTERS)) {
            passes.remove(Pass.DYNAMIC_FILTERS);
        }
        return passes;
    }

    /** Once access is confined, nothing may widen it: no other folder, no other place to spill, and no other server. */
    private Setting<?> changeable(String name, int position) {
        Setting<?> setting = find(name, position);
        boolean widens =
                List.of(EXTERNAL_ACCESS, ALLOWED_DIRECTORIES, TEMP_DIRECTORY).contains(setting) || S3.contains(setting);
        if (get(LOCKED) || (widens && !get(EXTERNAL_ACCESS))) {
            throw ErrorCode.PERMISSION.error(
                    name + " cannot be changed, because "
                            + (get(LOCKED) ? "lock_configuration is on" : "enable_external_access is off"),
                    position);
        }
        return setting;
    }

    private void applyToDatabase(Setting<?> setting) {
        if (setting.equals(MEMORY_LIMIT) && changed.containsKey(setting.name)) {
            budget.setLimit(get(MEMORY_LIMIT));
        } else if (setting.equals(MEMORY_LIMIT)) {
            budget.share();
        } else if (setting.equals(MAX_TEMP_SIZE)) {
            budget.temporaryFiles().setLimit(get(MAX_TEMP_SIZE));
        }
    }

    private <T> T get(Setting<T> setting) {
        Value value = changed.get(setting.name);
        return value == null ? setting.standard : setting.parser.apply(value);
    }

    private static Setting<?> find(String name, int position) {
        for (Setting<?> setting : ALL) {
            if (setting.name.equals(name)) {
                return setting;
            }
        }
        String suggestion = NameSuggestions.suggestion(name, names());
        throw ErrorCode.NAME.error("there is no setting \"" + name + "\"." + suggestion, position);
    }

    private static Setting<Boolean> flag(String name) {
        return new Setting<>(name, true, value -> switch (text(value).toLowerCase(Locale.ROOT)) {
            case "on" -> true;
            case "off" -> false;
            default -> convert(value, Type.BOOLEAN).isTrue();
        });
    }

    private static Setting<Integer> integer(String name, int standard, int least, int greatest) {
        return new Setting<>(name, standard, value -> {
            long number = convert(value, Type.BIGINT).bits();
            if (number < least || number > greatest) {
                throw ErrorCode.INVALID_INPUT.error("it must be from " + least + " to " + greatest);
            }
            return (int) number;
        });
    }

    /** A list, or the text of one, or one folder. */
    private static List<String> folders(Value value) {
        List<Value> folders = value.type().isList() || text(value).startsWith("[")
                ? convert(value, Type.list(Type.VARCHAR)).parts()
                : List.of(value);
        if (folders.stream().anyMatch(folder -> folder.isNull() || text(folder).isEmpty())) {
            throw ErrorCode.INVALID_INPUT.error("a folder's name cannot be NULL or empty");
        }
        return folders.stream().map(Settings::text).toList();
    }

    private static String urlStyle(Value value) {
        if (!List.of("vhost", "path").contains(text(value))) {
            throw ErrorCode.INVALID_INPUT.error("it must be 'vhost' or 'path'");
        }
        return text(value);
    }

    private static long bytes(Value value) {
        return ByteSizes.parse(text(value))
                .orElseThrow(() ->
                        ErrorCode.INVALID_INPUT.error("a size is a number with a unit, such as '512MB' or '2GiB'"));
    }

    private static String text(Value value) {
        return convert(value, Type.VARCHAR).asString();
    }

    private static Value convert(Value value, Type type) {
        return Constants.evaluate(Expressions.cast(new Expression.Constant(value), type));
    }
}
