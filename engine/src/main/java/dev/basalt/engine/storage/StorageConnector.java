package dev.basalt.engine.storage;

import dev.basalt.engine.connector.AttachRequest;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.Connector;
import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.engine.plan.source.LocalPaths;
import dev.basalt.engine.plan.source.Urls;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Attaches {@code ':memory:'}, and database files. */
public final class StorageConnector implements Connector {
    public StorageConnector() {}

    @Override
    public Optional<Path> fileToAttach(AttachRequest request) {
        return isOwn(request) && !AttachRequest.isInMemory(request.path())
                ? Optional.of(resolve(request))
                : Optional.empty();
    }

    @Override
    public Optional<Catalog> attach(AttachRequest request) {
        boolean isInMemory = AttachRequest.isInMemory(request.path());
        if (!isOwn(request)) {
            return Optional.empty();
        }
        if (isInMemory && request.readOnly()) {
            throw ErrorCode.INVALID_INPUT.error("a new database in memory cannot be read-only");
        }
        if (!request.options().isEmpty()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "the option " + request.options().keySet().iterator().next() + " of ATTACH is not supported");
        }
        MemoryBudget budget = request.fileContext().memory();
        return Optional.of(
                isInMemory
                        ? new StoredCatalog(budget, request.definitions())
                        : StoredCatalog.open(
                                resolve(request), request.readOnly(), budget, request.definitions(), request.keys()));
    }

    private static boolean isOwn(AttachRequest request) {
        return List.of("", "basalt", "duckdb").contains(request.type()) && !Urls.isUrl(request.path());
    }

    /** Confinement comes first, so that no other error tells of what lies outside. */
    private static Path resolve(AttachRequest request) {
        FileAccess access = request.fileContext().access();
        access.require(request.path(), request.path());
        Path real = DatabasePaths.real(LocalPaths.of(request.path()));
        DatabasePaths.logsOf(real).forEach(log -> access.require(log.toString(), request.path()));
        return real;
    }
}
