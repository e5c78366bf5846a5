package dev.basalt.bench.fuzz.change;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The statements that only one engine refuses, for a reason that is no fault of Basalt's. */
enum KnownDifference {
    /** It checks a key before the statement or the transaction has removed the row that is in the way. */
    EAGER_FOREIGN_KEY("UPDATE|MERGE|INSERT OR REPLACE|INSERT.* DO UPDATE", "is still referenced by a foreign key", ""),
    EAGER_UNIQUE_KEY("(UPDATE|MERGE).* SET id =", "[Dd]uplicate key \"(id: )?-?\\d+\"", ""),
    /** It forgets that a table is referred to once the other table has been altered. */
    FORGOTTEN_REFERENCE("ALTER.* RENAME", "", "a FOREIGN KEY of table"),
    DEPENDENCY("ALTER|CREATE OR REPLACE", "Dependency Error|an index depends on", ""),
    SUBQUERY_IN_UPSERT("INSERT", "DO UPDATE SET clause cannot contain a subquery", ""),
    ALTER_OF_CONSTRAINED_COLUMN("ALTER", "Cannot change the type of a column that has|involved in the foreign key", ""),
    /** It computes the assignments of a MERGE or an upsert for rows that its condition does not take. */
    EAGER_ASSIGNMENT("MERGE|INSERT.* DO UPDATE .* WHERE", "Overflow in multiplication", ""),
    /** It also converts the old values of rows that have been updated or deleted. */
    ALTER_OF_DEAD_VALUES("ALTER.* TYPE", "Conversion Error|Overflow in multiplication", ""),
    DUCKDB_CRASH("", "INTERNAL Error|FATAL Error", "");

    private final Pattern statement;
    private final Pattern duckdb;
    private final Pattern basalt;

    /** Each engine's pattern is a part of its error, or empty if it accepts the statement. */
    KnownDifference(String statement, String duckdb, String basalt) {
        this.statement = Pattern.compile(statement);
        this.duckdb = Pattern.compile(duckdb.isEmpty() ? "^$" : duckdb);
        this.basalt = Pattern.compile(basalt.isEmpty() ? "^$" : basalt);
    }

    /** An error is empty if that engine accepts the statement. */
    static Optional<KnownDifference> of(ScriptStep step, String duckdbError, String basaltError) {
        return Stream.of(values())
                .filter(known -> known.statement.matcher(step.sql()).lookingAt()
                        && known.duckdb.matcher(duckdbError).find()
                        && known.basalt.matcher(basaltError).find())
                .findFirst();
    }
}
