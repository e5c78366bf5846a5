/** How a vector becomes bytes, the same in memory and on disk. Every encoding can decode any row without the others. The bytes are specified in {@code docs/internals/file-format.md}. */
@NullMarked
package dev.basalt.engine.storage.encoding;

import org.jspecify.annotations.NullMarked;
