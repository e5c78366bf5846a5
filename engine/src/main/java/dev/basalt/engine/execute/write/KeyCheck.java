package dev.basalt.engine.execute.write;

import dev.basalt.engine.connector.CatalogView;
import dev.basalt.engine.connector.Conflicts;
import dev.basalt.engine.connector.KeyLookup;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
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
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a foreign key, for just the keys that one statement has written or removed. It looks them up when the statement has applied all its
 * rows, and once more at the commit if other transactions have changed those tables meanwhile. Where the keys are too many to keep, it
 * checks all of the child's.
 */
final class KeyCheck implements Recheck {
    /** What a batch of keys takes beside its vectors. A transaction of many small statements keeps many. */
    private static final int BATCH_OVERHEAD = 256;

    private static final int CHECKS_PER_LIMIT = 16;

    private final Rule.Reference rule;
    private final Zone zone;
    private final Reservation memory;
    private final List<Batch> keys = new ArrayList<>();
    private volatile boolean checksAll;
    private boolean closed;

    /** The definitions of the rule's tables when the statement ran, in which its keys have their meaning. */
    private volatile List<Optional<TableDefinition>> definitions = List.of();

    KeyCheck(Rule.Reference rule, MemoryBudget budget, Zone zone) {
        this.rule = rule;
        this.zone = zone;
        this.memory = budget.open(MemoryTag.IN_MEMORY_TABLE, "the check of a key");
    }

    /** Which rows have a key to check. */
    static Expression condition(Rule.Reference rule) {
        List<Expression> conditions = new ArrayList<>(Expressions.conjuncts(rule.when()));
        rule.values().forEach(value -> conditions.add(Expressions.isNotNull(value)));
        return Expressions.and(conditions);
    }

    synchronized void add(Batch batch) {
        long bytes = batch.retainedBytes() + BATCH_OVERHEAD;
        if (closed || checksAll) {
            return;
        }
        if (memory.held() + bytes > memory.budget().limit() / CHECKS_PER_LIMIT) {
            checksAll = true;
            keys.clear();
            memory.shrink(memory.held());
        } else {
            memory.grow(bytes);
            keys.add(batch);
        }
    }

    synchronized int pieces() {
        return checksAll ? 1 : keys.size();
    }

    /** One thread's check of the pieces that it is given, in the catalog with the statement's rows. */
    IntConsumer checker(CatalogView now) {
        definitions = definitionsIn(now);
        return piece -> check(now, piece, rule.removed(), ErrorCode.CONSTRAINT::error);
    }

    @Override
    public String catalog() {
        return rule.child().table().catalog();
    }

    @Override
    public void run(CatalogView own, CatalogView merged) {
        // The constraint has gone if its table was dropped.
        if (pieces() == 0
                || !differs(own, merged)
                || merged.table(rule.child().table()).isEmpty()) {
            return;
        }
        if (!definitionsIn(merged).equals(definitions)) {
            throw Conflicts.passing(
                    "one table of a foreign key has been altered while another transaction was changing the other");
        }
        for (int piece = 0; piece < pieces(); piece++) {
            TaskContext.checkpoint();
            // The transaction may have removed the rows again that the statement wrote.
            check(merged, piece, true, Conflicts::together);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        keys.clear();
        memory.close();
    }

    /** Unless it {@code asksChild}, the child is known to have the keys. */
    private void check(CatalogView view, int piece, boolean asksChild, Function<String, BasaltException> error) {
        Scratch.runBriefly(() -> {
            KeyLookup parent = lookup(view, rule.parent());
            if (checksAll) {
                lookup(view, rule.child()).forEachKey(batch -> check(batch, null, parent, error));
            } else {
                check(piece(piece), asksChild ? lookup(view, rule.child()) : null, parent, error);
            }
        });
    }

    private void check(
            Batch batch, @Nullable KeyLookup child, KeyLookup parent, Function<String, BasaltException> error) {
        boolean[] inParent = new boolean[batch.size()];
        boolean[] inChild = null;
        parent.find(batch, inParent);
        for (int row = 0; row < inParent.length; row++) {
            if (!inParent[row] && child != null && inChild == null) {
                inChild = new boolean[batch.size()];
                child.find(batch, inChild);
            }
            if (!inParent[row] && (inChild == null || inChild[row])) {
                throw error.apply(describe(batch, row));
            }
        }
    }

    private synchronized Batch piece(int piece) {
        if (closed) {
            throw ErrorCode.CANCELLED.error("the transaction has ended");
        }
        return keys.get(piece);
    }

    private String describe(Batch batch, int row) {
        return Rule.describe(
                rule.message(),
                rule.child().key().names(),
                IntStream.range(0, batch.width())
                        .mapToObj(column -> batch.column(column)
                                .get(rule.values().get(column).type(), row))
                        .toList(),
                zone);
    }

    private List<Optional<TableDefinition>> definitionsIn(CatalogView view) {
        return List.of(
                view.table(rule.child().table()).map(Table::definition),
                view.table(rule.parent().table()).map(Table::definition));
    }

    /** Whether one of the rule's tables is in another version. */
    private boolean differs(CatalogView one, CatalogView other) {
        return Stream.of(rule.child(), rule.parent())
                .anyMatch(side -> one.table(side.table()).orElse(null)
                        != other.table(side.table()).orElse(null));
    }

    private static KeyLookup lookup(CatalogView view, Rule.Side side) {
        return view.table(side.table()).orElseThrow().lookup(side.key());
    }
}
