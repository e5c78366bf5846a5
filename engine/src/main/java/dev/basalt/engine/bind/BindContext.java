package dev.basalt.engine.bind;

import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.macro.MacroExpander;
import dev.basalt.engine.bind.macro.RepeatedArguments;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.connector.FileRead;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.ClockReading;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.ParameterValues;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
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

    private final CatalogResolver catalogs;
    private final Ids ids;
    private final ParameterValues parameters;
    private final SessionAccess session;

    /** Whether the plan is to be run again with other values of its parameters. */
    private final boolean prepared;

    private final boolean hasParameters;
    private final MacroExpander macros = new MacroExpander();
    private final RepeatedArguments repeats = new RepeatedArguments();

    private final Set<Column> unlisted = new HashSet<>();
    private final Map<Column, String> refusals = new HashMap<>();
    private final Set<QualifiedName> openViews = new HashSet<>();

    public BindContext(
            CatalogResolver catalogs, Ids ids, ParameterValues parameters, boolean prepared, SessionAccess session) {
        this(catalogs, ids, parameters, prepared, true, session);
    }

    private BindContext(
            CatalogResolver catalogs,
            Ids ids,
            ParameterValues parameters,
            boolean prepared,
            boolean hasParameters,
            SessionAccess session) {
        this.catalogs = catalogs;
        this.ids = ids;
        this.parameters = parameters;
        this.prepared = prepared;
        this.hasParameters = hasParameters;
        this.session = session;
    }

    /** A context for an expression that outlives its statement. */
    public BindContext withoutParameters() {
        return new BindContext(catalogs, ids, parameters, false, false, session);
    }

    public SessionAccess session() {
        return session;
    }

    /** A table's CHECKs and generated columns mean the same on every connection. */
    public DefaultOrder defaultOrder() {
        return hasParameters ? session.defaultOrder() : DefaultOrder.STANDARD;
    }

    public RepeatedArguments repeats() {
        return repeats;
    }

    /** Counts nodes of the plan against the memory limit. Views, macros and stars make more of them than the text shows. */
    public void charge(int nodes) {
        session.charge((long) nodes * BYTES_PER_NODE);
    }

    public MacroExpander macros() {
        return macros;
    }

    /** The instant at which the transaction began. With {@code free}, the plan need not know it. */
    public Expression now(boolean free) {
        return free && prepared
                ? parameters.unpinned(ParameterValues.CLOCK)
                : new Expression.Constant(parameters.pin(ParameterValues.CLOCK));
    }

    public CatalogResolver catalogs() {
        return catalogs;
    }

    public UserFunctions functions() {
        return session.functions();
    }

    public Ids ids() {
        return ids;
    }

    /** With {@code free}, the plan need not know the value. */
    public Expression parameter(Expr.Parameter parameter, boolean free) {
        if (!openViews.isEmpty()) {
            throw ErrorCode.BINDING.error("a view cannot have parameters", parameter.position());
        }
        if (!hasParameters || !parameters.has(parameter.index())) {
            return Optional.ofNullable(parameter.name())
                    .flatMap(name -> session.variable(Names.key(name)))
                    .map(Expression.Constant::new)
                    .orElseThrow(() -> ErrorCode.BINDING.error(
                            "parameter " + parameter.index() + " has no value", parameter.position()));
        }
        return ClockReading.unpacked(
                free && prepared
                        ? parameters.unpinned(parameter.index())
                        : new Expression.Constant(parameters.pin(parameter.index())));
    }

    /** The table that a bare path stands for. */
    public TableSource read(FileFormat format, String path) {
        return read(format, format.functionNames().getFirst(), List.of(path), Map.of(), List.of());
    }

    public TableSource read(
            FileFormat format, String function, List<String> paths, Map<String, Value> options, List<Field> target) {
        return session.read(new FileRead(format, function, paths, options, target), this::typeNamed);
    }

    public Type typeNamed(String name) {
        try {
            return TypeNames.resolve(Parser.parseType(name), catalogs);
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
    public BoundStatement.Query bindView(View view, SchemaName schema) {
        QualifiedName key = schema.resolve(Names.key(view.name()));
        if (openViews.size() == MAX_VIEW_DEPTH) {
            throw ErrorCode.LIMIT_EXCEEDED.error("views are nested more than " + MAX_VIEW_DEPTH + " deep");
        }
        if (!openViews.add(key)) {
            throw ErrorCode.BINDING.error("view \"" + view.name() + "\" is defined in terms of itself");
        }
        try {
            return Names.renamed(
                    catalogs.within(schema, () -> QueryBinder.bind(view.query(), Environment.of(this))),
                    view.columns(),
                    view.name());
        } finally {
            openViews.remove(key);
        }
    }
}
