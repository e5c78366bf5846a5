package dev.basalt.engine.execute.write;

import dev.basalt.engine.connector.CatalogView;
import dev.basalt.engine.connector.Conflicts;
import dev.basalt.engine.connector.KeyLookup;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Rule;
import dev.basalt.engine.transaction.Recheck;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a primary, unique or foreign key, for just the keys that one statement has written or removed. It looks them up when the
 * statement has applied all its rows, and once more at the commit if other transactions have changed those tables meanwhile.
 */
final class KeyCheck implements Recheck {
    /** What a batch of keys takes beside its vectors. A transaction of many small statements keeps many. */
    private static final int BATCH_OVERHEAD = 256;

    private final Rule.OfKeys rule;
    private final Zone zone;
    private final Reservation memory;
    private final List<Batch> keys = new ArrayList<>();
    private boolean closed;

    /** The definitions of the rule's tables when the statement ran, in which its keys have their meaning. */
    private volatile List<Optional<TableDefinition>> definitions = List.of();

    /** Finds the first of some keys that breaks a rule, or gives -1. */
    private interface Probe {
        int offender(Batch keys);
    }

    KeyCheck(Rule.OfKeys rule, MemoryBudget budget, Zone zone) {
        this.rule = rule;
        this.zone = zone;
        this.memory = budget.open(MemoryTag.IN_MEMORY_TABLE, "the check of a key");
    }

    /** Which rows have a key to check. */
    Expression condition() {
        List<Expression> conditions = new ArrayList<>(Expressions.conjuncts(rule.when()));
        rule.values().forEach(value -> conditions.add(Expressions.isNotNull(value)));
        return Expressions.and(conditions);
    }

    List<Expression> values() {
        return rule.values();
    }

    synchronized void add(Batch batch) {
        if (!closed) {
            memory.grow(batch.retainedBytes() + BATCH_OVERHEAD);
            keys.add(batch);
        }
    }

    synchronized int pieces() {
        return keys.size();
    }

    /**
     * One thread's check of the pieces that it is given.
     *
     * @param now the catalog with the statement's rows
     * @param first the catalog as the transaction found it
     * @param newer what has been committed since, if a key that another has taken is to fail now, and not only at the commit
     */
    IntConsumer checker(CatalogView now, CatalogView first, @Nullable CatalogView newer) {
        definitions = definitionsIn(now);
        return new IntConsumer() {
            private @Nullable Probe own;
            private Probe taken = batch -> -1;

            @Override
            public void accept(int piece) {
                if (own == null) {
                    own = probe(now, false);
                    if (newer != null
                            && rule instanceof Rule.Unique unique
                            && isAsChecked(first)
                            && isAsChecked(newer)
                            && differs(first, newer)) {
                        taken = inOnly(lookup(newer, unique.side()), lookup(first, unique.side()));
                    }
                }
                Batch batch = piece(piece);
                int row = own.offender(batch);
                if (row >= 0) {
                    throw ErrorCode.CONSTRAINT.error(describe(batch, row));
                }
                failIfConflicting(taken, batch);
            }
        };
    }

    @Override
    public String catalog() {
        return sides().getFirst().table().catalog();
    }

    @Override
    public void run(CatalogView own, CatalogView merged) {
        // The first table is the one with the constraint, which has gone if that was dropped.
        if (pieces() == 0
                || !differs(own, merged)
                || merged.table(sides().getFirst().table()).isEmpty()) {
            return;
        }
        if (!isAsChecked(merged)) {
            throw Conflicts.passing(
                    "one table of a foreign key has been altered while another transaction was changing the other");
        }
        Scratch.runBriefly(() -> {
            Probe probe = probe(merged, true);
            for (int piece = 0; piece < pieces(); piece++) {
                TaskContext.checkpoint();
                failIfConflicting(probe, piece(piece));
            }
        });
    }

    @Override
    public synchronized void close() {
        closed = true;
        keys.clear();
        memory.close();
    }

    /** With {@code later}, the transaction may have removed the rows again that the statement wrote. */
    private Probe probe(CatalogView view, boolean later) {
        return switch (rule) {
            case Rule.Unique unique -> {
                KeyLookup table = lookup(view, unique.side());
                yield batch -> first(find(table, batch, 2), null);
            }
            case Rule.Reference reference -> {
                KeyLookup parent = lookup(view, reference.parent());
                yield inOnly(
                        later || reference.removed()
                                ? lookup(view, reference.child())
                                : (batch, rows, found) -> Arrays.fill(found, true),
                        parent);
            }
        };
    }

    /** Offends with a key that one table has and the other lacks. */
    private static Probe inOnly(KeyLookup having, KeyLookup lacking) {
        return batch -> first(find(having, batch, 1), find(lacking, batch, 1));
    }

    private static boolean[] find(KeyLookup table, Batch batch, int rows) {
        boolean[] found = new boolean[batch.size()];
        table.find(batch, rows, found);
        return found;
    }

    private static int first(boolean[] found, boolean @Nullable [] excused) {
        for (int row = 0; row < found.length; row++) {
            if (found[row] && (excused == null || !excused[row])) {
                return row;
            }
        }
        return -1;
    }

    private void failIfConflicting(Probe probe, Batch batch) {
        int row = probe.offender(batch);
        if (row >= 0) {
            throw Conflicts.passing(
                    "together with a transaction that has committed meanwhile, " + describe(batch, row));
        }
    }

    private synchronized Batch piece(int piece) {
        if (closed) {
            throw ErrorCode.CANCELLED.error("the transaction has ended");
        }
        return keys.get(piece);
    }

    private String describe(Batch batch, int row) {
        return RowChecks.describe(
                rule.message(),
                rule.names(),
                IntStream.range(0, batch.width())
                        .mapToObj(column ->
                                batch.column(column).get(values().get(column).type(), row))
                        .toList(),
                zone);
    }

    private List<Rule.Side> sides() {
        return switch (rule) {
            case Rule.Unique unique -> List.of(unique.side());
            case Rule.Reference reference -> List.of(reference.child(), reference.parent());
        };
    }

    private List<Optional<TableDefinition>> definitionsIn(CatalogView view) {
        return sides().stream()
                .map(side -> view.table(side.table()).map(Table::definition))
                .toList();
    }

    private boolean isAsChecked(CatalogView view) {
        return definitionsIn(view).equals(definitions);
    }

    /** Whether any of the rule's tables is in another version. */
    private boolean differs(CatalogView one, CatalogView other) {
        return sides().stream()
                .anyMatch(side -> one.table(side.table()).orElse(null)
                        != other.table(side.table()).orElse(null));
    }

    private static KeyLookup lookup(CatalogView view, Rule.Side side) {
        return view.table(side.table()).orElseThrow().lookup(side.key());
    }
}
