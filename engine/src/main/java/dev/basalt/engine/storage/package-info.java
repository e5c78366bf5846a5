/** The built-in connector. A catalog is one immutable root, which a commit replaces, in memory or with a database file behind it. No other package knows how tables are stored. */
@NullMarked
package dev.basalt.engine.storage;

import org.jspecify.annotations.NullMarked;
