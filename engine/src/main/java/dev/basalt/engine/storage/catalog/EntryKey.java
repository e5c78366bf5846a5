package dev.basalt.engine.storage.catalog;

import dev.basalt.engine.connector.Namespace;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The place of an entry in a catalog, or of a schema itself. Keys sort by schema, then by namespace, and then by name.
 *
 * @param namespace the ordinal of a {@link Namespace}, or -1 for the schema itself
 */
public record EntryKey(String schema, int namespace, String name) implements Comparable<EntryKey> {
    public static EntryKey of(String schema, Namespace namespace, String name) {
        return new EntryKey(schema.toLowerCase(Locale.ROOT), namespace.ordinal(), name.toLowerCase(Locale.ROOT));
    }

    public static EntryKey ofTable(String schema, String name) {
        return of(schema, Namespace.RELATION, name);
    }

    public static EntryKey ofSchema(String schema) {
        return new EntryKey(schema.toLowerCase(Locale.ROOT), -1, "");
    }

    public boolean isSchema() {
        return namespace < 0;
    }

    /** A key after all of this one's schema. */
    EntryKey endOfSchema() {
        return new EntryKey(schema, Integer.MAX_VALUE, "");
    }

    @Override
    public int compareTo(EntryKey other) {
        int order = schema.compareTo(other.schema);
        return order != 0
                ? order
                : namespace != other.namespace
                        ? Integer.compare(namespace, other.namespace)
                        : name.compareTo(other.name);
    }

    /** Spelled out, since each small statement uses it, and the generated form is slow until it is fully compiled. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EntryKey that
                && namespace == that.namespace
                && name.equals(that.name)
                && schema.equals(that.schema);
    }

    @Override
    public int hashCode() {
        return name.hashCode() * 31 + schema.hashCode();
    }

    @Override
    public String toString() {
        return isSchema() ? "schema \"" + schema + "\"" : "\"" + name + "\"";
    }
}
