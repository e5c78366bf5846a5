package dev.basalt.bench;

import java.sql.SQLException;
import java.util.Optional;

/** Judges the answers of the engine under test, the {@code product}, by those of the {@code oracle}. */
public record Referee(Engine oracle, Engine product) {
    /** Runs the query on both engines, and says what is wrong with the product's answer. */
    public Optional<String> fault(NamedQuery query) throws SQLException {
        return fault(query, oracle.run(query.sql()), product.run(query.sql()));
    }

    /**
     * Says what is wrong with {@code actual}. Where ties leave several right answers, each row must be one that the
     * query can give in that place, and the engines must agree on the query with its ties broken.
     */
    public Optional<String> fault(NamedQuery query, Answer expected, Answer actual) {
        Ties ties = new Ties(query.sql());
        Optional<String> difference = expected.differenceFrom(actual, ties.ordered());
        boolean sameShape = expected.columns() == actual.columns()
                && expected.rows().size() == actual.rows().size();
        if (difference.isEmpty() || !sameShape || !ties.possible()) {
            return difference;
        }
        try {
            Optional<String> misplaced = ties.misplacedRow(expected, actual, oracle);
            if (misplaced.isPresent()) {
                return misplaced;
            }
            String settled = ties.broken(expected.columns());
            return oracle.run(settled)
                    .differenceFrom(product.run(settled), true)
                    .map(text -> "with ties broken, " + text);
        } catch (SQLException e) {
            return difference.map(text -> "%s (looking for ties: %.200s)".formatted(text, e.getMessage()));
        }
    }
}
