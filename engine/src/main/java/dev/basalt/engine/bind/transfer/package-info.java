/**
 * Moves whole databases: EXPORT DATABASE, IMPORT DATABASE and COPY FROM DATABASE. Each comes apart into ordinary statements, which the
 * session runs in one transaction.
 */
@NullMarked
package dev.basalt.engine.bind.transfer;

import org.jspecify.annotations.NullMarked;
