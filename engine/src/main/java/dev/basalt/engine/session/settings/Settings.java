package dev.basalt.engine.session.settings;

import dev.basalt.engine.bind.DefaultOrder;
import dev.basalt.engine.bind.SessionAccess;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.system.SessionBinder;
import dev.basalt.engine.connector.Connectors;
import dev.basalt.engine.connector.Setting;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.TemporaryFiles;
import dev.basalt.engine.optimize.Pass;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The engine's own settings, and the list of all, with those of the connectors. */
public final class Settings {
    static final String MOST_OF_DISK = "90% of available disk space";

    static final Setting<Integer> THREADS = Setting.integer(
                    "threads", Runtime.getRuntime().availableProcessors(), 1, 1024)
            .described("The most threads that work on one query.");
    static final Setting<Long> MEMORY_LIMIT = Setting.size("memory_limit", MemoryBudget.SHARED_LIMIT)
            .described("What the queries and cached tables may hold together.");
    static final Setting<Long> MAX_TEMP_SIZE = new Setting<Long>(
                    "max_temp_directory_size",
                    TemporaryFiles.MOST_OF_DISK,
                    value -> Setting.text(value).equalsIgnoreCase(MOST_OF_DISK)
                            ? TemporaryFiles.MOST_OF_DISK
                            : Setting.bytes(value))
            .described("The most that spill files may take together.");
    static final Setting<String> TEMP_DIRECTORY = Setting.text("temp_directory", System.getProperty("java.io.tmpdir"))
            .described("The folder for spill files.")
            .with(Setting.Trait.ACCESS);
    static final Setting<Integer> BATCH_SIZE =
            Setting.integer("batch_size", 4096, 1, 1 << 16).described("The most rows that operators pass on at once.");
    public static final Setting<Boolean> SIMD =
            Setting.flag("simd", true).described("Whether the Vector API kernels are used.");
    static final Setting<Boolean> DYNAMIC_FILTERS = Setting.flag("dynamic_filters", true)
            .described("Whether a running query filters its scans by what it has learnt.");
    static final Setting<Integer> ROW_STORE_MIN_COLUMNS = Setting.integer(
                    "join_row_store_min_columns", 3, 0, Integer.MAX_VALUE)
            .described("The fewest payload columns that a join stores as rows.");
    static final Setting<Long> ROW_STORE_MAX_BYTES = Setting.size("join_row_store_max_bytes", 4L << 30)
            .described("The largest payload that a join stores as rows.");
    static final Setting<Set<Pass>> DISABLED_OPTIMIZERS = new Setting<Set<Pass>>(
                    "disabled_optimizers", Set.of(), value -> Pass.parse(Setting.text(value)))
            .described("The passes of the optimizer to skip.");
    static final Setting<Boolean> FORCE_SPILLING =
            Setting.flag("debug_force_spilling", false).described("Whether operators spill even when there is room.");
    static final Setting<Zone> TIME_ZONE = new Setting<>("timezone", Zone.UTC, value -> Zone.named(Setting.text(value)))
            .described("The zone in which instants are read and shown.");
    static final Setting<String> ORDER = new Setting<>("default_order", "ASCENDING", Settings::direction)
            .described("The direction of an order that names none.");
    static final Setting<DefaultOrder.Nulls> NULL_ORDER = new Setting<>(
                    "default_null_order", DefaultOrder.STANDARD.nulls(), Settings::nullOrder)
            .described("Where NULLs go in an order that does not say.");
    static final Setting<Boolean> EXTERNAL_ACCESS = Setting.flag("enable_external_access", true)
            .described("Whether statements may reach files and servers.")
            .with(Setting.Trait.ACCESS);
    static final Setting<List<String>> ALLOWED_DIRECTORIES = new Setting<List<String>>(
                    "allowed_directories", List.of(), Settings::folders)
            .described("The folders that stay within reach without external access.")
            .with(Setting.Trait.ACCESS);
    /** It is chosen when a database is opened, and SET cannot change it. */
    public static final Setting<String> ACCESS_MODE =
            Setting.text("access_mode", "automatic").described("Whether the database file was opened read-only.");

    static final Setting<Boolean> LOCKED =
            Setting.flag("lock_configuration", false).described("Whether settings can no longer be changed.");

    static final List<Setting<?>> OF_THE_BUDGET = List.of(MEMORY_LIMIT, MAX_TEMP_SIZE, TEMP_DIRECTORY);

    static final List<Setting<?>> OF_CONNECTORS = Connectors.installed().stream()
            .flatMap(connector -> connector.settings().stream())
            .toList();

    static final List<Setting<?>> ALL = Stream.concat(
                    OF_CONNECTORS.stream(),
                    Stream.<Setting<?>>of(
                            EXTERNAL_ACCESS,
                            ALLOWED_DIRECTORIES,
                            LOCKED,
                            ACCESS_MODE,
                            TIME_ZONE,
                            ORDER,
                            NULL_ORDER,
                            THREADS,
                            MEMORY_LIMIT,
                            MAX_TEMP_SIZE,
                            TEMP_DIRECTORY,
                            BATCH_SIZE,
                            SIMD,
                            DYNAMIC_FILTERS,
                            ROW_STORE_MIN_COLUMNS,
                            ROW_STORE_MAX_BYTES,
                            FORCE_SPILLING,
                            Setting.flag("preserve_insertion_order", true).described("Has no effect."),
                            Setting.flag("enable_progress_bar", true).described("Has no effect."),
                            DISABLED_OPTIMIZERS))
            .toList();

    private Settings() {}

    public static List<String> names() {
        return Stream.concat(
                        ALL.stream().map(Setting::name), Stream.of(SessionBinder.SEARCH_PATH, SessionBinder.SCHEMA))
                .toList();
    }

    public static List<SessionAccess.ListedSetting> listed() {
        return Stream.concat(
                        ALL.stream()
                                .map(setting -> new SessionAccess.ListedSetting(
                                        setting.equals(TIME_ZONE) ? "TimeZone" : setting.name(),
                                        setting.description(),
                                        List.of(MEMORY_LIMIT, MAX_TEMP_SIZE, ACCESS_MODE)
                                                .contains(setting))),
                        Stream.of(
                                new SessionAccess.ListedSetting(
                                        SessionBinder.SEARCH_PATH,
                                        "The schemas in which bare names are sought.",
                                        false),
                                new SessionAccess.ListedSetting(
                                        SessionBinder.SCHEMA, "The first schema of the search path.", false)))
                .sorted(Comparator.comparing(SessionAccess.ListedSetting::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    static Setting<?> find(String name, int position) {
        for (Setting<?> setting : ALL) {
            if (setting.name().equals(name)) {
                return setting;
            }
        }
        throw ErrorCode.NAME.error(
                "there is no setting \"" + name + "\"." + NameSuggestions.suggestion(name, names()), position);
    }

    private static String direction(Value value) {
        return switch (Names.key(Setting.text(value))) {
            case "asc", "ascending" -> "ASC";
            case "desc", "descending" -> "DESC";
            default -> throw ErrorCode.INVALID_INPUT.error("it must be ASC or DESC");
        };
    }

    private static DefaultOrder.Nulls nullOrder(Value value) {
        return switch (Names.key(Setting.text(value)).replace(' ', '_')) {
            case "nulls_first", "null_first", "first" -> DefaultOrder.Nulls.NULLS_FIRST;
            case "nulls_last", "null_last", "last" -> DefaultOrder.Nulls.NULLS_LAST;
            case "nulls_first_on_asc_last_on_desc", "sqlite", "mysql" ->
                DefaultOrder.Nulls.NULLS_FIRST_ON_ASC_LAST_ON_DESC;
            case "nulls_last_on_asc_first_on_desc", "postgres" -> DefaultOrder.Nulls.NULLS_LAST_ON_ASC_FIRST_ON_DESC;
            default ->
                throw ErrorCode.INVALID_INPUT.error("it must be NULLS_FIRST, NULLS_LAST, SQLite, MySQL or Postgres");
        };
    }

    /** A list, or the text of one, or one folder. */
    private static List<String> folders(Value value) {
        List<Value> folders = value.type().isList() || Setting.text(value).startsWith("[")
                ? Setting.convert(value, Type.list(Type.VARCHAR)).parts()
                : List.of(value);
        if (folders.stream()
                .anyMatch(folder -> folder.isNull() || Setting.text(folder).isEmpty())) {
            throw ErrorCode.INVALID_INPUT.error("a folder's name cannot be NULL or empty");
        }
        return folders.stream().map(Setting::text).toList();
    }
}
