package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.syntax.tree.TableRef;

/** Makes the rows of a call in FROM. */
@FunctionalInterface
public interface TableFunctionBinder {
    BoundStatement.Query bind(TableRef.Function call, Environment environment);
}
