package dev.basalt.format.files.read;

import dev.basalt.engine.plan.source.ColumnFacts;
import dev.basalt.engine.plan.source.ColumnSize;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.PartitionedSource;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SomeSplits;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.files.Job;
import dev.basalt.format.storage.StoredFile;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Files as one table, whose splits are those of the files in order. The files are opened, in parallel, when something
 * first asks about rows or splits, which is after pruning. No handle stays open. A copy in another JVM numbers the splits
 * alike, and touches only the files whose splits it reads.
 */
public final class FileSet implements PartitionedSource {
    private static final long serialVersionUID = 1;

    /** A kept plan holds the list of files, and checks it before each run. With more files, planning is the smaller part of that. */
    private static final int MOST_VERSIONED_FILES = 64;

    private final Identity identity;
    private final PathColumns columns;
    private final boolean provisional;
    private final Zone zone;
    private final AtomicReferenceArray<@Nullable ColumnSummary> summaries;
    private final transient Opening opening;
    private volatile @Nullable Opened opened;

    /** Sets with equal identities are one table, which lets a plan see that it is scanned twice. */
    private record Identity(
            List<StoredFile> files,
            String function,
            Map<String, Value> options,
            List<Field> fields,
            Subfields subfields)
            implements Serializable {}

    private record Opening(FileOpener opener, boolean unionByName, String firstName, FileContext fileContext) {}

    private record Opened(List<MemberFile> members, FileSplits splits, long rows) implements Serializable {
        static Opened of(List<MemberFile> members, List<StoredFile> files) {
            long rows = 0;
            for (int part = 0; part < members.size(); part++) {
                rows += members.get(part).source().rowCount();
                if (rows < 0) {
                    throw files.get(part).corrupt("it claims more rows than can be counted");
                }
            }
            return new Opened(
                    members,
                    new FileSplits(
                            members.size(), part -> members.get(part).source().splitCount()),
                    rows);
        }
    }

    public FileSet(ReadRequest request, Listing listing, FileOpener opener, PathColumns columns) {
        this(
                new Identity(
                        listing.files(),
                        request.function(),
                        Map.copyOf(request.options()),
                        columns.fields(),
                        Subfields.NONE),
                columns,
                new Opening(
                        opener,
                        listing.unionByName(),
                        listing.files().getFirst().name(),
                        request.fileContext()));
    }

    private FileSet(Identity identity, PathColumns columns, Opening opening) {
        this.identity = identity;
        this.columns = columns;
        this.opening = opening;
        this.zone = opening.fileContext.zone();
        this.provisional = opening.opener.isProvisional();
        this.summaries = new AtomicReferenceArray<>(identity.fields.size());
    }

    @Override
    public String name() {
        if (partCount() == 0) {
            return "no file";
        }
        String first = FileNames.parts(identity.files.getFirst().name()).getLast();
        return partCount() == 1 ? first : first + " and " + (partCount() - 1) + " more";
    }

    @Override
    public List<Field> fields() {
        return identity.fields;
    }

    @Override
    public List<Field> listedFields() {
        return fields().subList(0, columns.listed());
    }

    @Override
    public boolean isProvisional() {
        return provisional;
    }

    @Override
    public Optional<Object> version() {
        return opening.opener.isSelfDescribing() && partCount() <= MOST_VERSIONED_FILES
                ? Optional.of(identity)
                : Optional.empty();
    }

    @Override
    public int partCount() {
        return identity.files.size();
    }

    @Override
    public boolean isConstant(int field) {
        return columns.values().containsKey(field);
    }

    /** For a field that does not come from paths, this is its value in a file that lacks it. */
    @Override
    public Value constant(int part, int field) {
        List<Value> values =
                columns.values().getOrDefault(field, columns.spelled().get(field));
        return values == null ? Value.nullOf(fields().get(field).type()) : values.get(part);
    }

    @Override
    public TableSource only(BitSet parts) {
        if (parts.cardinality() == partCount()) {
            return this;
        }
        return only(parts.stream().toArray());
    }

    private FileSet only(int[] parts) {
        List<StoredFile> kept =
                IntStream.of(parts).mapToObj(identity.files::get).toList();
        return new FileSet(
                new Identity(kept, identity.function, identity.options, identity.fields, identity.subfields),
                columns.only(parts),
                opening);
    }

    @Override
    public TableSource onlySplits(int[] splits) {
        FileSplits.Subset subset = opened().splits.subset(splits);
        FileSet few = only(subset.files());
        few.opened =
                Opened.of(IntStream.of(subset.files()).mapToObj(this::member).toList(), few.identity.files);
        return new SomeSplits(few, subset.splits());
    }

    @Override
    public @Nullable TableSource withMember(int field, int member) {
        if (isConstant(field) || !opening.opener.readsMembers()) {
            return null;
        }
        Subfields subfields = identity.subfields.with(field, member);
        return new FileSet(
                new Identity(
                        identity.files,
                        identity.function,
                        identity.options,
                        subfields.after(columns.fields()),
                        subfields),
                columns,
                opening);
    }

    @Override
    public long rowCount() {
        return opened().rows;
    }

    @Override
    public int splitCount() {
        return opened().splits.count();
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return summary(field).whole();
    }

    @Override
    public ColumnStatistics statistics(int split, int field) {
        int part = partOf(split);
        return statisticsOfPart(part, field, index -> member(part).source().statistics(withinPart(split), index));
    }

    @Override
    public OptionalLong exactRows(int split) {
        return member(partOf(split)).source().exactRows(withinPart(split));
    }

    @Override
    public ColumnFacts facts(int field) {
        return ofMembers(field, TableSource::facts, ColumnFacts::union, ColumnFacts.UNKNOWN);
    }

    @Override
    public ColumnSize size(int field) {
        return ofMembers(field, TableSource::size, ColumnSize::plus, ColumnSize.UNKNOWN);
    }

    /** Joins what each file knows of a field. Nothing is known of a file that lacks it, or has it in another type. */
    private <T> T ofMembers(int field, BiFunction<TableSource, Integer, T> ask, BinaryOperator<T> join, T unknown) {
        Type type = fields().get(field).type();
        return opened().members.stream()
                .map(member -> {
                    int index = member.indexes().get(field);
                    return index >= 0
                                    && member.source()
                                            .fields()
                                            .get(index)
                                            .type()
                                            .equals(type)
                            ? ask.apply(member.source(), index)
                            : unknown;
                })
                .reduce(join)
                .orElse(unknown);
    }

    @Override
    public long storedBytes(int field) {
        return summary(field).storedBytes();
    }

    @Override
    public List<Long> cuts(int split, List<Integer> fields, int pieces) {
        int part = partOf(split);
        List<Integer> stored = fields.stream()
                .map(member(part).indexes()::get)
                .filter(index -> index >= 0)
                .toList();
        return member(part).source().cuts(withinPart(split), stored, pieces);
    }

    @Override
    public SplitReader open(List<Integer> fields, ScanOptions options) {
        return new FileSetReader(this, fields, options);
    }

    Zone zone() {
        return zone;
    }

    StoredFile file(int part) {
        return identity.files.get(part);
    }

    MemberFile member(int part) {
        return opened().members.get(part);
    }

    int withinPart(int split) {
        return opened().splits.within(split);
    }

    int partOf(int split) {
        return opened().splits.fileOf(split);
    }

    private ColumnStatistics statisticsOfPart(int part, int field, IntFunction<ColumnStatistics> stored) {
        Field wanted = fields().get(field);
        int index = member(part).indexes().get(field);
        if (wanted.refusal() != null) {
            return ColumnStatistics.UNKNOWN;
        }
        if (index < 0) {
            return ColumnStatistics.exactly(constant(part, field));
        }
        return member(part).source().fields().get(index).type().equals(wanted.type())
                ? stored.apply(index)
                : ColumnStatistics.UNKNOWN;
    }

    private ColumnSummary summary(int field) {
        ColumnSummary summary = summaries.get(field);
        if (summary == null) {
            List<ColumnSummary.Part> parts = new ArrayList<>();
            for (MemberFile member : opened().members) {
                TableSource source = member.source();
                int index = member.indexes().get(field);
                parts.add(new ColumnSummary.Part(
                        statisticsOfPart(parts.size(), field, source::statistics),
                        source.rowCount(),
                        index < 0 ? 0 : source.storedBytes(index)));
            }
            ColumnSummary all = ColumnSummary.of(parts);
            summary = new ColumnSummary(
                    List.of(), parts.size() == 1 ? parts.getFirst().statistics() : all.whole(), all.storedBytes());
            summaries.set(field, summary);
        }
        return summary;
    }

    private Opened opened() {
        Opened known = opened;
        return known != null ? known : openAll();
    }

    private synchronized Opened openAll() {
        Opened known = opened;
        if (known != null) {
            return known;
        }
        List<MemberFile> members = Job.map(
                opening.fileContext,
                identity.files,
                file -> MemberFile.of(file, opening.opener.open(file), columns, opening.unionByName, opening.firstName)
                        .with(identity.subfields, fields()));
        known = Opened.of(members, identity.files);
        opened = known;
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileSet set && identity.equals(set.identity);
    }

    @Override
    public int hashCode() {
        return partCount() == 0 ? 0 : file(0).hashCode();
    }

    private void writeObject(ObjectOutputStream output) throws IOException {
        openAll();
        output.defaultWriteObject();
    }
}
