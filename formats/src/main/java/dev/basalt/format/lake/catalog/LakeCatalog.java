package dev.basalt.format.lake.catalog;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogTransaction;
import dev.basalt.format.lake.Metastore;
import java.util.Optional;

/** The tables of a {@link Metastore}, attached. */
public final class LakeCatalog implements Catalog {
    private final String type;
    private final Metastore store;
    private final boolean readOnly;

    public LakeCatalog(String type, Metastore store, boolean readOnly) {
        this.type = type;
        this.store = store;
        this.readOnly = readOnly;
    }

    @Override
    public Optional<String> type() {
        return Optional.of(type);
    }

    @Override
    public boolean isReadOnly() {
        return readOnly;
    }

    @Override
    public CatalogTransaction begin(boolean autoCommit) {
        return new LakeTransaction(store);
    }

    @Override
    public void close() {
        store.close();
    }
}
