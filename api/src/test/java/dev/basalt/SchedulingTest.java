package dev.basalt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What runs together, and that no statement waits for ever. A Java function is the probe: it holds its thread until others come. */
@Timeout(120)
class SchedulingTest {
    private final Basalt db = Basalt.open();

    @BeforeEach
    void twoThreads() {
        db.execute(
                "SET threads = 2; CREATE TABLE one AS SELECT 1::BIGINT AS x; CREATE TABLE many AS FROM range(500000) r(x)");
    }

    @AfterEach
    void close() {
        db.close();
    }

    private static <T> T await(Callable<T> wait) {
        try {
            return wait.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT meet(x) FROM one UNION ALL SELECT meet(x) FROM one",
                "SELECT sum(meet(x)) FROM one UNION ALL SELECT max(meet(x)) FROM one",
                "SELECT DISTINCT a + b, x % 2 FROM many, (SELECT meet(x) AS a FROM one), (SELECT meet(x + 1) AS b FROM one)"
            })
    void independentPipelinesRunTogether(String query) {
        CyclicBarrier both = new CyclicBarrier(2);
        db.functions().longs("meet", x -> x + 0L * await(() -> both.await(20, TimeUnit.SECONDS)));
        assertThat(db.query("SELECT count(*) FROM (" + query + ") t WHERE t IS NOT NULL")
                        .single(Long.class))
                .isEqualTo(2);
    }

    @Test
    void aStatementRunsWhileAllThreadsAreHeld() throws Exception {
        CountDownLatch held = new CountDownLatch(2);
        CountDownLatch release = new CountDownLatch(1);
        db.functions().longs("hold", x -> {
            held.countDown();
            return await(() -> release.await(60, TimeUnit.SECONDS)) ? 1 : 0;
        });
        CompletableFuture<Long> heavy = CompletableFuture.supplyAsync(
                () -> db.query("SELECT min(hold(x)) FROM many").single(Long.class));
        held.await();
        assertThat(db.query("SELECT count(DISTINCT x) FROM many").single(Long.class))
                .isEqualTo(500_000);
        release.countDown();
        assertThat(heavy.get()).isEqualTo(1);
    }

    @Test
    void aFunctionMayQueryItsOwnDatabase() {
        LongUnaryOperator twice =
                x -> db.query("SELECT 2 * x FROM many WHERE x = ?", x).single(Long.class);
        db.functions().longs("twice", twice);
        db.functions()
                .longs(
                        "elsewhere",
                        x -> await(() -> CompletableFuture.supplyAsync(
                                        () -> twice.applyAsLong(x), Thread::startVirtualThread)
                                .get()));
        assertThat(db.query("SELECT sum(twice(x) + elsewhere(x))::BIGINT FROM many WHERE x % 100000 = 0")
                        .single(Long.class))
                .isEqualTo(4_000_000);
    }

    @Test
    void aFunctionThatWouldWaitForItselfIsRefused() {
        db.functions().longs("again", x -> db.query("SELECT again(x) FROM one").single(Long.class));
        db.functions().longs("wipe", x -> {
            db.execute("DROP TABLE one");
            return x;
        });
        db.functions().longs("shut", x -> {
            db.close();
            return x;
        });
        assertThatThrownBy(() -> db.execute("SELECT again(x) FROM one")).hasMessageContaining("nested 16 deep");
        assertThatThrownBy(() -> db.execute("UPDATE one SET x = wipe(x)"))
                .hasMessageContaining("would have to wait for the statement that has called it");
        assertThatThrownBy(() -> db.execute("SELECT shut(x) FROM one")).hasMessageContaining("cannot close");
        assertThat(db.query("SELECT count(*) FROM many").single(Long.class)).isEqualTo(500_000);
    }

    @Test
    void aChangeThatAFunctionHandsToAnotherThreadIsRefusedIfItMustWait() {
        db.functions()
                .impure()
                .longs(
                        "elsewhere",
                        x -> CompletableFuture.supplyAsync(
                                        () -> db.execute("DROP TABLE one"), Thread::startVirtualThread)
                                .thenApply(count -> x)
                                .join());
        assertThatThrownBy(() -> db.execute("UPDATE one SET x = elsewhere(x)"))
                .hasMessageContaining("may be waiting for this one");
        assertThat(db.query("SELECT count(*) FROM one").single(Long.class)).isOne();
    }

    @Test
    void aFunctionMayChangeASettingDuringAChange() {
        db.functions().impure().longs("tune", x -> {
            db.execute("SET threads = 3");
            return x + 1;
        });
        db.execute("UPDATE one SET x = tune(x)");
        assertThat(db.query("FROM one").single(Long.class)).isEqualTo(2);
    }

    @Test
    void aFunctionThatIsCalledInPlanningHasTheSameLimits() {
        AtomicInteger calls = new AtomicInteger();
        db.functions()
                .longs(
                        "endless",
                        x -> calls.incrementAndGet()
                                + db.query("SELECT endless(1)").single(Long.class));
        assertThatThrownBy(() -> db.execute("SELECT endless(1)")).hasMessageContaining("nested 16 deep");
        assertThat(calls.get()).isLessThan(200);
        db.functions().longs("closing", x -> {
            db.close();
            return x;
        });
        assertThatThrownBy(() -> db.execute("SELECT closing(1)")).hasMessageContaining("cannot close");
    }

    record Item(long x) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE t AS SELECT x, [hash(x, i) FOR i IN range(56)] FROM feed()",
                "SELECT len(list(repeat(md5(x::VARCHAR), 14))) FROM feed()",
                "CREATE TABLE t AS SELECT counted(x), [hash(x, i) FOR i IN range(56)] FROM many"
            })
    void aStatementThatHasUsedSomethingUpDoesNotStartOver(String statement) {
        AtomicInteger starts = new AtomicInteger();
        db.functions().table("feed", List.of(), Item.class, arguments -> {
            starts.incrementAndGet();
            return LongStream.range(0, 500_000).mapToObj(Item::new);
        });
        db.functions().impure().longs("counted", x -> x == 0 ? starts.incrementAndGet() : x);
        db.execute("SET threads = 8; SET memory_limit = '160MB'; SET temp_directory = ''");
        assertThatThrownBy(() -> db.execute(statement)).hasMessageContaining("memory_limit");
        assertThat(starts).hasValue(1);
    }

    @Test
    void anErrorInAFunctionFailsOnlyItsStatement() {
        db.functions().longs("full", x -> {
            throw new OutOfMemoryError("made up");
        });
        db.functions().longs("broken", x -> {
            Thread.currentThread().interrupt();
            throw new LinkageError("made up");
        });
        for (String function : List.of("full", "broken")) {
            assertThatThrownBy(() -> db.execute("SELECT sum(\"" + function + "\"(x)) FROM many"))
                    .isInstanceOf(QueryException.class);
            assertThat(db.query("SELECT count(DISTINCT x) FROM many").single(Long.class))
                    .isEqualTo(500_000);
        }
    }
}
