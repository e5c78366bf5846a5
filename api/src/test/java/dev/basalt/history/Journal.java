package dev.basalt.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Numbers are appended to a table while it is altered, replaced by a copy of itself, and hidden by temporary tables. It must hold
 * just the acknowledged ones, from the moment at which they are acknowledged. A row that is not {@code done} is never committed.
 */
final class Journal implements Workload {
    private static final String INSERT = "INSERT INTO journal (entry, done) VALUES ($1, $2)";

    private final AtomicLong next = new AtomicLong(1);
    private final Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
    private final AtomicLong latest = new AtomicLong();

    @Override
    public void create(Client client) throws SQLException {
        client.update("CREATE TABLE journal AS SELECT 0::BIGINT AS entry, 1 AS done");
        acknowledge(0);
    }

    @Override
    public void step(Client client) throws SQLException {
        int choice = client.below(12);
        if (choice < 3) {
            read(client);
        } else if (choice == 3) {
            define(client);
        } else if (client.wantsTransaction()) {
            appendInTransaction(client);
        } else if (choice < 7) {
            List<long[]> runs = newRows(client, 1);
            runs.subList(0, client.batch(INSERT, runs).length).forEach(run -> acknowledge(run[0]));
        } else {
            long entry = next.getAndIncrement();
            if (client.autoCommit(() -> client.update(INSERT, entry, 1))) {
                acknowledge(entry);
            }
        }
    }

    @Override
    public void verifyAndDrop(Client client) throws SQLException {
        List<Long> stored = client.column("SELECT entry FROM journal");
        Set<Long> distinct = new HashSet<>(stored);
        assertThat(acknowledged.stream().filter(entry -> !distinct.contains(entry)))
                .as("acknowledged writes that have vanished")
                .isEmpty();
        assertThat(stored.size())
                .as("rows, with any that were refused or undone")
                .isEqualTo(acknowledged.size());
        client.update("DROP TABLE journal");
        client.update("DROP SCHEMA IF EXISTS drafts CASCADE");
    }

    /** It changes its own new rows, whose ids move if another transaction appends first. */
    private void appendInTransaction(Client client) throws SQLException {
        List<long[]> runs = newRows(client, 0);
        long first = runs.getFirst()[0];
        Client.Work work = () -> {
            client.batchAll(INSERT, runs);
            if (client.below(3) == 0) {
                client.undo(() -> client.update("DELETE FROM journal WHERE done = 0"));
            }
            assertThat(client.update("DELETE FROM journal WHERE entry = $1", first))
                    .isOne();
            assertThat(client.update("UPDATE journal SET done = 1 WHERE done = 0"))
                    .as("a transaction's own rows")
                    .isEqualTo(runs.size() - 1);
        };
        if (client.below(5) == 0) {
            client.rollBack(work);
        } else if (client.commit(work)) {
            runs.stream().skip(1).forEach(run -> acknowledge(run[0]));
        }
    }

    private void read(Client client) throws SQLException {
        long entry = latest.get();
        long least = acknowledged.size();
        List<Long> seen = client.rows(
                        "SELECT count(*), count(*) FILTER (entry = $1), count(*) FILTER (done = 0) FROM journal", entry)
                .getFirst();
        assertThat(seen.get(2)).as("dirty read").isZero();
        assertThat(seen.get(1)).as("the last acknowledged write").isOne();
        assertThat(seen.get(0)).as("acknowledged writes").isGreaterThanOrEqualTo(least);
    }

    private static void define(Client client) throws SQLException {
        List<String> changes = List.of(
                "ALTER TABLE journal ADD COLUMN IF NOT EXISTS note VARCHAR DEFAULT 'none'",
                "ALTER TABLE journal DROP COLUMN IF EXISTS note",
                "ALTER TABLE journal ALTER done TYPE SMALLINT",
                "CREATE OR REPLACE TABLE journal AS FROM journal",
                "CREATE SCHEMA IF NOT EXISTS drafts",
                "DROP SCHEMA IF EXISTS drafts CASCADE");
        String change = changes.get(client.below(changes.size()));
        switch (client.below(5)) {
            case 0 -> hide(client);
            case 1 -> client.autoCommit(() -> draft(client));
            default -> {
                if (!client.wantsTransaction()) {
                    client.autoCommit(() -> client.update(change));
                } else if (client.below(3) == 0) {
                    client.rollBack(() -> client.update("DROP TABLE journal"));
                } else {
                    client.commit(() -> client.update(change));
                }
            }
        }
    }

    private static void hide(Client client) throws SQLException {
        client.update("CREATE OR REPLACE TEMP TABLE journal (entry BIGINT, done INTEGER)");
        client.update(INSERT, -1, 0);
        assertThat(client.column("SELECT entry FROM journal"))
                .as("a temporary table")
                .containsExactly(-1L);
        client.update("DROP TABLE journal");
    }

    private static void draft(Client client) throws SQLException {
        try {
            client.update("CREATE OR REPLACE TABLE drafts.copy AS FROM journal");
        } catch (SQLException e) {
            if (!e.getMessage().contains("schema \"drafts\" does not exist")) {
                throw e;
            }
        }
    }

    private List<long[]> newRows(Client client, int done) {
        return Stream.generate(() -> new long[] {next.getAndIncrement(), done})
                .limit(2 + client.below(20))
                .toList();
    }

    private void acknowledge(long entry) {
        acknowledged.add(entry);
        latest.set(entry);
    }
}
