package dev.basalt.history;

import java.sql.SQLException;

/** Some tables, the ways in which connections use them, and what must hold of them. A fault is an {@link AssertionError}. */
interface Workload {
    void create(Client client) throws SQLException;

    /** Does one random thing, and checks what it reads. Many threads call it at once. */
    void step(Client client) throws SQLException;

    /** Compares the tables with the writes that were acknowledged, once all steps have ended, and drops them. */
    void verifyAndDrop(Client client) throws SQLException;
}
