package dev.basalt.engine.bind.scope;

import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.query.AggregateBinder;
import dev.basalt.engine.bind.query.SelectItem;
import dev.basalt.engine.bind.query.UnnestBinder;
import dev.basalt.engine.bind.query.WindowBinder;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The state that the clauses of one SELECT share. An expression outside any SELECT gets one without items. */
public final class SelectContext {
    private final Environment environment;
    private final Scope scope;
    private final List<SelectItem> items;
    private final Map<Integer, Expression> boundItems = new HashMap<>();
    private final Map<Integer, Expression> sharedItems = new HashMap<>();
    private final Map<ExpressionBinder, Expression> reboundItems = new HashMap<>();
    private final NameIndex<SelectItem> itemsByName;
    private final BitSet aliased = new BitSet();
    private final PendingColumns deferred;
    private final AggregateBinder aggregation;
    private final WindowBinder windows;
    private final UnnestBinder unnests;
    private boolean matchesItems = true;

    public SelectContext(Environment environment, Scope scope, List<SelectItem> items) {
        this.environment = environment;
        this.scope = scope;
        this.items = items;
        this.itemsByName = new NameIndex<>(items, SelectItem::name);
        for (int index = 0; index < items.size(); index++) {
            aliased.set(index, items.get(index).aliased());
        }
        this.deferred = new PendingColumns(environment.ids());
        this.aggregation = new AggregateBinder(environment.ids(), deferred);
        this.windows = new WindowBinder(environment.ids(), deferred);
        this.unnests = new UnnestBinder(environment.ids(), deferred);
    }

    public SelectContext(Environment environment, Scope scope) {
        this(environment, scope, List.of());
    }

    /** Whether its items may be compared with other expressions, as for GROUP BY and DISTINCT. */
    public boolean matchesItems() {
        return matchesItems;
    }

    public void noteUnmatchedItems() {
        matchesItems = false;
    }

    public Environment environment() {
        return environment;
    }

    public Scope scope() {
        return scope;
    }

    public List<SelectItem> items() {
        return items;
    }

    public PendingColumns deferred() {
        return deferred;
    }

    public AggregateBinder aggregation() {
        return aggregation;
    }

    public WindowBinder windows() {
        return windows;
    }

    public UnnestBinder unnests() {
        return unnests;
    }

    public ExpressionBinder binder(Clause clause) {
        return new ExpressionBinder(this, clause, items.size());
    }

    /** An item of the select list, bound once however many clauses refer to it. */
    public Expression item(int index) {
        Expression bound = boundItems.get(index);
        if (bound == null) {
            SelectItem item = items.get(index);
            Column starred = item.starred();
            if (starred != null) {
                aggregation.noteUse(starred, item.expr().position());
                bound = starred;
            } else {
                bound = new ExpressionBinder(this, Clause.SELECT, index).bind(item.expr());
                bound = item.aliased() ? deferred.once(bound) : bound;
            }
            boundItems.put(index, bound);
        }
        return bound;
    }

    /** Makes an item differ in structure, though not in value, from the others that have its expression. */
    public Expression distinguish(int index) {
        Expression bound = item(index);
        Expression apart = new Expression.Coalesce(List.of(bound, Expressions.nullOf(bound.type())));
        boundItems.put(index, apart);
        sharedItems.remove(index);
        return apart;
    }

    /** The last of the first {@code count} items that has this alias, or -1. */
    public int aliasIndex(String name, int count) {
        for (int index : itemsByName.indexesOf(name).reversed()) {
            if (index < count && items.get(index).aliased()) {
                return index;
            }
        }
        return -1;
    }

    /** How many of the first {@code count} items remain if those after the last alias are left out. */
    public int endOfAliases(int count) {
        return aliased.previousSetBit(count - 1) + 1;
    }

    /** The first item with this name, whether that is an alias or not, or -1. */
    public int itemIndex(String name) {
        return itemsByName.indexOf(name);
    }

    /** An item as the expressions that use its alias see it. */
    Expression sharedItem(int index) {
        Expression shared = sharedItems.get(index);
        if (shared == null) {
            shared = Operand.of(item(index)).shared().expression();
            sharedItems.put(index, shared);
        }
        return shared;
    }

    /** As {@link #sharedItem}, but bound once more for a clause, with subqueries of its own. */
    Expression itemIn(Clause clause, int index) {
        ExpressionBinder binder = new ExpressionBinder(this, clause, index);
        Expression bound = reboundItems.get(binder);
        if (bound == null) {
            bound = Expressions.share(binder.bind(items.get(index).expr()));
            reboundItems.put(binder, bound);
        }
        return bound;
    }
}
