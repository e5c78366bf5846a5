package dev.basalt.engine.storage.table;

import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.column.ColumnDictionary;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.storage.index.TableIndex;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The rows, indexes and statistics of one version of a table. In the database file, a block called its <em>directory</em> lists them. */
final class TableData extends RefCounted {
    final RowGroups groups;
    final TableIndex[] indexes;
    final Sketches sketches;

    /** The id that the next new row gets. No id is used twice. */
    final long nextId;

    TableData(RowGroups groups, TableIndex[] indexes, Sketches sketches, long nextId) {
        this.groups = groups;
        this.indexes = indexes;
        this.sketches = sketches;
        this.nextId = nextId;
    }

    static TableData empty(TableShape shape) {
        return new TableData(
                RowGroups.empty(),
                Stream.generate(TableIndex::new).limit(shape.keys().size()).toArray(TableIndex[]::new),
                new Sketches(shape.types().size()),
                0);
    }

    static TableData load(TableShape shape, Block directory, Workspace work) {
        ByteReader in = new ByteReader(directory.bytes());
        List<GroupPage> pages = in.getAll(() -> GroupPage.load(shape.types(), work.find(BlockAddress.read(in)), work));
        List<TableIndex> indexes = in.getAll(() -> TableIndex.read(in, work));
        if (indexes.size() != shape.keys().size()) {
            throw ByteReader.malformed("a table's indexes do not match its keys");
        }
        return new TableData(
                new RowGroups(pages.toArray(GroupPage[]::new), new GroupPage()),
                indexes.toArray(TableIndex[]::new),
                Sketches.read(shape.types().size(), in),
                in.getNumber());
    }

    /** Writes whatever of it is not in the file yet, and makes the directory. It must have no tail, and be in use. */
    Block save(TableShape shape, Workspace work) {
        ByteWriter out = new ByteWriter();
        out.putAll(
                Arrays.asList(groups.pages),
                page -> page.save(shape.types(), work).address().write(out));
        out.putAll(Arrays.asList(indexes), index -> index.write(out, work));
        sketches.write(out);
        out.putNumber(nextId);
        return work.add(out);
    }

    /** The same rows, with the tail made an encoded group. */
    TableData withoutTail(TableShape shape, Workspace work) {
        if (groups.tail.groups.length == 0) {
            return this;
        }
        DistinctSketch[] added = Sketches.fresh(shape.types().size());
        RowGroup sealed = new GroupMerger(shape.types(), work).merge(Arrays.asList(groups.tail.groups), added);
        return new TableData(groups.withLast(sealed), indexes, sketches.plus(added), nextId);
    }

    ColumnDictionary dictionary(int column) {
        return new ColumnDictionary(
                groups.all().stream().map(group -> group.column(column)).toList());
    }

    TableData with(RowGroups others) {
        return others == groups ? this : new TableData(others, indexes, sketches, nextId);
    }

    /** This object if all of its blocks stay. */
    TableData moved(UnaryOperator<Block> move) {
        TableIndex[] moved =
                Arrays.stream(indexes).map(index -> index.moved(move)).toArray(TableIndex[]::new);
        RowGroups others = groups.moved(move);
        return Arrays.equals(moved, indexes) ? with(others) : new TableData(others, moved, sketches, nextId);
    }

    @Override
    protected long countParts(int change) {
        return groups.count(change) + countAll(indexes, change) + sketches.count(change);
    }
}
