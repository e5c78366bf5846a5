package dev.basalt.engine.bind.transfer;

import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.CatalogView;
import dev.basalt.engine.connector.ExternalTable;
import dev.basalt.engine.connector.Macro;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.syntax.tree.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a database holds, without the application's own tables. Each entry comes after those that it names, unless they form a cycle. */
final class DatabaseContents {
    private static final List<Namespace> KINDS =
            List.of(Namespace.TYPE, Namespace.SEQUENCE, Namespace.MACRO, Namespace.RELATION);

    private final String catalog;
    private final CatalogView view;
    private final List<Found<CatalogEntry>> entries = new ArrayList<>();
    private final Map<Key, Integer> positions = new HashMap<>();

    private record Key(String schema, Namespace namespace, String name) {
        static Key of(Found<? extends CatalogEntry> found) {
            return new Key(
                    found.schema().schema(),
                    found.entry().namespace(),
                    found.entry().name());
        }
    }

    private record Visit(Found<CatalogEntry> found, Iterator<Found<CatalogEntry>> needs) {}

    DatabaseContents(String catalog, CatalogResolver catalogs) {
        this.catalog = catalog;
        this.view = catalogs.snapshot().catalog(catalog).orElseThrow();
        Set<Key> seen = new HashSet<>();
        for (Namespace namespace : KINDS) {
            for (Schema schema : view.schemas()) {
                schema.entries(namespace)
                        .forEach(entry -> add(new Found<>(new SchemaName(catalog, schema.name()), entry), seen));
            }
        }
    }

    /** All but {@code main}. */
    List<String> schemas() {
        return view.schemas().stream()
                .map(Schema::name)
                .filter(name -> !Names.same(name, Catalog.MAIN_SCHEMA))
                .toList();
    }

    List<Found<CatalogEntry>> entries() {
        return entries;
    }

    List<Found<Table>> tables() {
        return entries.stream()
                .filter(found -> found.entry() instanceof Table)
                .map(found -> new Found<>(found.schema(), (Table) found.entry()))
                .toList();
    }

    /** The foreign keys that close a cycle, and so refer to a table that comes later. */
    List<Constraint.ForeignKey> forwardKeys(Found<Table> table) {
        int own = positions.getOrDefault(Key.of(table), 0);
        return table.entry().definition().constraints(Constraint.ForeignKey.class).stream()
                .filter(key -> find(Namespace.RELATION, key.table(), table.schema())
                        .filter(parent -> positions.getOrDefault(Key.of(parent), 0) > own)
                        .isPresent())
                .toList();
    }

    /** Depth first, without recursion, since a chain of foreign keys can be as long as there are tables. */
    private void add(Found<CatalogEntry> first, Set<Key> seen) {
        Deque<Visit> open = new ArrayDeque<>();
        Consumer<Found<CatalogEntry>> enter = found -> {
            if (!(found.entry() instanceof ExternalTable) && seen.add(Key.of(found))) {
                open.push(new Visit(found, needs(found).iterator()));
            }
        };
        enter.accept(first);
        while (!open.isEmpty()) {
            TaskContext.checkpoint();
            if (open.getFirst().needs().hasNext()) {
                enter.accept(open.getFirst().needs().next());
            } else {
                Found<CatalogEntry> done = open.pop().found();
                positions.put(Key.of(done), entries.size());
                entries.add(done);
            }
        }
    }

    private List<Found<CatalogEntry>> needs(Found<CatalogEntry> found) {
        List<Object> trees = new ArrayList<>();
        switch (found.entry()) {
            case Table table -> {
                trees.addAll(table.definition().constraints());
                for (TableColumn column : table.definition().columns()) {
                    Stream.of(column.defaultValue(), column.generated())
                            .filter(Objects::nonNull)
                            .forEach(trees::add);
                }
            }
            case View stored -> trees.add(stored.query());
            case Macro macro -> trees.addAll(macro.overloads());
            default -> {}
        }
        List<Found<CatalogEntry>> needs = new ArrayList<>();
        collect(
                trees,
                List.of(),
                (namespace, name) -> find(namespace, name, found.schema()).ifPresent(needs::add));
        return needs;
    }

    /** Types and sequences name nothing, and come first anyway. {@code commonTables} hide the relations of their names. */
    private static void collect(Object tree, List<String> commonTables, BiConsumer<Namespace, Name> named) {
        Trees.rewrite(tree, node -> {
            switch (node) {
                case QueryNode.With with -> {
                    List<String> visible = new ArrayList<>(commonTables);
                    for (QueryNode.CommonTable table : with.tables()) {
                        List<String> before = List.copyOf(visible);
                        visible.add(table.name());
                        collect(table.query(), with.recursive() ? visible : before, named);
                    }
                    collect(with.body(), visible, named);
                    return with;
                }
                case TableRef.Table table
                when table.name().parts().size() > 1
                        || Names.indexOf(commonTables, table.name().last()) < 0 ->
                    named.accept(Namespace.RELATION, table.name());
                case TableRef.Function call
                when call.name().equals("query_table") && call.arguments().size() == 1 -> {
                    if (call.arguments().getFirst() instanceof Expr.StringLiteral(String text, int position)) {
                        named.accept(Namespace.RELATION, Name.of(text, position));
                    } else if (call.arguments().getFirst()
                            instanceof Expr.ColumnRef(List<String> parts, int position)) {
                        named.accept(Namespace.RELATION, new Name(parts, position));
                    }
                }
                case TableRef.Function call ->
                    named.accept(Namespace.MACRO, Name.of(call.qualifier(), call.name(), call.position()));
                case Expr.FunctionCall call ->
                    named.accept(Namespace.MACRO, Name.of(call.qualifier(), call.name(), call.position()));
                case Constraint.ForeignKey key -> named.accept(Namespace.RELATION, key.table());
                default -> {}
            }
            return null;
        });
    }

    /** A qualifier that is no schema is a database, or the receiver of a dot call. */
    private Optional<Found<CatalogEntry>> find(Namespace namespace, Name name, SchemaName home) {
        List<String> schemas = !name.qualifier().isEmpty()
                        && view.schema(name.qualifier().getLast()).isPresent()
                ? List.of(name.qualifier().getLast())
                : List.of(home.schema(), Catalog.MAIN_SCHEMA);
        return schemas.stream()
                .flatMap(schema -> view.schema(schema).stream())
                .flatMap(schema -> schema
                        .find(namespace, name.last())
                        .map(entry -> new Found<>(new SchemaName(catalog, schema.name()), entry))
                        .stream())
                .findFirst();
    }
}
