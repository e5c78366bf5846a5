/** A transaction over all attached catalogs: its snapshots, its savepoints and its commit. */
@NullMarked
package dev.basalt.engine.transaction;

import org.jspecify.annotations.NullMarked;
