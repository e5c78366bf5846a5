package dev.basalt.format.parquet;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.source.ColumnFacts;
import dev.basalt.engine.plan.source.ColumnSize;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.NumberedRows;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.read.Subfields;
import dev.basalt.format.parquet.footer.Cuts;
import dev.basalt.format.parquet.footer.Footer;
import dev.basalt.format.parquet.footer.Leaf;
import dev.basalt.format.parquet.footer.ReadOptions;
import dev.basalt.format.parquet.footer.SchemaNode;
import dev.basalt.format.parquet.read.RowGroupReader;
import dev.basalt.format.storage.StoredFile;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Parquet file as a table. A copy in another JVM reads the footer again, and only if it needs it. */
final class ParquetSource implements TableSource {
    private static final long serialVersionUID = 1;

    private static final Field ROW_NUMBER = new Field("file_row_number", Type.BIGINT);

    private final StoredFile file;
    private final ReadOptions types;
    private final boolean numbered;
    private final boolean keepDictionaries;
    private final Subfields subfields;
    private transient volatile @Nullable Footer footer;

    /** @param numbered whether a last column numbers the rows */
    ParquetSource(StoredFile file, ReadOptions types, boolean numbered, boolean keepDictionaries, MemoryBudget budget) {
        this.numbered = numbered;
        this.keepDictionaries = keepDictionaries;
        this.file = file;
        this.types = types;
        this.subfields = Subfields.NONE;
        this.footer = Footer.of(file, types, budget);
        if (numbered
                && footer().schema().fields().stream()
                        .anyMatch(field -> field.name().equalsIgnoreCase(ROW_NUMBER.name()))) {
            throw ErrorCode.BINDING.error("\"" + file.name() + "\" has a column file_row_number of its own");
        }
    }

    private ParquetSource(ParquetSource whole, Subfields subfields) {
        this.file = whole.file;
        this.types = whole.types;
        this.numbered = whole.numbered;
        this.keepDictionaries = whole.keepDictionaries;
        this.subfields = subfields;
        this.footer = whole.footer;
    }

    private Footer footer() {
        Footer known = footer;
        if (known == null) {
            known = Footer.of(file, types, TaskContext.budget());
            footer = known;
        }
        return known;
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public List<Field> fields() {
        List<Field> stored = footer().schema().fields();
        return subfields.after(
                numbered ? Stream.concat(stored.stream(), Stream.of(ROW_NUMBER)).toList() : stored);
    }

    @Override
    public TableSource withMember(int field, int member) {
        return new ParquetSource(this, subfields.with(field, member));
    }

    @Override
    public long rowCount() {
        long rows = 0;
        for (int group = 0; group < splitCount(); group++) {
            rows += footer().rows(group);
            if (rows < 0) {
                throw file.corrupt("it claims more rows than can be counted");
            }
        }
        return rows;
    }

    @Override
    public int splitCount() {
        return footer().rowGroupCount();
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return isStored(field) && node(field) instanceof Leaf leaf
                ? footer().summary(leaf).whole()
                : ColumnStatistics.UNKNOWN;
    }

    @Override
    public OptionalLong exactRows(int split) {
        return OptionalLong.of(footer().rows(split));
    }

    @Override
    public ColumnStatistics statistics(int split, int field) {
        return isStored(field) && node(field) instanceof Leaf leaf
                ? footer().summary(leaf).parts().get(split).statistics()
                : ColumnStatistics.UNKNOWN;
    }

    @Override
    public ColumnFacts facts(int field) {
        return isStored(field) && node(field) instanceof Leaf leaf && !leaf.nested()
                ? footer().facts(leaf)
                : ColumnFacts.UNKNOWN;
    }

    @Override
    public ColumnSize size(int field) {
        return isStored(field) && node(field) instanceof Leaf leaf && !leaf.nested()
                ? footer().size(leaf)
                : ColumnSize.UNKNOWN;
    }

    @Override
    public long storedBytes(int field) {
        if (!isStored(field)) {
            return 0;
        }
        return node(field) instanceof Leaf leaf
                ? footer().summary(leaf).storedBytes()
                : node(field).leaves().mapToLong(footer()::storedBytes).sum();
    }

    @Override
    public List<Long> cuts(int split, List<Integer> wanted, int pieces) {
        return Cuts.of(
                footer(),
                split,
                wanted.stream()
                        .filter(this::isStored)
                        .map(this::node)
                        .flatMap(SchemaNode::leaves)
                        .toList(),
                pieces);
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        List<Integer> stored = wanted.stream().filter(this::isStored).toList();
        SplitReader reader =
                new RowGroupReader(footer(), stored.stream().map(this::node).toList(), options, keepDictionaries);
        return stored.size() == wanted.size()
                ? reader
                : new NumberedRows(
                        reader, wanted.stream().mapToInt(stored::indexOf).toArray(), firstRows());
    }

    private long[] firstRows() {
        long[] firstRows = new long[splitCount()];
        for (int group = 1; group < firstRows.length; group++) {
            firstRows[group] = firstRows[group - 1] + footer().rows(group - 1);
        }
        return firstRows;
    }

    private boolean isStored(int field) {
        return !numbered || field != footer().schema().fields().size();
    }

    private SchemaNode node(int field) {
        int own = footer().schema().fields().size();
        if (field < own) {
            return footer().schema().node(field);
        }
        Subfields.Added added = subfields.added().get(field - own - (numbered ? 1 : 0));
        return ((SchemaNode.Struct) node(added.field())).fields().get(added.member());
    }
}
