package dev.basalt.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Parents and children with so few keys that writers keep meeting. No key may be there twice, and no child may lack its parent. */
final class Keys implements Workload {
    private static final int KEYS = 10;

    /** The rows of both tables that acknowledged statements have added, less those that they have deleted. */
    private final AtomicLong rows = new AtomicLong();

    @Override
    public void create(Client client) throws SQLException {
        client.update("CREATE TABLE parents (id BIGINT PRIMARY KEY, code VARCHAR UNIQUE)");
        client.update("CREATE TABLE children (id BIGINT PRIMARY KEY, parent BIGINT REFERENCES parents)");
    }

    @Override
    public void step(Client client) throws SQLException {
        long[] added = {0};
        if (client.below(4) == 0) {
            check(client);
        } else if (client.wantsTransaction()) {
            boolean committed = client.commit(() -> {
                for (int left = client.below(3); left >= 0; left--) {
                    if (client.below(4) == 0) {
                        client.undo(() -> change(client));
                    }
                    added[0] += change(client);
                }
            });
            rows.addAndGet(committed ? added[0] : 0);
        } else if (client.below(8) == 0) {
            List<long[]> runs = Stream.generate(() -> new long[] {client.below(KEYS), client.below(KEYS)})
                    .limit(3)
                    .toList();
            rows.addAndGet(client.batch("INSERT INTO children VALUES ($1, $2)", runs).length);
        } else {
            client.autoCommit(() -> rows.addAndGet(change(client)));
        }
    }

    @Override
    public void verifyAndDrop(Client client) throws SQLException {
        check(client);
        assertThat(client.number("SELECT (SELECT count(*) FROM parents) + (SELECT count(*) FROM children)"))
                .as("rows that were acknowledged")
                .isEqualTo(rows.get());
        client.update("DROP TABLE children");
        client.update("DROP TABLE parents");
    }

    /** Returns by how many rows the tables have grown. */
    private static long change(Client client) throws SQLException {
        long key = client.below(KEYS);
        long other = client.below(KEYS);
        return switch (client.below(12)) {
            case 0, 1 -> client.update("INSERT INTO parents VALUES ($1, 'code ' || $2)", key, other);
            case 2 -> client.update("INSERT OR IGNORE INTO parents VALUES ($1, NULL)", key);
            case 3, 4 -> client.update("INSERT INTO children VALUES ($1, $2)", key, other);
            case 5, 6 -> -client.update("DELETE FROM parents WHERE id = $1", key);
            case 7, 8 -> -client.update("DELETE FROM children WHERE id = $1 OR parent = $2", key, other);
            default -> {
                String sql = List.of(
                                "UPDATE parents SET id = $2 WHERE id = $1",
                                "UPDATE parents SET code = 'code ' || $2 WHERE id = $1",
                                "UPDATE children SET parent = $2 WHERE id = $1")
                        .get(client.below(3));
                client.update(sql, key, other);
                yield 0;
            }
        };
    }

    private static void check(Client client) throws SQLException {
        List<Long> faults = client.rows("""
                SELECT (SELECT count(*) - count(DISTINCT id) + count(code) - count(DISTINCT code) FROM parents)
                     + (SELECT count(*) - count(DISTINCT id) FROM children),
                       (SELECT count(*) FROM children WHERE parent NOT IN (SELECT id FROM parents))""").getFirst();
        assertThat(faults.get(0)).as("duplicate keys").isZero();
        assertThat(faults.get(1)).as("orphans").isZero();
    }
}
