/** Writes rows to one file or a folder of them, in parallel and all or nothing. */
@NullMarked
package dev.basalt.format.files.write;

import org.jspecify.annotations.NullMarked;
