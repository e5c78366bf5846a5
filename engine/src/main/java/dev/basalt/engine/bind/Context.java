package dev.basalt.engine.bind;

import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.catalog.CatalogEntry;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.catalog.View;
import dev.basalt.engine.data.BasaltException;
import dev.basalt.engine.data.ErrorCode;
import dev.basalt.engine.data.Type;
import dev.basalt.engine.data.Value;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.source.Facilities;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileFormat;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.Expr;
import dev.basalt.engine.syntax.Name;
import dev.basalt.engine.syntax.Parser;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What all parts of one statement's binding share. */
final class Context {
    private static final int MAX_VIEW_DEPTH = 100;

    /** What an expression or a column takes in the bound plan, the optimized one and the evaluators. */
    private static final int BYTES_PER_NODE = 256;

    private final Catalog catalog;
    private final Ids ids;
    private final List<Value> parameters;
    private final Facilities facilities;
    private final Set<String> misjudged;
    private final Host host;
    /** The schema that is searched first: the session's, or that of the view which is being bound. */
    private Namespace home;

    private final Macros macros = new Macros();
    private final RepeatedArguments repeats = new RepeatedArguments();
    private final Map<MemoryTable, TableSource> snapshots = new HashMap<>();
    private final Set<Column> unlisted = new HashSet<>();
    private final Map<Column, String> refusals = new HashMap<>();
    private final Set<List<String>> openViews = new HashSet<>();
    private final Value now = Value.ofBits(Type.TIMESTAMPTZ, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));

    Context(Catalog catalog, Ids ids, List<Value> parameters, Facilities facilities, Set<String> misjudged, Host host) {
        this.host = host;
        this.home = catalog.schema(List.of(host.schema())).orElse(catalog);
        this.catalog = catalog;
        this.ids = ids;
        this.parameters = parameters;
        this.facilities = facilities;
        this.misjudged = misjudged;
    }

    Context withoutParameters() {
        return new Context(catalog, ids, List.of(), facilities, misjudged, host);
    }

    Host host() {
        return host;
    }

    void checkCancelled() {
        facilities.checkpoint().run();
    }

    RepeatedArguments repeats() {
        return repeats;
    }

    /** Counts nodes of the plan against the memory limit. Views, macros and stars make more of them than the text shows. */
    void charge(int nodes) {
        host.charge((long) nodes * BYTES_PER_NODE);
    }

    Macros macros() {
        return macros;
    }

    /** The rows of a table, which are the same wherever the statement reads it. */
    TableSource snapshot(MemoryTable table) {
        return snapshots.computeIfAbsent(table, MemoryTable::snapshot);
    }

    /** The instant at which the statement began. */
    Value now() {
        return now;
    }

    Catalog catalog() {
        return catalog;
    }

    Namespace home() {
        return home;
    }

    /** The schema in which an object of this name is made. */
    Namespace schemaFor(Name name) {
        try {
            return name.qualifier().isEmpty() ? home : catalog.requireSchema(name.qualifier());
        } catch (BasaltException error) {
            throw error.at(name.position());
        }
    }

    /** The schema that has the table or view of this name, if any does. */
    Namespace schemaOf(Name name) {
        return name.qualifier().isEmpty() && home.find(name.last()).isEmpty() ? catalog : schemaFor(name);
    }

    Optional<CatalogEntry> find(Name name) {
        return catalog.schema(name.qualifier())
                .flatMap(namespace -> schemaOf(name).find(name.last()));
    }

    Ids ids() {
        return ids;
    }

    Value parameter(Expr.Parameter parameter) {
        if (!openViews.isEmpty()) {
            throw ErrorCode.BINDING.error("a view cannot have parameters", parameter.position());
        }
        if (parameter.index() > parameters.size()) {
            return Optional.ofNullable(parameter.name())
                    .flatMap(name -> host.variable(Names.key(name)))
                    .orElseThrow(() -> ErrorCode.BINDING.error(
                            "parameter " + parameter.index() + " has no value", parameter.position()));
        }
        return parameters.get(parameter.index() - 1);
    }

    /** The table that a bare path stands for. */
    TableSource read(FileFormat format, String path) {
        return read(format, format.functionNames().getFirst(), List.of(path), Map.of(), List.of());
    }

    TableSource read(
            FileFormat format, String function, List<String> paths, Map<String, Value> options, List<Field> target) {
        return format.read(new ReadRequest(
                function, paths, options, target, this::typeNamed, misjudged, host::report, facilities));
    }

    Type typeNamed(String name) {
        try {
            return Types.resolve(Parser.parseType(name), catalog);
        } catch (BasaltException error) {
            // Its position is one in the name.
            throw error.code().error("in the type '" + name + "': " + error.detail(), error);
        }
    }

    /** The columns of the scan that was just bound which a star leaves out. Whoever makes its scope removes them. */
    Set<Column> unlisted() {
        return unlisted;
    }

    /** Marks a column that stands in for one which cannot be read. A star may pass it on, but nothing may use it. */
    void refuse(Column column, String refusal) {
        refusals.put(column, refusal);
    }

    /** A new column that is refused if the original is. */
    Column copy(Column column) {
        Column copy = ids.copy(column);
        String refusal = refusals.get(column);
        if (refusal != null) {
            refuse(copy, refusal);
        }
        return copy;
    }

    void requireReadable(List<? extends Expression> used, int position) {
        for (Expression expression : used) {
            if (expression instanceof Column column && refusals.containsKey(column)) {
                throw ErrorCode.UNSUPPORTED.error(refusals.get(column), position);
            }
        }
    }

    /** Binds a view's query, which sees nothing of the statement around it. */
    BoundStatement.Query bindView(View view, Namespace schema) {
        List<String> key = List.of(schema.name(), Names.key(view.name()));
        Namespace around = home;
        if (openViews.size() == MAX_VIEW_DEPTH) {
            throw ErrorCode.LIMIT_EXCEEDED.error("views are nested more than " + MAX_VIEW_DEPTH + " deep");
        }
        if (!openViews.add(key)) {
            throw ErrorCode.BINDING.error("view \"" + view.name() + "\" is defined in terms of itself");
        }
        try {
            home = schema;
            return Names.renamed(QueryBinder.bind(view.query(), Environment.of(this)), view.columns(), view.name());
        } finally {
            openViews.remove(key);
            home = around;
        }
    }
}
