package dev.basalt.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Money moves within and between two tables, so its sum is always 0. Only changes that are never committed mark a row as dirty. The
 * accounts in use lie in different chunks.
 */
final class Transfers implements Workload {
    private static final int ACCOUNTS = 8;
    private static final int SPACING = 700;
    private static final List<String> TABLES = List.of("checking", "savings");

    /** What the acknowledged transfers add up to, for each account of both tables. */
    private final AtomicLongArray balances = new AtomicLongArray(2 * ACCOUNTS);

    @Override
    public void create(Client client) throws SQLException {
        client.update("CREATE TABLE checking (id BIGINT PRIMARY KEY, balance BIGINT, dirty INTEGER)");
        client.update("CREATE TABLE savings (id BIGINT, balance BIGINT, dirty INTEGER)");
        for (String table : TABLES) {
            client.update("INSERT INTO " + table + " SELECT range, 0, 0 FROM range($1)", ACCOUNTS * SPACING);
        }
    }

    @Override
    public void step(Client client) throws SQLException {
        int from = client.below(2 * ACCOUNTS);
        int amount = 1 + client.below(1000);
        if (client.wantsTransaction()) {
            switch (client.below(5)) {
                case 0 -> client.commit(() -> readTwice(client));
                case 1 -> client.rollBack(() -> soil(client));
                default -> transfer(client, from, client.below(2 * ACCOUNTS), amount);
            }
        } else if (client.below(3) == 0) {
            List<Long> sums = client.rows("SELECT sum(balance), sum(dirty), count(*) FROM"
                            + " (FROM checking UNION ALL FROM savings)")
                    .getFirst();
            assertThat(sums.get(1)).as("dirty read").isZero();
            assertThat(sums.get(0)).as("torn read or lost update").isZero();
            assertThat(sums.get(2)).as("accounts").isEqualTo(2L * ACCOUNTS * SPACING);
        } else {
            int to = from / ACCOUNTS * ACCOUNTS + (from + 1 + client.below(ACCOUNTS - 1)) % ACCOUNTS;
            transferInOneStatement(client, from, to, amount);
        }
    }

    @Override
    public void verifyAndDrop(Client client) throws SQLException {
        for (int account = 0; account < 2 * ACCOUNTS; account++) {
            assertThat(balance(client, account)).as("lost update").isEqualTo(balances.get(account));
        }
        for (String table : TABLES) {
            assertThat(client.number("SELECT sum(dirty) FROM " + table))
                    .as("undone change")
                    .isZero();
            client.update("DROP TABLE " + table);
        }
    }

    private void transfer(Client client, int from, int to, int amount) throws SQLException {
        if (client.commit(() -> {
            add(client, from, -amount);
            if (client.below(3) == 0) {
                client.undo(() -> soil(client));
            }
            add(client, to, amount);
        })) {
            acknowledge(from, to, amount);
        }
    }

    /** Reads the balance and writes it back, sometimes as a new row. */
    private static void add(Client client, int account, int amount) throws SQLException {
        long balance = balance(client, account) + amount;
        String table = tableOf(account);
        if (client.below(4) == 0) {
            client.update("DELETE FROM " + table + " WHERE id = $1", idOf(account));
            client.update("INSERT INTO " + table + " VALUES ($1, $2, 0)", idOf(account), balance);
        } else {
            client.update("UPDATE " + table + " SET balance = $2 WHERE id = $1", idOf(account), balance);
        }
        assertThat(balance(client, account)).as("a transaction's own write").isEqualTo(balance);
    }

    private void transferInOneStatement(Client client, int from, int to, int amount) throws SQLException {
        String moves = "(VALUES ($1, -$3), ($2, $3)) s(id, amount)";
        String sql = switch (client.below(from < ACCOUNTS ? 4 : 3)) {
            case 0 -> "UPDATE %s SET balance = balance + if(id = $1, -$3, $3) WHERE id IN ($1, $2)";
            case 1 -> "UPDATE %s t SET balance = balance + amount FROM " + moves + " WHERE t.id = s.id";
            case 2 ->
                "MERGE INTO %s t USING " + moves
                        + " ON t.id = s.id WHEN MATCHED THEN UPDATE SET balance = balance + amount";
            default ->
                "INSERT INTO %s VALUES ($1, -$3, 0), ($2, $3, 0)"
                        + " ON CONFLICT DO UPDATE SET balance = balance + excluded.balance";
        };
        if (client.autoCommit(
                () -> assertThat(client.update(sql.formatted(tableOf(from)), idOf(from), idOf(to), amount))
                        .as("rows changed by " + sql)
                        .isEqualTo(2))) {
            acknowledge(from, to, amount);
        }
    }

    private static void soil(Client client) throws SQLException {
        int account = client.below(2 * ACCOUNTS);
        client.update("UPDATE " + tableOf(account) + " SET dirty = 1 WHERE id = $1", idOf(account));
        client.update("INSERT INTO savings VALUES (-1, 0, 1)");
    }

    private static void readTwice(Client client) throws SQLException {
        String query = "SELECT sum(balance), sum(balance * id), sum(dirty) FROM ";
        List<Long> checking = client.rows(query + "checking").getFirst();
        Client.pause();
        List<Long> savings = client.rows(query + "savings").getFirst();
        assertThat(checking.get(2) + savings.get(2)).as("dirty read").isZero();
        assertThat(client.rows(query + "checking")).as("non-repeatable read").containsExactly(checking);
        assertThat(checking.get(0) + savings.get(0))
                .as("torn read or lost update")
                .isZero();
    }

    private void acknowledge(int from, int to, int amount) {
        balances.addAndGet(from, -amount);
        balances.addAndGet(to, amount);
    }

    private static long balance(Client client, int account) throws SQLException {
        List<Long> found = client.column("SELECT balance FROM " + tableOf(account) + " WHERE id = $1", idOf(account));
        assertThat(found).as("rows of one account").hasSize(1);
        return found.getFirst();
    }

    private static String tableOf(int account) {
        return TABLES.get(account / ACCOUNTS);
    }

    private static long idOf(int account) {
        return (long) account % ACCOUNTS * SPACING;
    }
}
