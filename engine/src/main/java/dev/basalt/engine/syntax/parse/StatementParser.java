package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Token;
import dev.basalt.engine.syntax.lex.Token.Kind;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.TableRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Chooses the kind of statement, and parses the small ones. */
final class StatementParser {
    private static final Set<String> UNSUPPORTED = Set.of("CONNECT", "DISCONNECT", "GRANT", "REVOKE");
    private static final Set<String> BUILT_IN_EXTENSIONS =
            Set.of("core_functions", "delta", "httpfs", "iceberg", "icu", "json", "parquet");

    private StatementParser() {}

    static Statement statement(Tokens in) {
        int position = in.position();
        if (in.at("WITH")) {
            return QueryParser.statementWith(in);
        }
        if (in.at("(") || QueryParser.atQuery(in)) {
            return new Statement.Select(QueryParser.query(in), position);
        }
        String keyword = in.peek().key();
        return switch (keyword) {
            case "EXPLAIN" -> explain(in);
            case "SET", "RESET" -> setting(in);
            case "CREATE" -> DefinitionParser.create(in);
            case "DROP" -> DefinitionParser.drop(in);
            case "COMMENT" -> DefinitionParser.comment(in);
            case "ALTER" -> TableParser.alter(in);
            case "INSERT", "UPDATE", "DELETE", "TRUNCATE", "MERGE" -> ChangeParser.change(in);
            case "PRAGMA" -> pragma(in);
            case "USE" -> {
                in.next();
                yield new Statement.Use(in.qualifiedName("a schema"), position);
            }
            case "BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE" ->
                TransactionParser.control(in);
            case "ATTACH" -> attach(in);
            case "DETACH" -> detach(in);
            case "CALL" -> call(in);
            case "INSTALL", "LOAD" -> extension(in);
            case "ANALYZE", "ANALYSE", "VACUUM" -> upkeep(in);
            case "CHECKPOINT", "FORCE" -> checkpoint(in);
            case "COPY" -> copy(in);
            case "EXPORT" -> export(in);
            case "IMPORT" -> {
                in.next();
                in.expect("DATABASE");
                yield new Statement.Import(in.string("a folder in quotes"), position);
            }
            case "PREPARE" -> prepare(in);
            case "EXECUTE" -> execute(in);
            case "DEALLOCATE" -> {
                in.next();
                in.accept("PREPARE");
                yield new Statement.Deallocate(statementName(in), position);
            }
            default -> throw UNSUPPORTED.contains(keyword) ? in.unsupported(keyword) : in.unexpected("a statement");
        };
    }

    private static Statement explain(Tokens in) {
        int position = in.next().start();
        boolean analyze = in.accept("ANALYZE") || in.accept("ANALYSE") || in.accept("(", "ANALYZE", ")");
        if (in.at("VERBOSE") || (in.at("(") && !QueryParser.atParenthesized(in))) {
            throw in.unsupported("EXPLAIN with options other than ANALYZE");
        }
        if (in.at("EXPLAIN") || in.at("PREPARE") || in.at("DEALLOCATE")) {
            throw in.unexpected("a statement to explain");
        }
        return new Statement.Explain(statement(in), analyze, position);
    }

    private static Statement attach(Tokens in) {
        int position = in.next().start();
        Statement.OnConflict onConflict = in.accept("OR", "REPLACE")
                ? Statement.OnConflict.REPLACE
                : in.accept("IF", "NOT", "EXISTS") ? Statement.OnConflict.IGNORE : Statement.OnConflict.FAIL;
        in.accept("DATABASE");
        String path = in.string("a path in quotes");
        String name = in.accept("AS") ? in.label("a name for the database") : null;
        return new Statement.Attach(
                path,
                name,
                in.at("(") ? in.parenthesized(StatementParser::copyOption) : List.of(),
                onConflict,
                position);
    }

    private static Statement detach(Tokens in) {
        int position = in.next().start();
        in.accept("DATABASE");
        boolean ifExists = in.accept("IF", "EXISTS");
        return new Statement.Detach(in.label("a database"), ifExists, position);
    }

    private static Statement prepare(Tokens in) {
        int position = in.next().start();
        String name = statementName(in);
        in.expect("AS");
        if (in.at("PREPARE") || in.at("EXECUTE") || in.at("DEALLOCATE") || in.at("EXPLAIN")) {
            throw in.unexpected("a statement to prepare");
        }
        Statement statement = statement(in);
        if (statement instanceof Statement.CreateSecret) {
            // EXECUTE would then hold credentials, and nothing in its text would tell.
            throw ErrorCode.UNSUPPORTED.error("PREPARE of CREATE SECRET is not supported", statement.position());
        }
        ParameterNumbering parameters = in.parameters();
        // They get their values from EXECUTE, and so are not this statement's own.
        in.startStatement();
        return new Statement.Prepare(name, statement, parameters.count(), parameters.names(), position);
    }

    private static Statement execute(Tokens in) {
        int position = in.next().start();
        String name = statementName(in);
        List<Expr> arguments = new ArrayList<>();
        List<Expr.NamedArgument> named = new ArrayList<>();
        if (!in.accept("(", ")") && in.accept("(")) {
            CallParser.arguments(in, false, arguments, named);
            in.expect(")");
        }
        return new Statement.Execute(name, List.copyOf(arguments), List.copyOf(named), position);
    }

    private static String statementName(Tokens in) {
        return in.name("the name of a prepared statement").toLowerCase(Locale.ROOT);
    }

    private static Statement setting(Tokens in) {
        String verb = in.next().key();
        if (in.peek(1).isLabel() && !in.peek(1).is("TO") && in.accept("VARIABLE")) {
            return variable(in, verb);
        }
        if (in.peek(1).isName() && in.at("LOCAL")) {
            throw in.unsupported(verb + " " + in.peek().key());
        }
        boolean global = in.peek(1).isName()
                && (in.at("SESSION") || in.at("GLOBAL"))
                && in.next().is("GLOBAL");
        int position = in.position();
        boolean timeZone = in.accept("TIME", "ZONE");
        String name =
                timeZone ? "timezone" : in.qualifiedName("a setting").toString().toLowerCase(Locale.ROOT);
        if (verb.equals("RESET")) {
            return new Statement.Reset(name, global, position);
        }
        if (!timeZone && !in.accept("=") && !in.accept("TO") && !(name.equals("schema") && in.at(Kind.STRING))) {
            throw in.unexpected("\"=\" or TO");
        }
        return in.accept("DEFAULT")
                ? new Statement.Reset(name, global, position)
                : new Statement.Set(name, value(in), global, position);
    }

    private static Statement variable(Tokens in, String verb) {
        int position = in.position();
        String name = in.label("a variable").toLowerCase(Locale.ROOT);
        if (verb.equals("RESET")) {
            return new Statement.SetVariable(name, new Expr.NullLiteral(position), position);
        }
        if (!in.accept("TO")) {
            in.expect("=");
        }
        return new Statement.SetVariable(name, value(in), position);
    }

    /** The value of a setting or an option, where a bare word is a string. */
    private static Expr value(Tokens in) {
        if (in.at("ON")) {
            return LiteralParser.constant(in.next());
        }
        Expr value = ExpressionParser.expression(in);
        return value instanceof Expr.ColumnRef word
                ? new Expr.StringLiteral(String.join(".", word.parts()), word.position())
                : value;
    }

    /** {@code PRAGMA name = value} is SET, and any other one calls the table function of its name. */
    private static Statement pragma(Tokens in) {
        if (in.peek(2).is("=")) {
            return setting(in);
        }
        int position = in.next().start();
        String name = in.label("a pragma").toLowerCase(Locale.ROOT);
        if (name.equals("enable_progress_bar") || name.equals("disable_progress_bar")) {
            return new Statement.Idle(position);
        }
        if (name.equals("show_tables") || name.equals("show_tables_expanded")) {
            return new Statement.Select(
                    new QueryNode.Show(
                            name.equals("show_tables") ? QueryNode.Listing.TABLES : QueryNode.Listing.ALL_TABLES,
                            List.of(),
                            position),
                    position);
        }
        if (name.equals("import_database")) {
            in.expect("(");
            String path = in.string("a folder in quotes");
            in.expect(")");
            return new Statement.Import(path, position);
        }
        boolean isListing = Set.of("database_size", "database_list", "version", "collations")
                .contains(name);
        if (!isListing && !name.equals("table_info") && !name.equals("show")) {
            throw ErrorCode.UNSUPPORTED.error("PRAGMA " + name + " is not supported", position);
        }
        TableRef call = new TableRef.Function(
                List.of(),
                "pragma_" + name,
                isListing ? List.of() : in.parenthesized(StatementParser::value),
                List.of(),
                false,
                null,
                position);
        return new Statement.Select(QueryParser.everythingFrom(call), position);
    }

    private static Statement call(Tokens in) {
        int position = in.next().start();
        if (in.accept("CHECKPOINT", "(") || in.accept("FORCE_CHECKPOINT", "(")) {
            String database = in.at(")") ? null : in.string("a database's name in quotes");
            in.expect(")");
            return new Statement.Checkpoint(database, position);
        }
        int ahead = 1;
        while (in.peek(ahead).is(".")) {
            ahead += 2;
        }
        if (!in.peek(ahead).is("(")) {
            throw in.unexpected("a table function");
        }
        return new Statement.Select(QueryParser.everythingFrom(TableRefParser.joined(in)), position);
    }

    private static Statement extension(Tokens in) {
        Token verb = in.next();
        String name = in.label("an extension");
        if (!BUILT_IN_EXTENSIONS.contains(name.toLowerCase(Locale.ROOT))) {
            throw ErrorCode.UNSUPPORTED.error("the extension " + name + " is not supported", verb.start());
        }
        return new Statement.Idle(verb.start());
    }

    /** Statistics are always current, so ANALYZE has nothing to do. */
    private static Statement upkeep(Tokens in) {
        Token verb = in.next();
        boolean vacuums = verb.is("VACUUM");
        if (vacuums) {
            in.accept("FULL");
        }
        in.accept("ANALYZE");
        Name table = in.atStatementEnd() ? null : in.qualifiedName("a table name");
        if (table != null) {
            in.optionalColumnNames();
        }
        return vacuums ? new Statement.Vacuum(table, verb.start()) : new Statement.Idle(verb.start());
    }

    /** No transaction is ever in a checkpoint's way, so FORCE changes nothing. */
    private static Statement checkpoint(Tokens in) {
        int position = in.position();
        if (in.at("FORCE") && !in.peek(1).is("CHECKPOINT")) {
            throw in.unsupported("FORCE");
        }
        in.accept("FORCE");
        in.expect("CHECKPOINT");
        return new Statement.Checkpoint(in.atStatementEnd() ? null : in.label("a database"), position);
    }

    private static Statement copy(Tokens in) {
        int position = in.next().start();
        if (in.accept("FROM", "DATABASE")) {
            return copyDatabase(in, position);
        }
        if (in.at("(")) {
            QueryNode query = QueryParser.parenthesized(in);
            in.expect("TO");
            return new Statement.CopyTo(query, path(in), copyOptions(in), position);
        }
        Name table = in.qualifiedName("a table name or a query in parentheses");
        List<String> columns = in.optionalColumnNames();
        if (in.accept("FROM")) {
            return new Statement.CopyFrom(table, columns, path(in), copyOptions(in), position);
        }
        if (!in.accept("TO")) {
            throw in.unexpected("TO or FROM");
        }
        return new Statement.CopyTo(columnsOf(table, columns), path(in), copyOptions(in), position);
    }

    private static Statement copyDatabase(Tokens in, int position) {
        String source = in.label("a database");
        in.expect("TO");
        String target = in.label("a database");
        boolean onlyDefinitions = in.accept("(", "SCHEMA", ")");
        boolean onlyRows = !onlyDefinitions && in.accept("(", "DATA", ")");
        return new Statement.CopyDatabase(source, target, !onlyRows, !onlyDefinitions, position);
    }

    private static Statement export(Tokens in) {
        int position = in.next().start();
        in.expect("DATABASE");
        String database = null;
        if (in.peek(1).is("TO")) {
            database = in.label("a database");
            in.next();
        }
        return new Statement.Export(database, in.string("a folder in quotes"), copyOptions(in), position);
    }

    private static QueryNode columnsOf(Name table, List<String> columns) {
        int position = table.position();
        TableRef from = new TableRef.Table(table, null, position);
        if (columns.isEmpty()) {
            return QueryParser.everythingFrom(from);
        }
        List<QueryNode.SelectItem> items = columns.stream()
                .map(column -> new QueryNode.SelectItem(new Expr.ColumnRef(List.of(column), position), null))
                .toList();
        return new QueryNode.Select(false, List.of(), items, from, null, null, null, List.of(), null, position);
    }

    /** A string, a parameter, or an expression in parentheses. */
    private static Expr path(Tokens in) {
        in.refuse("STDIN");
        in.refuse("STDOUT");
        int position = in.position();
        if (in.at(Kind.PARAMETER)) {
            return in.parameters().add(in.next());
        }
        if (in.accept("(")) {
            Expr path = ExpressionParser.expression(in);
            in.expect(")");
            return path;
        }
        return new Expr.StringLiteral(
                in.at(Kind.QUOTED_NAME) ? in.next().text() : in.string("a file name in quotes"), position);
    }

    private static List<Statement.CopyOption> copyOptions(Tokens in) {
        in.accept("WITH");
        if (in.at("(")) {
            return in.parenthesized(StatementParser::copyOption);
        }
        // PostgreSQL's older form: CSV HEADER DELIMITER '|'.
        List<Statement.CopyOption> options = new ArrayList<>();
        while (in.at(Kind.WORD)) {
            Token word = in.next();
            if (word.is("CSV")) {
                options.add(new Statement.CopyOption("format", List.of(LiteralParser.constant(word)), word.start()));
            } else {
                in.accept("AS");
                List<Expr> values = in.at(Kind.STRING) ? List.of(LiteralParser.constant(in.next())) : List.of();
                options.add(new Statement.CopyOption(word.text().toLowerCase(Locale.ROOT), values, word.start()));
            }
        }
        return List.copyOf(options);
    }

    static Statement.CopyOption copyOption(Tokens in) {
        int position = in.position();
        String name = in.label("an option").toLowerCase(Locale.ROOT);
        List<Expr> values;
        if (in.at(",") || in.at(")")) {
            values = List.of();
        } else {
            in.accept("=");
            values = in.at("(") ? in.parenthesized(StatementParser::value) : List.of(value(in));
        }
        return new Statement.CopyOption(name, values, position);
    }
}
