package dev.basalt.iceberg;

import dev.basalt.engine.connector.AttachRequest;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.Connector;
import dev.basalt.engine.connector.SecretKind;
import dev.basalt.engine.connector.TableFunction;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.lake.LogFiles;
import dev.basalt.format.lake.catalog.LakeCatalog;
import dev.basalt.format.lake.read.LakeSource;
import dev.basalt.iceberg.catalog.AttachOptions;
import dev.basalt.iceberg.catalog.MetadataFiles;
import dev.basalt.iceberg.read.MetadataTables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Apache Iceberg, as {@code docs/iceberg.md} describes it. Every database loads this class, so it leaves the library to the others. */
public final class IcebergConnector implements Connector {
    private static final Set<String> OPTIONS = Set.of(
            "allow_moved_paths",
            "metadata_compression_codec",
            "snapshot_from_id",
            "snapshot_from_timestamp",
            "version",
            "version_name_format");

    private enum Reader implements TableFunction {
        ICEBERG_SCAN,
        ICEBERG_SNAPSHOTS,
        ICEBERG_METADATA;

        @Override
        public List<Type> parameters() {
            return List.of(Type.VARCHAR);
        }

        @Override
        public Set<String> options() {
            return OPTIONS;
        }

        @Override
        public boolean takesTable() {
            return true;
        }

        @Override
        public TableSource call(Call call) {
            return switch (this) {
                case ICEBERG_SCAN -> new LakeSource(IcebergPaths.open(call));
                case ICEBERG_SNAPSHOTS -> MetadataTables.snapshots(IcebergPaths.open(call));
                case ICEBERG_METADATA -> MetadataTables.entries(IcebergPaths.open(call));
            };
        }
    }

    public IcebergConnector() {}

    @Override
    public Map<String, TableFunction> tableFunctions() {
        return Map.of(
                "iceberg_scan",
                Reader.ICEBERG_SCAN,
                "iceberg_snapshots",
                Reader.ICEBERG_SNAPSHOTS,
                "iceberg_metadata",
                Reader.ICEBERG_METADATA);
    }

    @Override
    public List<SecretKind> secretKinds() {
        return List.of(SecretKind.of(
                "iceberg",
                SecretKind.Key.shown("endpoint"),
                SecretKind.Key.hidden("token"),
                SecretKind.Key.shown("client_id"),
                SecretKind.Key.hidden("client_secret"),
                SecretKind.Key.shown("oauth2_server_uri"),
                SecretKind.Key.shown("oauth2_scope"),
                SecretKind.Key.shown("oauth2_grant_type")));
    }

    @Override
    public Optional<TableSource> tableAt(String path, FileContext context) {
        return new MetadataFiles(LogFiles.absolute(path), context.access()).exist()
                ? Optional.of(new LakeSource(IcebergPaths.open(
                        path, new FormatOptions(Map.of(), context.zone(), "reading", "Iceberg"), context)))
                : Optional.empty();
    }

    @Override
    public Optional<Catalog> attach(AttachRequest request) {
        return request.type().equals("iceberg")
                ? Optional.of(new LakeCatalog("iceberg", AttachOptions.open(request), request.readOnly()))
                : Optional.empty();
    }
}
