package dev.basalt.engine.bind.scope;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.StructBinder;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that a FROM clause offers, in the order in which a star lists them. */
public final class Scope {
    public static final Scope EMPTY = new Scope(List.of());

    private final List<Entry> entries;
    private final NameIndex<Entry> byName;
    private @Nullable List<Entry> wholeStar;
    private @Nullable Set<Column> columns;

    public Scope(List<Entry> entries) {
        this.entries = entries;
        this.byName = new NameIndex<>(entries, Entry::name, Entry::synonym);
    }

    public List<Entry> entries() {
        return entries;
    }

    /** The entries that answer to a name, whatever their table. */
    public List<Entry> named(String name) {
        return byName.named(name);
    }

    /** Those of {@link #star} that answer to a name. */
    public List<Entry> starred(List<String> qualifier, String name) {
        return named(name).stream()
                .filter(entry -> entry.listed && entry.isIn(qualifier))
                .toList();
    }

    /**
     * @param schema that of a table or view which goes by its own name. An alias, a common table and a subquery have none
     * @param table absent for the column that USING makes of two, and for a query that has no name
     * @param hidden whether USING has replaced it, so that only its table's name finds it
     * @param synonym a second name that finds it
     * @param listed false for one that no star includes, and that gives way to any other of its name
     */
    public record Entry(
            @Nullable SchemaName schema,
            @Nullable String table,
            String name,
            Column column,
            boolean hidden,
            String synonym,
            boolean listed) {
        public Entry(@Nullable String table, String name, Column column, boolean hidden, String synonym) {
            this(null, table, name, column, hidden, synonym, true);
        }

        public Entry(@Nullable String table, String name, Column column, boolean hidden) {
            this(table, name, column, hidden, name);
        }

        boolean answersTo(String wanted) {
            return Names.same(name, wanted) || Names.same(synonym, wanted);
        }

        public boolean isIn(List<String> qualifier) {
            return qualifier.isEmpty()
                    ? !hidden
                    : table != null
                            && Names.same(table, qualifier.getLast())
                            && isInSchema(qualifier.subList(0, qualifier.size() - 1));
        }

        /** The database's name alone stands for any of its schemas. */
        private boolean isInSchema(List<String> path) {
            if (path.isEmpty() || schema == null) {
                return path.isEmpty();
            }
            return path.size() == 1
                    ? Names.same(path.getFirst(), schema.schema()) || Names.same(path.getFirst(), schema.catalog())
                    : path.size() == 2
                            && Names.same(path.getFirst(), schema.catalog())
                            && Names.same(path.getLast(), schema.schema());
        }

        public Entry hide() {
            return new Entry(schema, table, name, column, true, synonym, listed);
        }

        /** The longest name that finds it. */
        public List<String> path() {
            return schema == null
                    ? Stream.of(table, name).filter(Objects::nonNull).toList()
                    : List.of(schema.catalog(), schema.schema(), Objects.requireNonNull(table), name);
        }

        /** Its name, with as much of its table's home as tells it from the other. */
        String nameBeside(Entry other) {
            int skipped =
                    schema == null || (other.schema != null && !schema.catalog().equals(other.schema.catalog()))
                            ? 0
                            : schema.schema().equals(Catalog.MAIN_SCHEMA) ? 2 : 1;
            return String.join(".", path().subList(skipped, path().size()));
        }
    }

    /** A column, and the names of the fields that follow its own. */
    record Match(Entry entry, List<String> fields) {}

    public static Scope of(@Nullable String table, BoundStatement.Query query) {
        List<Entry> entries = new ArrayList<>();
        for (int index = 0; index < query.columns().size(); index++) {
            entries.add(
                    new Entry(table, query.names().get(index), query.columns().get(index), false));
        }
        return new Scope(entries);
    }

    public Scope inSchema(SchemaName schema) {
        return new Scope(entries.stream()
                .map(entry -> new Entry(
                        schema, entry.table, entry.name, entry.column, entry.hidden, entry.synonym, entry.listed))
                .toList());
    }

    public Scope unlist(Set<Column> unlisted) {
        return new Scope(entries.stream()
                .map(entry -> unlisted.contains(entry.column)
                        ? new Entry(
                                entry.schema, entry.table, entry.name, entry.column, entry.hidden, entry.synonym, false)
                        : entry)
                .toList());
    }

    public Scope plus(Scope other) {
        List<Entry> both = new ArrayList<>(entries);
        both.addAll(other.entries);
        return new Scope(both);
    }

    /** What {@code *} or {@code qualifier.*} stands for. */
    public List<Entry> star(List<String> qualifier) {
        if (!qualifier.isEmpty()) {
            return listedIn(qualifier);
        }
        if (wholeStar == null) {
            wholeStar = listedIn(qualifier);
        }
        return wholeStar;
    }

    private List<Entry> listedIn(List<String> qualifier) {
        TaskContext.checkpoint();
        return entries.stream()
                .filter(entry -> entry.listed && entry.isIn(qualifier))
                .toList();
    }

    /** As {@link #star}, but fails if the name is that of tables in several schemas. */
    public List<Entry> row(List<String> qualifier) {
        List<Entry> row = star(qualifier);
        List<SchemaName> homes = row.stream()
                .map(Entry::schema)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        List<String> schemas = homes.stream()
                .map(home -> homes.stream().allMatch(other -> other.catalog().equals(home.catalog()))
                        ? home.schema()
                        : home.toString())
                .toList();
        if (!qualifier.isEmpty() && schemas.size() > 1) {
            String table = qualifier.getLast();
            throw ErrorCode.NAME.error("table \"%s\" is ambiguous: it could be \"%s.%s\" or \"%s.%s\""
                    .formatted(table, schemas.get(0), table, schemas.get(1), table));
        }
        return row;
    }

    /** The column that the longest start of a dotted name finds, if any does. */
    @Nullable
    Match match(List<String> parts) {
        for (int position = parts.size() - 1; position >= 0; position--) {
            Entry entry = find(parts.subList(0, position), parts.get(position));
            List<String> fields = parts.subList(position + 1, parts.size());
            if (entry != null
                    && (fields.isEmpty()
                            || StructBinder.hasFields(entry.column().type()))) {
                return new Match(entry, fields);
            }
        }
        return null;
    }

    /** What {@code path.*} stands for where the path leads to a struct: an entry for each field, all with the column that holds it. */
    public List<Entry> fields(List<String> path) {
        Match match = match(path);
        if (match == null) {
            return List.of();
        }
        Column column = match.entry().column();
        Type type = column.type();
        for (String field : match.fields()) {
            type = type.indexOf(field) < 0 ? Type.NULL : type.member(type.indexOf(field));
        }
        return type.members().stream()
                .filter(field -> !field.name().isEmpty())
                .map(field -> new Entry(path.getLast(), field.name(), column, false))
                .toList();
    }

    /** The one column of that name, if there is any. */
    public @Nullable Entry find(List<String> qualifier, String name) {
        List<Entry> candidates = named(name);
        Entry found = find(candidates, qualifier, name, true);
        return found != null ? found : find(candidates, qualifier, name, false);
    }

    private static @Nullable Entry find(List<Entry> candidates, List<String> qualifier, String name, boolean listed) {
        Entry found = null;
        for (Entry entry : candidates) {
            if (entry.listed == listed && entry.isIn(qualifier)) {
                if (found != null) {
                    throw ErrorCode.NAME.error("column \"%s\" is ambiguous: it could be \"%s\" or \"%s\""
                            .formatted(name, found.nameBeside(entry), entry.nameBeside(found)));
                }
                found = entry;
            }
        }
        return found;
    }

    public List<String> names(List<String> qualifier) {
        return star(qualifier).stream().map(Entry::name).toList();
    }

    public List<String> tables() {
        return entries.stream()
                .map(Entry::table)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    public boolean has(Column column) {
        if (columns == null) {
            columns = entries.stream().map(Entry::column).collect(Collectors.toUnmodifiableSet());
        }
        return columns.contains(column);
    }
}
