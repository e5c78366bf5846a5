/** Reads and writes files on this machine, and publishes them atomically. */
@NullMarked
package dev.basalt.format.storage.local;

import org.jspecify.annotations.NullMarked;
