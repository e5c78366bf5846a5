package dev.basalt.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;

/**
 * Rules over several rows, which only serializable transactions keep: one doctor stays on call, and a room has one booking at most.
 * Two transactions that would break them change different rows, and in the second case different tables.
 */
final class Rota implements Workload {
    private static final int DOCTORS = 3;
    private static final List<String> BOOKINGS = List.of("lectures", "meetings");
    private static final String ON_CALL = "SELECT count(*) FROM doctors WHERE on_call";
    private static final String BOOKED = "SELECT count(*) FROM (FROM lectures UNION ALL FROM meetings)";

    @Override
    public void create(Client client) throws SQLException {
        client.update("CREATE TABLE doctors AS SELECT range AS id, true AS on_call FROM range($1)", DOCTORS);
        for (String table : BOOKINGS) {
            client.update("CREATE TABLE " + table + " (room INTEGER)");
        }
    }

    @Override
    public void step(Client client) throws SQLException {
        long doctor = client.below(DOCTORS);
        String table = BOOKINGS.get(client.below(2));
        switch (client.below(client.usesTransactions() ? 7 : 3)) {
            case 0 -> check(client);
            case 1 -> client.autoCommit(() -> client.update("UPDATE doctors SET on_call = true WHERE id = $1", doctor));
            case 2 -> client.autoCommit(() -> client.update("DELETE FROM " + table));
            case 3, 4 ->
                client.commitSerializably(() -> {
                    if (check(client).get(0) > 1) {
                        client.update("UPDATE doctors SET on_call = false WHERE id = $1", doctor);
                    }
                });
            default ->
                client.commitSerializably(() -> {
                    if (check(client).get(1) == 0) {
                        client.update("INSERT INTO " + table + " VALUES (1)");
                    }
                });
        }
    }

    @Override
    public void verifyAndDrop(Client client) throws SQLException {
        check(client);
        client.update("DROP TABLE doctors");
        for (String table : BOOKINGS) {
            client.update("DROP TABLE " + table);
        }
    }

    /** Returns the numbers of doctors on call and of bookings. */
    private static List<Long> check(Client client) throws SQLException {
        List<Long> counts =
                client.rows("SELECT (" + ON_CALL + "), (" + BOOKED + ")").getFirst();
        assertThat(counts.get(0)).as("write skew: doctors on call").isPositive();
        assertThat(counts.get(1)).as("write skew: bookings").isLessThan(2);
        return counts;
    }
}
