package dev.basalt.engine.storage;

import dev.basalt.engine.connector.AttachRequest;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.Connector;
import dev.basalt.engine.error.ErrorCode;
import java.util.List;
import java.util.Optional;

/** Attaches {@code ':memory:'}. */
public final class MemoryConnector implements Connector {
    public MemoryConnector() {}

    @Override
    public Optional<Catalog> attach(AttachRequest request) {
        if (!List.of("", "basalt", "duckdb").contains(request.type())
                || !(request.path().isEmpty() || request.path().equals(":memory:"))) {
            return Optional.empty();
        }
        if (request.readOnly()) {
            throw ErrorCode.INVALID_INPUT.error("a new database in memory cannot be read-only");
        }
        if (!request.options().isEmpty()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "the option " + request.options().keySet().iterator().next() + " of ATTACH is not supported");
        }
        return Optional.of(new MemoryCatalog(request.fileContext().memory(), request.definitions()));
    }
}
