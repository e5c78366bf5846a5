package dev.basalt.format.arrow;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.format.arrow.read.Contents;
import dev.basalt.format.arrow.read.RangeReader;
import dev.basalt.format.arrow.read.StoredReader;
import dev.basalt.format.files.read.Subfields;
import java.util.List;

/** One file or stream as a table. Arrow has no statistics. */
record ArrowSource(Contents contents, boolean truncateNanoseconds, Subfields subfields) implements TableSource {
    @Override
    public String name() {
        return contents.file().name();
    }

    @Override
    public List<Field> fields() {
        return subfields.after(contents.columns().fields());
    }

    @Override
    public TableSource withMember(int field, int member) {
        return new ArrowSource(contents, truncateNanoseconds, subfields.with(field, member));
    }

    @Override
    public long rowCount() {
        return contents.rows();
    }

    @Override
    public int splitCount() {
        return contents.splitCount();
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return new StoredReader(contents, wanted.stream().map(this::wanted).toList(), options, truncateNanoseconds);
    }

    private RangeReader.Wanted wanted(int field) {
        int own = contents.columns().fields().size();
        if (field < own) {
            return RangeReader.Wanted.of(contents.columns(), field);
        }
        Subfields.Added added = subfields.added().get(field - own);
        return wanted(added.field()).member(added.member());
    }
}
