package dev.basalt.engine.bind;

import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.macro.MacroExpander;
import dev.basalt.engine.bind.macro.RepeatedArguments;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.catalog.CatalogEntry;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.catalog.View;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.FileFormat;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What all parts of one statement's binding share. */
public final class BindContext {
    private static final int MAX_VIEW_DEPTH = 100;

    /** What an expression or a column takes in the bound plan, the optimized one and the evaluators. */
    private static final int BYTES_PER_NODE = 256;

    private final Catalog catalog;
    private final Ids ids;
    private final List<Value> parameters;
    private final FileContext fileContext;
    private final Set<String> misjudged;
    private final SessionAccess host;
    /** The schema that is searched first: the session's, or that of the view which is being bound. */
    private Namespace home;

    private final MacroExpander macros = new MacroExpander();
    private final RepeatedArguments repeats = new RepeatedArguments();
    private final Map<MemoryTable, TableSource> snapshots = new HashMap<>();
    private final Set<Column> unlisted = new HashSet<>();
    private final Map<Column, String> refusals = new HashMap<>();
    private final Set<List<String>> openViews = new HashSet<>();
    private final Value now = Value.ofBits(Type.TIMESTAMPTZ, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));

    BindContext(
            Catalog catalog,
            Ids ids,
            List<Value> parameters,
            FileContext fileContext,
            Set<String> misjudged,
            SessionAccess host) {
        this.host = host;
        this.home = catalog.schema(List.of(host.schema())).orElse(catalog);
        this.catalog = catalog;
        this.ids = ids;
        this.parameters = parameters;
        this.fileContext = fileContext;
        this.misjudged = misjudged;
    }

    public BindContext withoutParameters() {
        return new BindContext(catalog, ids, List.of(), fileContext, misjudged, host);
    }

    public SessionAccess host() {
        return host;
    }

    public RepeatedArguments repeats() {
        return repeats;
    }

    /** Counts nodes of the plan against the memory limit. Views, macros and stars make more of them than the text shows. */
    public void charge(int nodes) {
        host.charge((long) nodes * BYTES_PER_NODE);
    }

    public MacroExpander macros() {
        return macros;
    }

    /** The rows of a table, which are the same wherever the statement reads it. */
    public TableSource snapshot(MemoryTable table) {
        return snapshots.computeIfAbsent(table, MemoryTable::snapshot);
    }

    /** The instant at which the statement began. */
    public Value now() {
        return now;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Namespace home() {
        return home;
    }

    /** The schema in which an object of this name is made. */
    public Namespace schemaFor(Name name) {
        try {
            return name.qualifier().isEmpty() ? home : catalog.requireSchema(name.qualifier());
        } catch (BasaltException error) {
            throw error.at(name.position());
        }
    }

    /** The schema that has the table or view of this name, if any does. */
    public Namespace schemaOf(Name name) {
        return name.qualifier().isEmpty() && home.find(name.last()).isEmpty() ? catalog : schemaFor(name);
    }

    public Optional<CatalogEntry> find(Name name) {
        return catalog.schema(name.qualifier())
                .flatMap(namespace -> schemaOf(name).find(name.last()));
    }

    public Ids ids() {
        return ids;
    }

    public Value parameter(Expr.Parameter parameter) {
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
    public TableSource read(FileFormat format, String path) {
        return read(format, format.functionNames().getFirst(), List.of(path), Map.of(), List.of());
    }

    public TableSource read(
            FileFormat format, String function, List<String> paths, Map<String, Value> options, List<Field> target) {
        return format.read(new ReadRequest(
                function, paths, options, target, this::typeNamed, misjudged, host::report, fileContext));
    }

    public Type typeNamed(String name) {
        try {
            return TypeNames.resolve(Parser.parseType(name), catalog);
        } catch (BasaltException error) {
            // Its position is one in the name.
            throw error.code().error("in the type '" + name + "': " + error.detail(), error);
        }
    }

    /** The columns of the scan that was just bound which a star leaves out. Whoever makes its scope removes them. */
    public Set<Column> unlisted() {
        return unlisted;
    }

    /** Marks a column that stands in for one which cannot be read. A star may pass it on, but nothing may use it. */
    public void refuse(Column column, String refusal) {
        refusals.put(column, refusal);
    }

    /** A new column that is refused if the original is. */
    public Column copy(Column column) {
        Column copy = ids.copy(column);
        String refusal = refusals.get(column);
        if (refusal != null) {
            refuse(copy, refusal);
        }
        return copy;
    }

    public void requireReadable(List<? extends Expression> used, int position) {
        for (Expression expression : used) {
            if (expression instanceof Column column && refusals.containsKey(column)) {
                throw ErrorCode.UNSUPPORTED.error(refusals.get(column), position);
            }
        }
    }

    /** Binds a view's query, which sees nothing of the statement around it. */
    public BoundStatement.Query bindView(View view, Namespace schema) {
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
