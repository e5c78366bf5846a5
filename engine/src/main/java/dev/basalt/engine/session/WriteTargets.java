package dev.basalt.engine.session;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.Rule;
import dev.basalt.engine.plan.TableReference;
import dev.basalt.engine.transaction.AttachedCatalogs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says what a statement changes, as the names that it asks the {@link WriteQueue} for. */
final class WriteTargets {
    private final Map<Object, Boolean> wants = new HashMap<>();
    private final Catalog temp;
    private final Set<String> catalogs = new HashSet<>();

    /** A second name of a table. The statements that decide what to write by reading its other rows take turns at it. */
    private record Deciding(Name table) {}

    private record Name(String catalog, String schema, String name) {
        static Name of(QualifiedName name) {
            return new Name(Names.key(name.catalog()), Names.key(name.schema().schema()), Names.key(name.name()));
        }
    }

    /** With {@code alone}, the statement has met another before, and now wants its tables to itself. */
    WriteTargets(BoundStatement statement, StatementAttempt attempt, Catalog temp, boolean alone) {
        this.temp = temp;
        BoundStatement run = statement instanceof BoundStatement.Explain explain && explain.analyze()
                ? explain.statement()
                : statement;
        if (run instanceof BoundStatement.Write write) {
            for (BoundStatement.Definition definition : write.definitions()) {
                add(definition.name(), attempt.isAutoCommit());
            }
            if (write.query() != null) {
                addWrites(Plans.nodes(write.query().plan()).toList(), attempt, alone);
            }
        }
        if (run instanceof BoundStatement.Steps steps) {
            catalogs.add(steps.catalog());
        }
        if (!attempt.isAutoCommit()
                && (run instanceof BoundStatement.Write
                        || run instanceof BoundStatement.Steps
                        || run instanceof BoundStatement.Attach
                        || run instanceof BoundStatement.Detach)) {
            wants.put(attempt.transaction(), true);
        }
    }

    /** For each name, whether the statement wants it to itself. */
    Map<Object, Boolean> wants() {
        return wants;
    }

    Set<String> catalogs() {
        return catalogs;
    }

    private void addWrites(List<Plan> nodes, StatementAttempt attempt, boolean alone) {
        boolean autoCommit = attempt.isAutoCommit();
        List<QualifiedName> scanned = new ArrayList<>();
        boolean readsOnce = false;
        for (Plan node : nodes) {
            if (node instanceof Plan.Scan scan) {
                readsOnce |= !scan.source().isRepeatable();
                if (scan.source() instanceof TableReference table) {
                    scanned.add(table.table());
                }
            }
        }
        for (Plan node : nodes) {
            if (node instanceof Plan.Write write && write.change() instanceof Change.ToTable change) {
                boolean inserts = change.verb() == Change.Verb.INSERT;
                boolean canConflict = readsOnce
                        && (change.parts().stream().anyMatch(part -> part.action() != Change.Action.INSERT)
                                || attempt.snapshot()
                                        .table(change.table())
                                        .filter(table ->
                                                !table.definition().keys().isEmpty())
                                        .isPresent());
                // Rows that can be read only once would be lost to a second attempt.
                add(change.table(), autoCommit && (alone || canConflict));
                for (Rule rule : change.rules()) {
                    if (autoCommit && (alone || readsOnce) && rule instanceof Rule.Reference reference) {
                        add((reference.removed() ? reference.child() : reference.parent()).table(), true);
                    }
                }
                if (autoCommit
                        && (change.verb() == Change.Verb.MERGE
                                || (!inserts && Collections.frequency(scanned, change.table()) > 1))) {
                    wants.put(new Deciding(Name.of(change.table())), true);
                }
            }
        }
    }

    private void add(QualifiedName name, boolean alone) {
        catalogs.add(name.catalog());
        // Each connection has temporary tables of its own.
        wants.merge(
                name.catalog().equals(AttachedCatalogs.TEMP) ? List.of(temp, Name.of(name)) : Name.of(name),
                alone,
                Boolean::logicalOr);
    }
}
