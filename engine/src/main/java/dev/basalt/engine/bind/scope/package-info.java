/** Which tables, columns, aliases and CTEs a name can refer to. */
@NullMarked
package dev.basalt.engine.bind.scope;

import org.jspecify.annotations.NullMarked;
