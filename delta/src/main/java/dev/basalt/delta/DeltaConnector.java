package dev.basalt.delta;

import dev.basalt.delta.kernel.LogFolder;
import dev.basalt.delta.log.DeltaLog;
import dev.basalt.engine.connector.AttachRequest;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.Connector;
import dev.basalt.engine.connector.TableFunction;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.PointInTime;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.lake.LogFiles;
import dev.basalt.format.lake.catalog.LakeCatalog;
import dev.basalt.format.lake.catalog.TableFolders;
import java.util.Map;
import java.util.Optional;

/** Delta Lake. No class of the kernel is loaded until a statement meets a table. */
public final class DeltaConnector implements Connector {
    /** For the service loader. */
    public DeltaConnector() {}

    @Override
    public Map<String, TableFunction> tableFunctions() {
        return Map.of("delta_scan", new DeltaScan());
    }

    @Override
    public Optional<TableSource> tableAt(String path, FileContext fileContext) {
        if (path.isEmpty() || path.matches("(?is)https?://.*")) {
            return Optional.empty();
        }
        LogFolder folder = new LogFolder(LogFiles.absolute(path), fileContext.access());
        // The newest version is kept under its folder, and finding that spares a request.
        return fileContext.memory().cache().find(folder, Object.class).isPresent() || folder.exists()
                ? DeltaScan.newest(path, folder, fileContext)
                : Optional.empty();
    }

    @Override
    public Optional<Catalog> attach(AttachRequest request) {
        if (!request.type().equals("delta")) {
            return Optional.empty();
        }
        FileContext fileContext = request.fileContext();
        FormatOptions options = new FormatOptions(request.options(), fileContext.zone(), "attaching", "Delta");
        Optional<PointInTime> point = DeltaOptions.read(options);
        boolean pins = options.isSet("pin_snapshot");
        options.refuseOthers();
        DeltaFolders format = new DeltaFolders(pins);
        TableFolders tables = new TableFolders(format, request);
        if (point.isPresent() || (pins && tables.isOneTable())) {
            String folder = LogFiles.absolute(request.path());
            DeltaLog log = DeltaFolders.log(folder, fileContext);
            format.pin(folder, point.map(log::at).orElseGet(log::requireNewest));
        }
        return Optional.of(new LakeCatalog("delta", tables, request.readOnly() || point.isPresent()));
    }
}
