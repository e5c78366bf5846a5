/** Reads files from web servers. */
@NullMarked
package dev.basalt.format.storage.http;

import org.jspecify.annotations.NullMarked;
