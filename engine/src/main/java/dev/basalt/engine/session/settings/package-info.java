/** What SET can change, and the values that a connection and a statement have. */
@NullMarked
package dev.basalt.engine.session.settings;

import org.jspecify.annotations.NullMarked;
