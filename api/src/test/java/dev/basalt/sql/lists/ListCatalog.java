package dev.basalt.sql.lists;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.CatalogState;
import dev.basalt.engine.connector.CatalogTransaction;
import dev.basalt.engine.connector.CatalogView;
import dev.basalt.engine.connector.ChangeWriter;
import dev.basalt.engine.connector.Conflicts;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.ErrorCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** A list of schemas, which each commit replaces. Of two transactions that change it at the same time, only the first commits. */
final class ListCatalog implements Catalog {
    private final boolean readOnly;

    /** Held from a transaction's {@code prepare} to its end. */
    private final Semaphore committing = new Semaphore(1);

    private volatile Version committed = new Version(List.of(new ListSchema(MAIN_SCHEMA, List.of())), new Object());
    private volatile boolean detached;

    /** {@code definitions} stays the same object for as long as only rows change. */
    private record Version(List<ListSchema> schemas, Object definitions) {}

    ListCatalog(boolean readOnly) {
        this.readOnly = readOnly;
    }

    @Override
    public CatalogTransaction begin(boolean autoCommit) {
        return new ListTransaction();
    }

    @Override
    public void close() {
        detached = true;
    }

    private record State(Version version, Consumer<Version> restorer) implements CatalogState {
        @Override
        public List<Schema> schemas() {
            return version.schemas.stream()
                    .sorted(Comparator.comparing(Schema::name, String.CASE_INSENSITIVE_ORDER))
                    .map(Schema.class::cast)
                    .toList();
        }

        @Override
        public Optional<Schema> schema(String name) {
            return schemas().stream()
                    .filter(schema -> schema.name().equalsIgnoreCase(name))
                    .findFirst();
        }

        @Override
        public Optional<Object> definitionsVersion() {
            return Optional.of(version.definitions);
        }

        @Override
        public void restore() {
            restorer.accept(version);
        }
    }

    private final class ListTransaction implements CatalogTransaction {
        private final Version first = committed;
        private volatile Version own = first;
        private final AtomicBoolean isPrepared = new AtomicBoolean();

        @Override
        public CatalogState state() {
            return new State(own, version -> own = version);
        }

        @Override
        public boolean isOutdated() {
            return committed != first;
        }

        @Override
        public void createSchema(String name) {
            change(schemas -> schemas.add(new ListSchema(name, List.of())), new Object());
        }

        @Override
        public void dropSchema(String name) {
            change(schemas -> schemas.remove(schema(name)), new Object());
        }

        @Override
        public void createTable(String schema, TableDefinition definition) {
            put(schema, new ListTable(definition, List.of(), 0));
        }

        @Override
        public void alterTable(String schema, String table, TableDefinition definition, List<Integer> sources) {
            ListTable altered = table(schema, table).altered(definition, sources);
            replace(schema(schema).without(Namespace.RELATION, table).with(altered), new Object());
        }

        @Override
        public void put(String schema, CatalogEntry entry) {
            replace(schema(schema).with(entry), new Object());
        }

        @Override
        public void drop(String schema, Namespace namespace, String name) {
            replace(schema(schema).without(namespace, name), new Object());
        }

        @Override
        public ChangeWriter write(String schema, String table, List<Integer> assigned, int threads) {
            return new ListWriter(
                    () -> table(schema, table), next -> replace(schema(schema).with(next), own.definitions), assigned);
        }

        /** Nothing need be noted, since {@link #prepare} fails after any other commit. */
        @Override
        public void requireUnchanged(String schema, String table) {}

        @Override
        public void prepare(Consumer<CatalogView> recheck) {
            committing.acquireUninterruptibly();
            isPrepared.set(true);
            if (committed != first || detached) {
                throw Conflicts.passing("another transaction has changed or detached the lists");
            }
        }

        @Override
        public void commit() {
            committed = own;
        }

        @Override
        public void close() {
            if (isPrepared.getAndSet(false)) {
                committing.release();
            }
        }

        private ListSchema schema(String name) {
            return (ListSchema) state().schema(name).orElseThrow();
        }

        private ListTable table(String schema, String name) {
            return (ListTable) schema(schema).table(name).orElseThrow();
        }

        private void replace(ListSchema schema, Object definitions) {
            change(schemas -> schemas.replaceAll(old -> old.name().equals(schema.name()) ? schema : old), definitions);
        }

        private void change(Consumer<List<ListSchema>> edit, Object definitions) {
            if (readOnly) {
                throw ErrorCode.READ_ONLY.error("the lists are attached read-only");
            }
            List<ListSchema> schemas = new ArrayList<>(own.schemas);
            edit.accept(schemas);
            own = new Version(schemas, definitions);
        }
    }
}
