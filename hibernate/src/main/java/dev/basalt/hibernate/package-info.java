/** Hibernate ORM's dialect for Basalt. Hibernate chooses it by itself, through {@link dev.basalt.hibernate.BasaltDialectResolver}. */
@NullMarked
package dev.basalt.hibernate;

import org.jspecify.annotations.NullMarked;
