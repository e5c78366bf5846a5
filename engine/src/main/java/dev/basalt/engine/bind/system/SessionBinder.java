package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.change.CopyBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.Setting;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.transaction.AttachedCatalogs;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Binds the statements that choose a connection's databases and settings. */
public final class SessionBinder {
    /** These settings are the search path, which the session keeps as schemas and not as text. */
    public static final String SEARCH_PATH = "search_path";

    public static final String SCHEMA = "schema";

    private static final Pattern PATH_ENTRY = Pattern.compile("(?:[^,\"]++|\"[^\"]*+\")++");

    private SessionBinder() {}

    public static BoundStatement attach(Statement.Attach attach, Environment environment) {
        Map<String, Value> options = CopyBinder.options(attach.options(), environment);
        Value type = options.remove("type");
        Value readOnly = options.remove("read_only");

        return new BoundStatement.Attach(
                Objects.requireNonNullElse(attach.name(), AttachedCatalogs.nameFor(attach.path())),
                attach.path(),
                type == null ? "" : Names.key(Casts.toText(type)),
                readOnly != null && Setting.convert(readOnly, Type.BOOLEAN).isTrue(),
                options,
                attach.onConflict());
    }

    public static BoundStatement detach(Statement.Detach detach, BindContext context) {
        String name = detach.name();
        if (Names.same(name, AttachedCatalogs.TEMP)
                || context.catalogs().snapshot().catalog(name).isEmpty()) {
            if (detach.ifExists()) {
                return new BoundStatement.Idle();
            }
            throw ErrorCode.NAME.error("no database \"" + name + "\" is attached");
        }
        if (Names.same(name, context.catalogs().path().current().catalog())) {
            throw ErrorCode.BINDING.error("database \"" + name + "\" is the current one; USE another first");
        }
        return new BoundStatement.Detach(name);
    }

    public static BoundStatement use(Name name, BindContext context) {
        return new BoundStatement.Use(context.catalogs().path().with(List.of(schemaOf(name, context))));
    }

    /** RESET has no value. */
    public static BoundStatement set(
            String name, @Nullable Value value, boolean global, int position, BindContext context) {
        if (!name.equals(SEARCH_PATH) && !name.equals(SCHEMA)) {
            return new BoundStatement.Set(name, value, global, position);
        }
        if (global) {
            throw ErrorCode.INVALID_INPUT.error(name + " belongs to a connection, and cannot be set with GLOBAL");
        }
        if (value != null && value.isNull()) {
            throw ErrorCode.INVALID_INPUT.error(name + " cannot be NULL");
        }
        List<SchemaName> schemas = PATH_ENTRY
                .matcher(value == null ? "" : Casts.toText(value))
                .results()
                .map(entry -> schemaOf(Name.of(entry.group().strip(), position), context))
                .toList();
        if (name.equals(SCHEMA) && schemas.size() > 1) {
            throw ErrorCode.INVALID_INPUT.error("schema takes one name; search_path takes several");
        }
        return new BoundStatement.Use(context.catalogs().path().with(schemas));
    }

    /** A database's name stands for its schema {@code main}. */
    private static SchemaName schemaOf(Name name, BindContext context) {
        SchemaName schema = context.catalogs().requireSchema(name.parts(), name.position());
        return name.parts().size() == 1 && Names.same(name.last(), schema.catalog())
                ? new SchemaName(schema.catalog(), Catalog.MAIN_SCHEMA)
                : schema;
    }
}
