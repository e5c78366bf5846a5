/** All that a module must know to add catalogs, tables, table functions, file formats or settings. It starts at {@link dev.basalt.engine.connector.Connector}. */
@NullMarked
package dev.basalt.engine.connector;

import org.jspecify.annotations.NullMarked;
