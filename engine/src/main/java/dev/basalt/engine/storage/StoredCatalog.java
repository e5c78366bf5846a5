package dev.basalt.engine.storage;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogTransaction;
import dev.basalt.engine.connector.DefinitionMemory;
import dev.basalt.engine.connector.KeyBinder;
import dev.basalt.engine.disk.Disks;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.storage.block.BlockStore;
import dev.basalt.engine.storage.catalog.Root;
import dev.basalt.engine.storage.file.DatabaseFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A catalog of Basalt's own, in memory or in a database file. It counts the memory of all versions that are in use, and each shared part once. */
public final class StoredCatalog implements Catalog {
    /** So many deleted rows may have left a row group largely deleted. */
    private static final long DELETES_PER_COMPACTION = 16_384;

    private final BlockStore store;
    private final DefinitionMemory definitions;
    private final @Nullable DatabaseFile file;
    private final @Nullable Journal journal;
    private final @Nullable Follower follower;
    private final CommitQueue queue;
    private final Claims claims = new Claims();
    private final Maintenance maintenance;
    private final AtomicLong deletedRows = new AtomicLong();

    /** A new one in memory. */
    public StoredCatalog(MemoryBudget budget, DefinitionMemory definitions) {
        this(new BlockStore(budget, null), definitions, null, null, null);
    }

    private StoredCatalog(
            BlockStore store,
            DefinitionMemory definitions,
            @Nullable DatabaseFile file,
            @Nullable Journal journal,
            @Nullable Follower follower) {
        this.store = store;
        this.definitions = definitions;
        this.file = file;
        this.journal = journal;
        this.follower = follower;
        this.queue = journal != null
                ? journal.queue()
                : follower != null ? follower.queue() : new CommitQueue(store, Root.initial(definitions), null);
        this.maintenance = new Maintenance(store, queue, claims, journal, journal == null ? null : file);
    }

    /** Opens a database file, and unless it is to be read-only, makes it if there is none. */
    public static StoredCatalog open(
            Path path, boolean readOnly, MemoryBudget budget, DefinitionMemory definitions, KeyBinder keys) {
        DatabaseFile file = DatabaseFile.open(Disks.of(path), path, !readOnly);
        BlockStore store = new BlockStore(budget, file);
        StoredCatalog catalog = null;
        try {
            if (!readOnly) {
                return new StoredCatalog(store, definitions, file, new Journal(file, store, definitions, keys), null);
            }
            Follower follower = new Follower(file, store, definitions, keys);
            catalog = new StoredCatalog(store, definitions, file, null, follower);
            follower.begin(Function.identity()).run();
            return catalog;
        } catch (RuntimeException | Error e) {
            if (catalog != null) {
                catalog.close();
            }
            file.abandon();
            if (e instanceof BasaltException error && !error.detail().contains(path.toString())) {
                throw error.code().error("cannot open the database file '" + path + "': " + error.detail(), error);
            }
            throw e;
        }
    }

    static BasaltException readOnly() {
        return ErrorCode.READ_ONLY.error("the database is open read-only");
    }

    @Override
    public CatalogTransaction begin(boolean autoCommit) {
        if (follower == null) {
            return new StoredTransaction(this, autoCommit, null, null);
        }
        try {
            return follower.begin(unpin -> new StoredTransaction(this, autoCommit, unpin, null));
        } catch (BasaltException unreadable) {
            // Every statement begins in every catalog, and only those that use this one should fail.
            return new StoredTransaction(this, autoCommit, null, unreadable);
        }
    }

    @Override
    public boolean isReadOnly() {
        return follower != null;
    }

    @Override
    public Optional<Path> file() {
        return Optional.ofNullable(file).map(DatabaseFile::path);
    }

    @Override
    public void checkpoint() {
        if (follower == null) {
            maintenance.runNow();
        }
    }

    @Override
    public Size size() {
        return file == null ? Size.NONE : journal == null ? new Size(file.size(), 0, 0) : journal.size();
    }

    @Override
    public void close() {
        if (!maintenance.close()) {
            return;
        }
        if (journal != null) {
            journal.close();
        }
        if (follower != null) {
            follower.close();
        }
        queue.clear(Root.initial(definitions));
        store.closeWhenUnused();
    }

    BlockStore store() {
        return store;
    }

    CommitQueue queue() {
        return queue;
    }

    Claims claims() {
        return claims;
    }

    DefinitionMemory definitions() {
        return definitions;
    }

    @Nullable
    Journal journal() {
        return journal;
    }

    /** {@code isLarge} says that it has committed, and has made or dropped blocks. */
    void afterTransaction(boolean isLarge, long deleted, boolean hasPrepared) {
        boolean hasDeletedMany = deleted > 0 && deletedRows.addAndGet(deleted) >= DELETES_PER_COMPACTION;
        boolean isDue = hasPrepared && ((journal != null && journal.isLogLong()) || maintenance.hasTailsToEncode());
        if (isLarge || hasDeletedMany || isDue) {
            deletedRows.set(0);
            maintenance.request();
        } else {

            maintenance.noteFreeSpace();
        }
    }

    @Override
    public Optional<String> type() {
        return Optional.of("basalt");
    }
}
