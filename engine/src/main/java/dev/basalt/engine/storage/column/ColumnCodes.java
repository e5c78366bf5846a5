package dev.basalt.engine.storage.column;

import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.kernel.BitUnpacking;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.IntegerEncoder;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** A code for every row of one version of a column, for one query: those of its {@link ColumnDictionary}, and further ones for the uncoded rows. */
public final class ColumnCodes {
    private final ColumnDictionary dictionary;
    private final Map<Segment, StringCoder.Numbers> ofUncoded = new LinkedHashMap<>();
    private final Reservation memory;

    /** The strings that the dictionary lacks, and where each further code has its own among them. */
    private ViewVector furtherStrings = new ViewVector(new long[0]);

    private int[] furtherRows = {};
    private int size;

    /** The dictionary must have codes. The memory, of which it takes up to {@link #mostBytes}, must stay open while the codes are used. */
    public ColumnCodes(ColumnDictionary dictionary, Reservation memory) {
        this.dictionary = dictionary;
        this.memory = memory;
        this.size = dictionary.size();
        if (dictionary.uncodedRows() > 0) {
            Scratch.runBriefly(this::codeTheRest);
        }
    }

    public static long mostBytes(ColumnDictionary dictionary) {
        return dictionary
                .uncoded()
                .mapToLong(segment -> segment.rawBytes() + (long) StringCoder.BYTES_PER_STRING * segment.rows)
                .sum();
    }

    /** The codes of the column of one row group. */
    public StoredColumn of(StoredColumn strings, Type type) {
        return strings.derived(
                segment -> new DerivedSegment(segment, ofEntries(segment), bounds(segment.bounds(type))),
                segment -> segment.withValues(
                        Objects.requireNonNull(ofUncoded.get(segment)).values()));
    }

    /** The statistics of the codes of some strings. */
    public ColumnStatistics bounds(ColumnStatistics strings) {
        return new ColumnStatistics(
                Value.ofBits(Type.INTEGER, 0),
                Value.ofBits(Type.INTEGER, size - 1),
                strings.mayHaveNulls(),
                strings.mayHaveValues(),
                strings.distinct());
    }

    /** A kernel that turns codes back into strings. */
    public ScalarKernel newLookup(Kernels kernels) {
        return new CodeLookup(dictionary, furtherStrings, furtherRows, new Unpacking(kernels));
    }

    private Supplier<ByteReader> ofEntries(EncodedSegment segment) {
        StringCoder.Numbers codes = ofUncoded.get(segment);
        if (codes == null) {
            return Objects.requireNonNull(segment.codes)::ofEntries;
        }
        ByteWriter out = new ByteWriter();
        IntegerEncoder.write(codes.values(), 0, codes.count(), out);
        out.skip(BitUnpacking.PADDING);
        memory.free(codes.values());
        memory.grow(out.array().length);
        return () -> new ByteReader(out.array());
    }

    private void codeTheRest() {
        StringCoder coder = new StringCoder(dictionary.codesAt(0).stamp, memory);
        dictionary.later.forEach(segment -> ofUncoded.put(segment, coder.add(segment)));
        dictionary.raw.forEach(segment -> ofUncoded.put(segment, coder.add(segment)));
        coder.match(dictionary.coded);
        furtherRows = memory.ints(dictionary.uncodedRows());
        int first = size;
        for (StringCoder.Numbers numbers : ofUncoded.values()) {
            coder.assign(numbers, (index, number) -> furtherRows[coder.nextCode() - 1 - first] = number);
        }
        furtherStrings = coder.strings();
        size = coder.nextCode();
    }
}
