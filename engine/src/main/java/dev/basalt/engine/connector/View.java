package dev.basalt.engine.connector;

import dev.basalt.engine.syntax.tree.QueryNode;
import java.util.List;

/**
 * A stored query, which is bound again at each use.
 *
 * @param columns the names for its first columns
 */
public record View(String name, List<String> columns, QueryNode query, Comments comments) implements CatalogEntry {}
