package dev.basalt.engine.storage;

import dev.basalt.engine.connector.AttachRequest;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.Connector;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.storage.file.DatabaseFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Attaches {@code ':memory:'}, and database files. */
public final class StorageConnector implements Connector {
    /** So many are followed to a file that is still to be made. */
    private static final int MOST_LINKS = 40;

    public StorageConnector() {}

    @Override
    public Optional<Catalog> attach(AttachRequest request) {
        boolean isInMemory = request.path().isEmpty() || request.path().equals(":memory:");
        if (!List.of("", "basalt", "duckdb").contains(request.type())) {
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

    /** The file's own name, without links, so that its log is found by whatever name it is opened. */
    private static Path resolve(AttachRequest request) {
        try {
            Path path = Path.of(request.path()).toAbsolutePath();
            for (int links = 0; links < MOST_LINKS && !Files.exists(path) && Files.isSymbolicLink(path); links++) {
                path = path.resolveSibling(Files.readSymbolicLink(path));
            }
            return Files.exists(path) ? path.toRealPath() : path;
        } catch (InvalidPathException e) {
            throw ErrorCode.INVALID_INPUT.error("'" + request.path() + "' is not a path: " + e.getReason(), e);
        } catch (IOException e) {
            throw DatabaseFile.failed("open", Path.of(request.path()), e);
        }
    }
}
