package dev.basalt.engine.bind.transfer;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.Binder;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.BoundStatement.Step;
import dev.basalt.engine.bind.SessionAccess;
import dev.basalt.engine.bind.change.CopyBinder;
import dev.basalt.engine.bind.define.CreateBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.parse.Scripts;
import dev.basalt.engine.syntax.tree.Alteration;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The steps of IMPORT DATABASE. The folder may come from anyone, so its scripts can only add to the one database, change what they
 * have made themselves, and read files beside them. All of that is checked before the first step runs.
 */
final class ImportScript {
    /** A file in the folder itself, and no pattern. */
    private static final Pattern FILE_NAME = Pattern.compile("(?!\\.{1,2}$)[^*?\\[:%#]+");

    private final String target;
    private final String folder;
    private final List<Step> steps = new ArrayList<>();

    /** What has to wait until the rows are there. */
    private final List<Step> foreignKeys = new ArrayList<>();

    /** What comes after every step that binds a default. */
    private final List<Step> finishing = new ArrayList<>();

    private final Set<Made> made = new HashSet<>();

    /** The namespace of an index is null. */
    private record Made(@Nullable Namespace namespace, String schema, String name) {
        static Made of(Statement.ObjectKind kind, Name name) {
            return new Made(
                    kind == Statement.ObjectKind.INDEX ? null : Namespace.of(kind),
                    Identifiers.folded(name.qualifier().getLast()),
                    Identifiers.folded(name.last()));
        }
    }

    ImportScript(String target, String folder) {
        this.target = target;
        this.folder = folder;
    }

    List<Step> steps(BindContext context) {
        read(ExportScript.SCHEMA_FILE, context, this::define);
        read(ExportScript.LOAD_FILE, context, this::load);
        return Stream.of(steps, foreignKeys, finishing).flatMap(List::stream).toList();
    }

    private void read(String file, BindContext context, BiConsumer<Statement, String> action) {
        SessionAccess session = context.session();
        String script = TransferBinder.folders()
                .read(TransferBinder.inFolder(folder, file), session.fileContext(), bytes -> session.charge(3 * bytes));
        int line = 1;
        int counted = 0;
        for (Scripts.Piece piece : Scripts.split(script)) {
            for (; counted < piece.offset(); counted++) {
                line += script.charAt(counted) == '\n' ? 1 : 0;
            }
            String origin = file + ", line " + line;
            try {
                Parser.Parsed parsed = Parser.parse(piece.sql(), session::charge);
                if (parsed.parameters() > 0) {
                    throw refusal("a parameter");
                }
                action.accept(parsed.statement(), origin);
            } catch (BasaltException error) {
                throw Step.failure(origin, error);
            }
        }
    }

    private void define(Statement statement, String origin) {
        if (statement instanceof Statement.Alter alter
                && alter.alteration() instanceof Alteration.AddConstraint(Constraint constraint, boolean lenient)) {
            Name table = own(Statement.ObjectKind.TABLE, alter.name());
            String index = constraint.indexName();
            if (index != null) {
                made.add(Made.of(Statement.ObjectKind.INDEX, Name.of(table.qualifier(), index, table.position())));
            } else if (!(constraint instanceof Constraint.ForeignKey)) {
                throw refusal("this statement");
            }
            Statement added = new Statement.Alter(
                    alter.kind(), table, false, new Alteration.AddConstraint(constraint, false), alter.position());
            (index == null ? foreignKeys : steps).add(new Step(origin, binder -> binder.bind(added)));
        } else {
            steps.add(new Step(origin, definition(statement, origin)));
        }
    }

    private Function<Binder, BoundStatement> definition(Statement statement, String origin) {
        Statement.OnConflict fail = Statement.OnConflict.FAIL;
        int position = statement.position();
        return switch (statement) {
            case Statement.CreateSchema create
            when create.name().qualifier().isEmpty() -> {
                Name name = Name.of(List.of(target), create.name().last(), position);
                yield binder -> binder.bind(new Statement.CreateSchema(name, true, position));
            }
            case Statement.CreateType create
            when create.type() != null && isPlain(create.onConflict(), create.temporary()) -> {
                Name name = make(Statement.ObjectKind.TYPE, create.name());
                yield within(name, new Statement.CreateType(name, create.type(), null, fail, false, position));
            }
            case Statement.CreateMacro create
            when isPlain(create.onConflict(), create.temporary()) -> {
                Name name = make(Statement.ObjectKind.MACRO, create.name());
                yield within(name, new Statement.CreateMacro(name, create.overloads(), fail, false, position));
            }
            case Statement.CreateSequence create
            when isPlain(create.onConflict(), create.temporary()) ->
                sequence(make(Statement.ObjectKind.SEQUENCE, create.name()), create);
            case Statement.CreateTable create
            when isPlain(create.onConflict(), create.temporary()) ->
                table(make(Statement.ObjectKind.TABLE, create.name()), create, origin);
            case Statement.CreateView create
            when isPlain(create.onConflict(), create.temporary()) -> {
                // Binding a view would read the files that it names, and need the application's tables and functions.
                Name name = make(Statement.ObjectKind.VIEW, create.name());
                View view = new View(name.last(), create.columns(), create.query(), Comments.NONE);
                yield binder -> BoundStatement.Write.of(
                        List.of(CreateBinder.unchecked(home(name, binder), view, binder.context())));
            }
            case Statement.Comment comment -> comment(own(comment.kind(), comment.name()), comment);
            case Statement.SetVariable set
            when set.value() instanceof Expr.FunctionCall call
                    && call.name().equals("nextval")
                    && call.arguments().size() == 1
                    && call.arguments().getFirst() instanceof Expr.StringLiteral text ->
                draw(own(Statement.ObjectKind.SEQUENCE, Name.of(text.value(), position)));
            default -> throw refusal("this statement");
        };
    }

    /** DuckDB gives a sequence that has ended a START beyond its last number. */
    private Function<Binder, BoundStatement> sequence(Name name, Statement.CreateSequence create) {
        Map<String, BigInteger> numbers = new HashMap<>();
        create.options().forEach((option, value) -> {
            if (!(value instanceof Expr.NumberLiteral number
                    && number.kind() == Expr.NumberKind.INTEGER
                    && number.text().length() < 40)) {
                throw refusal("a " + option + " that is no whole number");
            }
            numbers.put(option, new BigInteger(number.text()));
        });
        int direction = numbers.getOrDefault("INCREMENT", BigInteger.ONE).signum();
        String limit = direction > 0 ? "MAXVALUE" : "MINVALUE";
        BigInteger start = numbers.get("START");
        BigInteger last = numbers.get(limit);
        boolean ended = start != null && last != null && start.compareTo(last) == direction;
        Map<String, Expr> options = new HashMap<>(create.options());
        if (ended) {
            options.put("START", Objects.requireNonNull(options.get(limit)));
            finishing.add(new Step("", draw(name)));
        }
        return within(
                name,
                new Statement.CreateSequence(
                        name, options, create.cycles(), Statement.OnConflict.FAIL, false, create.position()));
    }

    private static Function<Binder, BoundStatement> draw(Name name) {
        return binder -> {
            Found<CatalogEntry> found = binder.context().catalogs().require(Statement.ObjectKind.SEQUENCE, name);
            Sequence drawn = ((Sequence) found.entry()).copy();
            drawn.counter().skipTo(drawn.drawn() + 1);
            return replacement(found.schema(), drawn);
        };
    }

    /** A default may name a function that is gone, or not registered yet. The table then gets its defaults last, and unchecked. */
    private Function<Binder, BoundStatement> table(Name name, Statement.CreateTable create, String origin) {
        AtomicBoolean lacksDefaults = new AtomicBoolean();
        finishing.add(new Step(
                origin,
                binder ->
                        lacksDefaults.get() ? setDefaults(name, create.columns(), binder) : new BoundStatement.Idle()));
        Function<List<Statement.ColumnDefinition>, Statement> with = columns -> new Statement.CreateTable(
                name,
                columns,
                create.constraints(),
                create.options(),
                Statement.OnConflict.FAIL,
                false,
                create.position());
        return binder -> {
            try {
                return binder.bind(with.apply(create.columns()));
            } catch (BasaltException error) {
                if (error.code() != ErrorCode.NAME) {
                    throw error;
                }
                lacksDefaults.set(true);
                return binder.bind(with.apply(create.columns().stream()
                        .map(column -> new Statement.ColumnDefinition(
                                column.name(),
                                column.type(),
                                column.notNull(),
                                null,
                                column.generated(),
                                column.collation(),
                                column.position()))
                        .toList()));
            }
        };
    }

    private static BoundStatement setDefaults(Name name, List<Statement.ColumnDefinition> written, Binder binder) {
        Found<Table> found = binder.context().catalogs().writableTable(name);
        TableDefinition table = found.entry().definition();
        List<TableColumn> columns = new ArrayList<>();
        for (TableColumn column : table.columns()) {
            columns.add(new TableColumn(
                    column.name(),
                    column.type(),
                    column.notNull(),
                    written.get(columns.size()).defaultValue(),
                    column.generated()));
        }
        TableDefinition whole = new TableDefinition(
                table.name(), List.copyOf(columns), table.constraints(), table.keys(), table.comments());
        List<Integer> sources = IntStream.range(0, columns.size()).boxed().toList();
        return BoundStatement.Write.of(List.of(new BoundStatement.Definition(
                found.name(), catalog -> catalog.alterTable(found.schema().schema(), table.name(), whole, sources))));
    }

    /** The columns of a view are not known without binding it. */
    private static Function<Binder, BoundStatement> comment(Name name, Statement.Comment comment) {
        return binder -> {
            String column = comment.column();
            if (column != null
                    && binder.context()
                                    .catalogs()
                                    .find(Namespace.RELATION, name)
                                    .map(Found::entry)
                                    .orElse(null)
                            instanceof View view) {
                return replacement(
                        home(name, binder),
                        new View(
                                view.name(),
                                view.columns(),
                                view.query(),
                                view.comments().withColumn(column, comment.text())));
            }
            return binder.bind(new Statement.Comment(comment.kind(), name, column, comment.text(), comment.position()));
        };
    }

    /** Of a file's path only the name counts, so that the folder can be moved. */
    private void load(Statement statement, String origin) {
        if (!(statement instanceof Statement.CopyFrom copy)) {
            throw refusal("this statement");
        }
        Name table = own(Statement.ObjectKind.TABLE, copy.table());
        if (!(copy.path() instanceof Expr.StringLiteral(String path, int position))) {
            throw refusal("an expression as a file name");
        }
        String file = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        if (!FILE_NAME.matcher(file).matches()) {
            throw refusal("the file name " + Identifiers.quoteString(file));
        }
        for (Statement.CopyOption option : copy.options()) {
            if (option.name().contains("rejects")) {
                throw refusal("the option " + option.name());
            }
            if (!option.values().stream().allMatch(ImportScript::isLiteral)) {
                throw refusal("an expression as the option " + option.name());
            }
        }
        Statement.CopyFrom moved = new Statement.CopyFrom(
                table,
                copy.columns(),
                new Expr.StringLiteral(TransferBinder.inFolder(folder, file), position),
                copy.options(),
                copy.position());
        steps.add(new Step(
                origin,
                binder -> new BoundStatement.Write(
                        List.of(),
                        CopyBinder.from(
                                moved, Environment.of(binder.context()), TransferBinder.folders()::importOptions),
                        BoundStatement.Gives.NOTHING)));
    }

    private static BoundStatement replacement(SchemaName home, CatalogEntry entry) {
        return BoundStatement.Write.of(List.of(new BoundStatement.Definition(
                home.resolve(entry.name()), catalog -> catalog.put(home.schema(), entry))));
    }

    private static boolean isLiteral(Expr value) {
        return value instanceof Expr.StringLiteral
                || value instanceof Expr.NumberLiteral
                || value instanceof Expr.BooleanLiteral;
    }

    /** The types that a statement names are sought in its own schema first. */
    private static Function<Binder, BoundStatement> within(Name name, Statement statement) {
        return binder -> binder.context().catalogs().withinTable(home(name, binder), () -> binder.bind(statement));
    }

    private static SchemaName home(Name name, Binder binder) {
        return binder.context().catalogs().schemaFor(name, false);
    }

    private static boolean isPlain(Statement.OnConflict onConflict, boolean temporary) {
        return onConflict != Statement.OnConflict.REPLACE && !temporary;
    }

    private Name make(Statement.ObjectKind kind, Name written) {
        Name name = inTarget(written);
        made.add(Made.of(kind, name));
        return name;
    }

    private Name own(Statement.ObjectKind kind, Name written) {
        Name name = inTarget(written);
        if (!made.contains(Made.of(kind, name))) {
            throw refusal("a change to \"" + written + "\", which it has not made");
        }
        return name;
    }

    /** With all three parts, a name is out of the reach of the search path, of temporary objects and of other databases. */
    private Name inTarget(Name name) {
        if (name.parts().size() > 2) {
            throw refusal("the name of a database");
        }
        return new Name(
                List.of(
                        target,
                        name.qualifier().isEmpty()
                                ? Catalog.MAIN_SCHEMA
                                : name.parts().getFirst(),
                        name.last()),
                name.position());
    }

    private static BasaltException refusal(String what) {
        return ErrorCode.INVALID_INPUT.error("an export cannot hold " + what);
    }
}
