/** Files that Basalt reads and writes at any position. An interrupt never closes one. */
@NullMarked
package dev.basalt.engine.disk;

import org.jspecify.annotations.NullMarked;
