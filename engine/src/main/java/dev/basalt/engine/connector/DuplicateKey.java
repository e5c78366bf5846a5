package dev.basalt.engine.connector;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Rule;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.List;

/** A catalog's finding that two rows of a table have a key that must be unique. The engine words it, in the statement's time zone. */
public final class DuplicateKey extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<String> names;
    private final transient List<Value> values;

    /** The values are those of the table's {@link TableKey} for the constraint. */
    public DuplicateKey(TableDefinition table, Constraint.Key key, List<Value> values) {
        super((key.primary() ? "PRIMARY KEY" : "UNIQUE") + " constraint failed: " + table.name(), null, false, false);
        this.names = table.keyOf(key).names();
        this.values = values;
    }

    public BasaltException explained(Zone zone) {
        return ErrorCode.CONSTRAINT.error(describe(zone));
    }

    /** For where one of the rows is from a transaction that the statement could not see. */
    public BasaltException asConflict() {
        return Conflicts.together(describe(Zone.UTC));
    }

    private String describe(Zone zone) {
        return Rule.describe(String.valueOf(getMessage()), names, values, zone);
    }
}
