package dev.basalt.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@link Workload} on 16 connections, and then all of them together. A seed fixes each connection's choices, but not how the
 * threads interleave. The system properties {@code basalt.history.steps} (for each connection) and {@code basalt.history.seeds} make
 * it longer, and {@code basalt.history.seed} is the first seed.
 */
class HistoryTest {
    private static final int CONNECTIONS = 16;
    private static final int STEPS = Integer.getInteger("basalt.history.steps", 30);
    private static final Map<String, Supplier<List<Workload>>> WORKLOADS = new TreeMap<>(Map.of(
            "transfers", () -> List.of(new Transfers()),
            "keys", () -> List.of(new Keys()),
            "journal", () -> List.of(new Journal()),
            "rota", () -> List.of(new Rota()),
            "all", () -> List.of(new Transfers(), new Keys(), new Journal(), new Rota())));

    static Stream<Arguments> histories() {
        long first = Long.getLong("basalt.history.seed", 1);
        return LongStream.range(first, first + Long.getLong("basalt.history.seeds", 1))
                .boxed()
                .flatMap(seed -> WORKLOADS.keySet().stream().map(name -> Arguments.of(name, seed)));
    }

    @ParameterizedTest(name = "{0}, seed {1}")
    @MethodSource("histories")
    void transactionsAreIsolated(String workloads, long seed) throws Exception {
        run(WORKLOADS.get(workloads).get(), seed, true);
    }

    @ParameterizedTest(name = "{0}, seed {1}")
    @MethodSource("histories")
    void statementsInAutoCommitNeverConflict(String workloads, long seed) throws Exception {
        run(WORKLOADS.get(workloads).get(), seed, false);
    }

    private static void run(List<Workload> workloads, long seed, boolean usesTransactions) throws Exception {
        String url = "jdbc:basalt:memory:" + UUID.randomUUID();
        SplittableRandom seeds = new SplittableRandom(seed);
        List<Client> clients = new ArrayList<>();
        try (Client owner = new Client(url, seeds.nextLong(), false)) {
            for (Workload workload : workloads) {
                workload.create(owner);
            }
            for (int index = 0; index < CONNECTIONS; index++) {
                clients.add(new Client(url, seeds.nextLong(), usesTransactions));
            }
            runSteps(workloads, clients);
            assertThat(clients.stream().mapToLong(Client::commits).sum())
                    .as("commits")
                    .isGreaterThan(CONNECTIONS * STEPS / 10);
            for (Workload workload : workloads) {
                workload.verifyAndDrop(owner);
            }
            owner.update("CHECKPOINT");
            // The connections are still open, and have their prepared statements. The cache of plans reserves nothing.
            assertThat(owner.number("SELECT sum(memory_usage_bytes) FROM duckdb_memory() WHERE tag <> 'OBJECT_CACHE'"))
                    .as("bytes that are reserved after the tables are dropped")
                    .isZero();
        } finally {
            for (Client client : clients) {
                client.close();
            }
        }
    }

    private static void runSteps(List<Workload> workloads, List<Client> clients) throws InterruptedException {
        CyclicBarrier start = new CyclicBarrier(clients.size());
        AtomicReference<Throwable> fault = new AtomicReference<>();
        List<Thread> threads = new ArrayList<>();
        for (Client client : clients) {
            threads.add(Thread.ofPlatform().daemon().start(() -> {
                try {
                    start.await();
                    for (int step = 0; step < STEPS && fault.get() == null; step++) {
                        workloads.get(client.below(workloads.size())).step(client);
                    }
                } catch (Throwable e) {
                    fault.compareAndSet(null, e);
                }
            }));
        }
        for (Thread thread : threads) {
            assertThat(thread.join(Duration.ofSeconds(120L + STEPS)))
                    .as("a connection has ended")
                    .isTrue();
        }
        if (fault.get() != null) {
            throw new AssertionError(fault.get().toString(), fault.get());
        }
    }
}
