package dev.basalt.engine.bind.scope;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;

/** Where an expression stands, which decides whether it sees single rows or groups. */
public enum Clause {
    FROM("FROM", false),
    ON("a join's condition", false),
    WHERE("WHERE", false),
    GROUP_BY("GROUP BY", false),
    AGGREGATE("another aggregate", false),
    VALUES("VALUES", false),
    UPDATE("UPDATE", false),
    CONSTANT("a constant", false),
    SELECT("SELECT", true),
    HAVING("HAVING", true),
    WINDOW("another window function", true),
    QUALIFY("QUALIFY", true),
    ORDER_BY("ORDER BY", true);

    private final String index;
    private final boolean seesGroups;

    Clause(String index, boolean seesGroups) {
        this.index = index;
        this.seesGroups = seesGroups;
    }

    public boolean seesGroups() {
        return seesGroups;
    }

    public boolean seesWindows() {
        return this == SELECT || this == QUALIFY || this == ORDER_BY;
    }

    public boolean seesUnnests() {
        return this == SELECT || this == GROUP_BY || this == ORDER_BY;
    }

    public BasaltException misplacedUnnest() {
        return ErrorCode.BINDING.error("UNNEST cannot be used in "
                + (this == AGGREGATE ? "an aggregate" : this == WINDOW ? "a window function" : index));
    }

    public BasaltException misplacedWindow() {
        return ErrorCode.BINDING.error(
                "a window function cannot be used in " + (this == AGGREGATE ? "an aggregate" : index));
    }

    public BasaltException misplacedAggregate() {
        return ErrorCode.BINDING.error("an aggregate function cannot be used in " + index);
    }
}
