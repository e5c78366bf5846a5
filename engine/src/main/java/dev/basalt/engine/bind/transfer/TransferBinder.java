package dev.basalt.engine.bind.transfer;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.change.CopyBinder;
import dev.basalt.engine.bind.from.FormatLookup;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.connector.Connectors;
import dev.basalt.engine.connector.ExportFolders;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.vector.Value;
import java.util.Map;

/** Binds the statements that move a whole database. What is in it is looked at only when they run. */
public final class TransferBinder {
    private TransferBinder() {}

    public static BoundStatement export(Statement.Export export, Environment environment) {
        CatalogResolver catalogs = environment.context().catalogs();
        Map<String, Value> options = CopyBinder.options(export.options(), environment);
        Value format = options.remove("format");
        return new BoundStatement.Export(
                database(export.database() == null ? catalogs.path().current().catalog() : export.database(), catalogs),
                folder(export.path()),
                FormatLookup.requireNamed(format == null ? "csv" : Casts.toText(format)),
                options);
    }

    public static BoundStatement load(Statement.Import load, CatalogResolver catalogs) {
        String target = database(catalogs.path().current().catalog(), catalogs);
        String folder = folder(load.path());
        return new BoundStatement.Steps(target, context -> new ImportScript(target, folder).steps(context));
    }

    public static BoundStatement copy(Statement.CopyDatabase copy, CatalogResolver catalogs) {
        String source = database(copy.source(), catalogs);
        String target = database(copy.target(), catalogs);
        if (source.equals(target)) {
            throw ErrorCode.BINDING.error("database \"" + source + "\" cannot be copied to itself");
        }
        return new BoundStatement.Steps(
                target,
                context -> new DatabaseCopy(new DatabaseContents(source, context.catalogs()), target)
                        .steps(copy.definitions(), copy.rows()));
    }

    public static ExportFolders folders() {
        return Connectors.installed().stream()
                .filter(ExportFolders.class::isInstance)
                .map(ExportFolders.class::cast)
                .findFirst()
                .orElseThrow(() -> ErrorCode.UNSUPPORTED.error("no module for files is installed"));
    }

    /** The path of a file in a folder. */
    static String inFolder(String folder, String name) {
        return folder + (folder.endsWith("/") ? "" : "/") + name;
    }

    private static String folder(String path) {
        if (path.isEmpty()) {
            throw ErrorCode.INVALID_INPUT.error("the folder's path is empty");
        }
        return path;
    }

    private static String database(String name, CatalogResolver catalogs) {
        return catalogs.snapshot()
                .spelling(name)
                .orElseThrow(() -> ErrorCode.NAME.error("database \"" + name + "\" does not exist"));
    }
}
