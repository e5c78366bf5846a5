package dev.basalt.engine.session.settings;

import dev.basalt.engine.bind.DefaultOrder;
import dev.basalt.engine.bind.scope.SearchPath;
import dev.basalt.engine.bind.system.SessionBinder;
import dev.basalt.engine.connector.Setting;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.pipeline.ExecutionOptions;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.TemporaryFiles;
import dev.basalt.engine.optimize.Pass;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.engine.plan.source.Secret;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings as one statement has them. A connection's own value comes before that of SET GLOBAL, except that it cannot undo a
 * restriction of the whole database.
 */
public record SettingValues(
        Map<String, Chosen> own, Map<String, Chosen> global, SearchPath searchPath, List<Secret> secrets)
        implements Setting.Values {
    /** A value as it was written, and as its setting has parsed it. Without a written one, it is the standard value. */
    public record Chosen(@Nullable Value written, Object parsed) {}

    /** All that a plan depends on. */
    public record ForPlanning(Zone zone, DefaultOrder order, SearchPath searchPath, Set<Pass> passes) {}

    @Override
    public <T> T get(Setting<T> setting) {
        return in(own.containsKey(setting.name()) ? own : global, setting);
    }

    /** Whether no setting has been set from one to the other. */
    @SuppressWarnings(
            "ReferenceEquality") // Each change makes a new object, and comparing their contents would take longer than
    // a small statement.
    public boolean isSame(SettingValues other) {
        return own == other.own && global == other.global && searchPath == other.searchPath;
    }

    boolean isConfined() {
        return !in(own, Settings.EXTERNAL_ACCESS) || !in(global, Settings.EXTERNAL_ACCESS);
    }

    boolean isLocked() {
        return in(own, Settings.LOCKED) || in(global, Settings.LOCKED);
    }

    /** A secret comes before the settings of access, and so is fixed when they are. */
    public void requireSecretsChangeable() {
        if (isLocked() || isConfined()) {
            throw ErrorCode.PERMISSION.error("secrets cannot be created or dropped, because "
                    + (isLocked() ? "lock_configuration is on" : "enable_external_access is off"));
        }
    }

    public Zone zone() {
        return chosen(Settings.TIME_ZONE) != null ? get(Settings.TIME_ZONE) : Zone.ofSystem();
    }

    public DefaultOrder defaultOrder() {
        return new DefaultOrder(get(Settings.ORDER).equals("DESC"), get(Settings.NULL_ORDER));
    }

    @Nullable
    Chosen chosen(Setting<?> setting) {
        return own.getOrDefault(setting.name(), global.get(setting.name()));
    }

    /** A setting's value in SQL. A size is text that SET takes. */
    public Value shown(String name, MemoryBudget budget) {
        if (name.equals(SessionBinder.SEARCH_PATH) || name.equals(SessionBinder.SCHEMA)) {
            return Value.of(
                    name.equals(SessionBinder.SCHEMA) ? searchPath.current().schema() : searchPath.toString());
        }
        Setting<?> setting = Settings.find(name, BasaltException.NO_POSITION);
        Value written = written(setting);
        if (setting.equals(Settings.MAX_TEMP_SIZE)) {
            long most = budget.temporaryFiles().limit();
            return Value.of(most == TemporaryFiles.MOST_OF_DISK ? Settings.MOST_OF_DISK : most + " bytes");
        }
        if (setting.traits().contains(Setting.Trait.SECRET) && written != null) {
            return Value.of("redacted");
        }
        Object value = setting.equals(Settings.TIME_ZONE)
                ? zone().name()
                : setting.equals(Settings.MEMORY_LIMIT)
                        ? budget.limit()
                        : setting.equals(Settings.EXTERNAL_ACCESS)
                                ? !isConfined()
                                : setting.equals(Settings.LOCKED)
                                        ? isLocked()
                                        : setting.equals(Settings.ALLOWED_DIRECTORIES)
                                                ? allowedDirectories()
                                                : get(setting);
        return switch (value) {
            case Boolean flag -> Value.of(flag);
            case Integer count -> Value.of(count.longValue());
            case Long bytes -> Value.of(bytes + " bytes");
            case Set<?> set -> written == null ? Value.of("") : written;
            default -> Value.of(value.toString());
        };
    }

    public ExecutionOptions executionOptions() {
        return new ExecutionOptions(
                get(Settings.THREADS),
                get(Settings.BATCH_SIZE),
                get(Settings.ROW_STORE_MIN_COLUMNS),
                get(Settings.ROW_STORE_MAX_BYTES),
                get(Settings.TEMP_DIRECTORY),
                get(Settings.FORCE_SPILLING));
    }

    public boolean allows(Pass pass) {
        return !get(Settings.DISABLED_OPTIMIZERS).contains(pass);
    }

    public FileAccess fileAccess() {
        Map<String, String> options = new HashMap<>();
        for (Setting<?> setting : Settings.OF_CONNECTORS) {
            if (setting.traits().contains(Setting.Trait.ACCESS) && written(setting) != null) {
                options.put(setting.name(), String.valueOf((Object) get(setting)));
            }
        }
        return new FileAccess(isConfined(), allowedDirectories(), Map.copyOf(options), secrets);
    }

    public ForPlanning forPlanning() {
        Set<Pass> passes = EnumSet.allOf(Pass.class);
        passes.removeAll(get(Settings.DISABLED_OPTIMIZERS));
        if (!get(Settings.DYNAMIC_FILTERS)) {
            passes.remove(Pass.DYNAMIC_FILTERS);
        }
        return new ForPlanning(zone(), defaultOrder(), searchPath, passes);
    }

    /** In a confined database, a connection that is confined by itself too has only the folders that both allow. */
    private List<String> allowedDirectories() {
        List<String> folders = get(Settings.ALLOWED_DIRECTORIES);
        List<String> ofDatabase = in(global, Settings.ALLOWED_DIRECTORIES);
        return in(global, Settings.EXTERNAL_ACCESS)
                ? folders
                : in(own, Settings.EXTERNAL_ACCESS)
                        ? ofDatabase
                        : folders.stream().filter(ofDatabase::contains).toList();
    }

    private @Nullable Value written(Setting<?> setting) {
        Chosen chosen = chosen(setting);
        return chosen == null ? null : chosen.written;
    }

    @SuppressWarnings("unchecked") // Only the setting's own parser makes its values.
    private static <T> T in(Map<String, Chosen> values, Setting<T> setting) {
        Chosen chosen = values.get(setting.name());
        return chosen == null ? setting.standard() : (T) chosen.parsed;
    }
}
