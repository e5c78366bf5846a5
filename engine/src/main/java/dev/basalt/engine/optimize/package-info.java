/**
 * Rewrites plans into quicker ones that give the same rows, one pass per file; {@code Pass} lists them in their order.
 */
@NullMarked
package dev.basalt.engine.optimize;

import org.jspecify.annotations.NullMarked;
