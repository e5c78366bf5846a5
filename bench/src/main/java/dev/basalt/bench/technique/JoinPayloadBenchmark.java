package dev.basalt.bench.technique;

import dev.basalt.engine.execute.join.payload.Payload;
import dev.basalt.engine.execute.pipeline.ExecutionOptions;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One batch of a join's output: 8-byte payload columns, gathered from random build rows in either layout. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class JoinPayloadBenchmark {
    private static final int ROWS = Techniques.BATCH_ROWS;

    /** So many different batches that their rows have left the cache before they come round again. */
    private static final int PROBE_BATCHES = 256;

    @Param({"100000", "10000000"})
    public int buildRows;

    @Param({"3", "8", "16"})
    public int columns;

    @Param({"chosen", "general"})
    public String path;

    private Payload.Reader reader;
    private Vector[] output;
    private int[][] matches;
    private int next;

    @Setup
    public void build() {
        List<Column> layout = IntStream.range(0, columns)
                .mapToObj(id -> new Column(id, "c" + id, Type.BIGINT))
                .toList();
        ExecutionOptions options =
                new ExecutionOptions(1, ROWS, path.equals("general") ? 0 : 1, Long.MAX_VALUE, "", false);
        Payload payload = new Payload(
                layout,
                Set.of(),
                buildRows,
                new BufferList(),
                options,
                new MemoryBudget(Long.MAX_VALUE).open("a join"));
        Random random = new Random(1);
        Batch rows = new Batch(
                Stream.generate(() -> new LongVector(random.longs(ROWS).toArray()))
                        .limit(columns)
                        .toArray(Vector[]::new),
                ROWS);
        Payload.Filler filler = payload.filler(layout);
        for (int from = 0; from < buildRows; from += ROWS) {
            int[] positions =
                    IntStream.range(from, Math.min(from + ROWS, buildRows)).toArray();
            filler.fill(rows.setSize(positions.length), positions);
        }
        reader = payload.reader(layout);
        output = new Vector[columns];
        matches = Stream.generate(() -> random.ints(ROWS, 0, buildRows).toArray())
                .limit(PROBE_BATCHES)
                .toArray(int[][]::new);
    }

    @Benchmark
    public Vector[] gather() {
        reader.read(matches[next++ % PROBE_BATCHES], ROWS, null, output);
        return output;
    }
}
