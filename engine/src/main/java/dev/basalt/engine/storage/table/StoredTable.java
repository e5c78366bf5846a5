package dev.basalt.engine.storage.table;

import dev.basalt.engine.connector.KeyLookup;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.BlockStore;
import dev.basalt.engine.storage.block.LatePart;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.file.BlockAddress;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One version of a stored table. A {@link TableEditor} makes the next. Its data is read from the database file when it is first needed. */
public final class StoredTable extends RefCounted implements Table {
    private final TableShape shape;
    private final BlockStore store;
    private final long rowCount;
    private final LatePart<TableData> data;
    private final LatePart<Saved> saved;
    private volatile @Nullable StoredRows rows;

    /** The table as it is in the file. {@code data} differs from the table's own in that its tail is encoded. */
    private static final class Saved extends RefCounted {
        final Block directory;
        final @Nullable TableData data;

        Saved(Block directory, @Nullable TableData data) {
            this.directory = directory;
            this.data = data;
        }

        @Override
        protected long countParts(int change) {
            return directory.count(change) + (data == null ? 0 : data.count(change));
        }
    }

    private StoredTable(
            TableShape shape, BlockStore store, long rowCount, LatePart<TableData> data, LatePart<Saved> saved) {
        this.shape = shape;
        this.store = store;
        this.rowCount = rowCount;
        this.data = data;
        this.saved = saved;
    }

    public static StoredTable empty(TableDefinition definition, BlockStore store) {
        TableShape shape = TableShape.of(definition);
        return new StoredTable(shape, store, 0, new LatePart<>(TableData.empty(shape)), new LatePart<>());
    }

    @Override
    public OptionalLong listedRowCount() {
        return OptionalLong.of(rowCount);
    }

    /** A table of the same definition, whose rows are those that {@link #write} has noted. The workspace holds its directory. */
    public StoredTable read(ByteReader in, Workspace work) {
        return in.getFlag()
                ? new StoredTable(
                        shape,
                        store,
                        in.getNumber(),
                        new LatePart<>(),
                        new LatePart<>(new Saved(work.find(BlockAddress.read(in)), null)))
                : with(TableData.empty(shape));
    }

    /**
     * Writes all blocks that are not in the database file yet, and notes where they are. The table must be in use.
     *
     * @return false if it has never had a row, and so has no blocks
     */
    public boolean write(ByteWriter out) {
        TableData known = data.get();
        boolean hasBlocks = known == null || known.nextId > 0;
        out.putFlag(hasBlocks);
        if (hasBlocks) {
            try (Workspace work = store.openWorkspace(name())) {
                Saved own = work.once(saved, () -> {
                    TableData encoded = work.hold(data().withoutTail(shape, work));
                    return new Saved(encoded.save(shape, work), encoded);
                });
                out.putNumber(rowCount);
                own.directory.address().write(out);
            }
        }
        return hasBlocks;
    }

    @Override
    public TableDefinition definition() {
        return shape.definition();
    }

    @Override
    public TableSource rows() {
        StoredRows known = rows;
        if (known == null) {
            known = new StoredRows(this, rowCount);
            rows = known;
        }
        return known;
    }

    @Override
    public KeyLookup lookup(TableKey key) {
        return new IndexLookup(shape, data(), shape.keys().indexOf(key));
    }

    /** As {@link TableDefinition#parents}. */
    public List<String> parents() {
        return shape.parents();
    }

    /** The id that the next new row gets. No id is used twice. */
    public long nextId() {
        return data().nextId;
    }

    /** Reads the lists of its blocks, if they have not been read. The table must be in use. */
    public void load() {
        data();
    }

    public boolean isLoaded() {
        return data.get() != null;
    }

    /** The same rows with other blocks in the place of some, or this table if all stay. */
    public StoredTable moved(UnaryOperator<Block> move) {
        TableData moved = data().moved(move);
        boolean stays = moved == data()
                && saved.staysUnder(own -> move.apply(own.directory) == own.directory
                                && (own.data == null || own.data.moved(move) == own.data)
                        ? own
                        : new Saved(own.directory, null));
        return stays ? this : with(moved);
    }

    /** The same rows with the tail encoded, so that it can leave memory, or this table if it has none. */
    public StoredTable withoutTail(Workspace work) {
        TableData known = data.get();
        if (known == null || known.groups.tail.groups.length == 0) {
            return this;
        }
        Saved own = saved.get();
        return with(own != null && own.data != null ? own.data : known.withoutTail(shape, work));
    }

    MemoryBudget budget() {
        return store.budget();
    }

    TableShape shape() {
        return shape;
    }

    TableData data() {
        TableData known = data.get();
        if (known != null) {
            return known;
        }
        try (Workspace work = store.openWorkspace(name())) {
            return work.once(data, () -> TableData.load(shape, Objects.requireNonNull(saved.get()).directory, work));
        }
    }

    StoredTable with(TableData other) {
        return with(shape, other);
    }

    StoredTable with(TableShape otherShape, TableData other) {
        return new StoredTable(otherShape, store, other.groups.liveRows, new LatePart<>(other), new LatePart<>());
    }

    /** The same data under another definition, which has the same types and indexes. */
    StoredTable with(TableShape otherShape) {
        return new StoredTable(otherShape, store, rowCount, data, saved);
    }

    @Override
    protected long countParts(int change) {
        return data.count(change) + saved.count(change);
    }
}
