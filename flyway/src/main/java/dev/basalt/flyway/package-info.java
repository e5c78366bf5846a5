/** Flyway's plug-in for Basalt. Flyway finds {@link dev.basalt.flyway.BasaltDatabaseType} on the class path. */
@NullMarked
package dev.basalt.flyway;

import org.jspecify.annotations.NullMarked;
