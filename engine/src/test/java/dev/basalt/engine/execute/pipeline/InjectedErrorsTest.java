package dev.basalt.engine.execute.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.bind.BoundStatement.Query;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.execute.Execution;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.optimize.Pass;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.session.Bindings;
import dev.basalt.engine.vector.Batch;
import java.io.Reader;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An error at any point of a query fails it, gives its memory back, and leaves the workers for the next. */
@Timeout(120)
class InjectedErrorsTest {
    private final Workers workers = new Workers();
    private final MemoryBudget budget = new MemoryBudget(1 << 28);
    private final Error injected = new OutOfMemoryError("injected");

    @TempDir
    Path scratch;

    @AfterEach
    void close() {
        workers.close();
    }

    private QueryContext context(boolean spilling) {
        return new QueryContext(
                new ExecutionOptions(3, 64, 3, 1 << 20, scratch.toString(), spilling),
                budget,
                Kernels.scalar(),
                plan -> 500);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a.i % 7, count(DISTINCT b.i) FROM t a FULL JOIN t b ON a.i = 2 * b.i GROUP BY 1 ORDER BY 2, 1",
                "SELECT lead(i) OVER (), row_number() OVER () FROM (FROM t UNION ALL FROM t UNION ALL FROM t) LIMIT"
                        + " 300 OFFSET 5",
                "SELECT sum(i) OVER (PARTITION BY i % 3 ORDER BY i) FROM t UNION ALL (FROM t ORDER BY -i LIMIT 3)",
                "WITH RECURSIVE c(n) AS (SELECT 1 UNION SELECT n + 1 FROM c, t WHERE n = i AND n < 5) FROM c"
            })
    void atEachCheckOfAQuery(String sql) {
        Ids ids = new Ids();
        Query query = Bindings.query("WITH t AS (FROM range(150) r(i)) FROM (" + sql + ")", ids);
        Plan plan = Pass.optimize(query.plan(), query.columns(), EnumSet.allOf(Pass.class), ids);
        for (boolean spilling : new boolean[] {false, true}) {
            int failures = 0;
            for (int point = 1; ; point += 1 + point / 40) {
                AtomicInteger left = new AtomicInteger(point);
                QueryContext context = context(spilling);
                context.onCheck(() -> {
                    if (left.decrementAndGet() == 0) {
                        throw injected;
                    }
                });
                boolean failed =
                        fails(() -> Execution.start(plan, query.columns(), context, new Lane(workers, () -> {})));
                assertThat(failed).isEqualTo(left.get() <= 0);
                assertThat(budget.reserved()).isZero();
                if (!failed) {
                    break;
                }
                failures++;
            }
            assertThat(failures).isGreaterThan(10);
        }
    }

    private boolean fails(Supplier<Execution> start) {
        try (Execution execution = start.get()) {
            Stream.generate(execution::next).takeWhile(Objects::nonNull).forEach(batch -> {});
            return false;
        } catch (BasaltException error) {
            assertThat(error).hasCause(injected);
            return true;
        }
    }

    /** The points that the checks do not reach: starting, opening, finishing and closing, and handing work to a thread. */
    @Test
    void atEachCallOfTheScheduler() throws Exception {
        int failures = 0;
        for (int point = 1; ; point++) {
            AtomicInteger left = new AtomicInteger(point);
            Runnable fault = () -> {
                if (left.decrementAndGet() == 0) {
                    throw injected;
                }
            };
            QueryContext context = context(false);
            Reservation memory = context.reserve(MemoryTag.ALLOCATOR, "a test");
            memory.grow(1);
            memory.onClose(fault);
            Flow rows = Flow.ofLeaf(context, new Profile(), source(fault), List.of());
            Flow.concatenate(List.of(rows, rows))
                    .thenInOrder(new Profile(), List.of(), "a test", batch -> {
                        fault.run();
                        return batch;
                    })
                    .into(new Profile(), sink(fault));
            context.addParallelStep(new Profile(), () -> 4, () -> piece -> fault.run());
            Lane lane = new Lane(workers, () -> {});
            lane.ensure(3);
            CompletableFuture<Boolean> failed = new CompletableFuture<>();
            new Scheduler(
                            context,
                            slice -> {
                                fault.run();
                                lane.submit(slice);
                            },
                            failure -> failed.complete(failure == injected))
                    .start();
            assertThat(failed.get()).isEqualTo(left.get() <= 0);
            assertThat(budget.reserved()).isZero();
            if (!failed.get()) {
                break;
            }
            failures++;
        }
        assertThat(failures).isGreaterThan(40);
    }

    private static Source source(Runnable fault) {
        return new Source() {
            @Override
            public int morsels() {
                fault.run();
                return 4;
            }

            @Override
            public Reader open() {
                fault.run();
                return new Reader() {
                    private int left;

                    @Override
                    public void start(int morsel) {
                        fault.run();
                        left = 2;
                    }

                    @Override
                    public Batch next() {
                        fault.run();
                        return left-- > 0 ? new Batch(0).setSize(1) : null;
                    }

                    @Override
                    public void close() {
                        fault.run();
                    }
                };
            }
        };
    }

    private static Sink sink(Runnable fault) {
        return () -> new Sink.Writer() {
            @Override
            public void accept(Batch batch) {
                fault.run();
            }

            @Override
            public void finish() {
                fault.run();
            }
        };
    }
}
