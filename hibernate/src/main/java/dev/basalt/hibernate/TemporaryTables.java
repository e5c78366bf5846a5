package dev.basalt.hibernate;

import org.hibernate.dialect.temptable.StandardLocalTemporaryTableStrategy;
import org.hibernate.query.sqm.mutation.spi.AfterUseAction;

/** The tables in which Hibernate keeps ids while it changes an entity that spans several tables. */
final class TemporaryTables extends StandardLocalTemporaryTableStrategy {
    static final TemporaryTables INSTANCE = new TemporaryTables();

    private TemporaryTables() {}

    @Override
    public String getTemporaryTableCreateCommand() {
        return "create temporary table";
    }

    @Override
    public AfterUseAction getTemporaryTableAfterUseAction() {
        return AfterUseAction.DROP;
    }
}
