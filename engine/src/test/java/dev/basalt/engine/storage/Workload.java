package dev.basalt.engine.storage;

import static dev.basalt.engine.storage.FileSession.CHECKPOINT;
import static dev.basalt.engine.storage.FileSession.REOPEN;

import java.util.ArrayList;
import java.util.List;

/** Steps that are each one transaction at most, and what a database in memory holds before the first and after each. */
record Workload(List<String> steps, List<List<String>> states) {
    /** Every way into the file. The two tables of random numbers are large enough to be moved, and to have the file shortened. */
    static final Workload FULL = of(
            "CREATE TABLE t (k INTEGER PRIMARY KEY, v VARCHAR)",
            "INSERT INTO t VALUES (1, 'one'), (2, 'two')",
            "CREATE SEQUENCE s",
            "CREATE TABLE numbers (n BIGINT PRIMARY KEY)",
            "INSERT INTO numbers SELECT nextval('s') FROM range(100)",
            "CREATE TABLE first AS SELECT hash(range) a, hash(range, 1) b FROM range(17000)",
            "BEGIN; UPDATE t SET v = 'uno' WHERE k = 1; DELETE FROM t WHERE k = 2; INSERT INTO numbers VALUES (nextval('s')); COMMIT",
            CHECKPOINT,
            "INSERT INTO t SELECT range, 'v' || range % 100 FROM range(10, 17000)",
            "UPDATE t SET k = -k WHERE k BETWEEN 20 AND 29",
            "CREATE TABLE second AS SELECT a FROM first WHERE rowid < 3000",
            "BEGIN; CREATE VIEW w AS SELECT k FROM t WHERE k < 50; ALTER TABLE t ADD COLUMN x INTEGER DEFAULT 7; COMMIT",
            "DROP TABLE first",
            CHECKPOINT,
            "INSERT INTO numbers VALUES (nextval('s'))",
            REOPEN,
            "UPDATE t SET x = k % 5",
            "UPDATE t SET x = x + 1",
            "DELETE FROM t WHERE k % 10 > 0",
            "INSERT INTO numbers VALUES (nextval('s'))",
            "BEGIN; INSERT INTO t VALUES (3, 'gone', 0); ROLLBACK",
            CHECKPOINT,
            "BEGIN; ALTER TABLE second RENAME TO third; INSERT INTO t VALUES (5, 'five', 5); COMMIT",
            "INSERT INTO t VALUES (6, 'six', 6)");

    /** Short enough to be run once for each of its calls. Any of its steps can be run again after it has failed. */
    static final Workload SHORT = of(
            "CREATE TABLE t (k INTEGER PRIMARY KEY, v INTEGER)",
            "INSERT INTO t VALUES (1, 1), (2, 2)",
            "INSERT INTO t SELECT range, range % 7 FROM range(10, 16500)",
            "BEGIN; UPDATE t SET v = -1 WHERE k = 1; DELETE FROM t WHERE k % 3 = 2; COMMIT",
            CHECKPOINT,
            "INSERT INTO t VALUES (3, 3)",
            REOPEN,
            "BEGIN; CREATE TABLE u AS FROM t WHERE k < 20; INSERT INTO t VALUES (4, 4); COMMIT");

    static Workload of(String... steps) {
        try (FileSession memory = new FileSession().openInMemory()) {
            List<List<String>> states = new ArrayList<>(List.of(memory.digest()));
            for (String step : steps) {
                memory.step(step);
                states.add(memory.digest());
            }
            return new Workload(List.of(steps), states);
        }
    }

    /** What may be there when so many steps have returned, and the next may have begun. */
    List<List<String>> statesAfter(int done) {
        return states.subList(done, Math.min(done + 2, states.size()));
    }
}
