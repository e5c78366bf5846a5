package dev.basalt.format.arrow.read;

import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.arrow.schema.Array;
import dev.basalt.format.bytes.Buffers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a run-end encoded array: values, each with the row before which its run ends. */
final class RunsReader extends ArrayReader {
    private final Array endsArray;
    private final BufferReader endsData;
    private final ArrayReader values;
    private final Gatherer gatherer = new Gatherer();
    private long[] ends = new long[1];
    private int[] runs = {};

    RunsReader(Array array, ArrowReadState reading) {
        super(array, reading);
        endsArray = array.children().getFirst();
        endsData = new BufferReader(memory);
        values = of(array.children().getLast(), reading);
    }

    @Override
    Vector decode(BatchBlock block, long from, int count, long @Nullable [] valid) {
        int buffer = block.firstBuffer(endsArray) + 1;
        long total = block.length(endsArray);
        long first = 0;
        for (long beyond = total; first < beyond; ) {
            long middle = (first + beyond) >>> 1;
            endsData.integers(block, buffer, middle, 1, endsArray.width(), ends);
            first = ends[0] <= from ? middle + 1 : first;
            beyond = ends[0] <= from ? beyond : middle;
        }
        int known = (int) Math.min(count, total - first);
        ends = Buffers.ensure(memory, ends, known);
        endsData.integers(block, buffer, first, known, endsArray.width(), ends);
        runs = Buffers.ensure(memory, runs, count);
        int run = 0;
        for (int row = 0; row < count; run++) {
            long end = ends[(int) BatchBlock.within(run, known - 1)] - from;
            int stop = (int) Math.min(BatchBlock.within(end - row - 1, Long.MAX_VALUE) + row + 1, count);
            Arrays.fill(runs, row, stop, run);
            row = stop;
        }
        FlatVector result =
                gatherer.gatherFlat(values.read(block, first, run, null).flat(run), runs, count);
        result.intersectValidity(valid, count);
        return result;
    }
}
