/** The write-ahead log: the commits since the last checkpoint, in frames with checksums. What a commit holds is not known here. */
@NullMarked
package dev.basalt.engine.storage.log;

import org.jspecify.annotations.NullMarked;
