package dev.basalt.engine.syntax.tree;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One SQL statement. */
public sealed interface Statement {
    int position();

    /** Any query, including VALUES, DESCRIBE and SHOW TABLES. */
    record Select(QueryNode query, int position) implements Statement {}

    record Explain(Statement statement, boolean analyze, int position) implements Statement {}

    /** {@code name} is in lower case. A bare word as the value arrives as a string. The position is the name's. */
    record Set(String name, Expr value, boolean global, int position) implements Statement {}

    /** RESET, or {@code SET name = DEFAULT}. The position is the name's. */
    record Reset(String name, boolean global, int position) implements Statement {}

    record CreateTable(
            Name name,
            List<ColumnDefinition> columns,
            List<Constraint> constraints,
            TableOptions options,
            OnConflict onConflict,
            boolean temporary,
            int position)
            implements Statement {}

    record CreateTableAs(
            Name name,
            List<String> columns,
            QueryNode query,
            TableOptions options,
            OnConflict onConflict,
            boolean temporary,
            int position)
            implements Statement {}

    /** {@code sql} is the text of the query. The positions in {@code query} count from the start of the whole script. */
    record CreateView(
            Name name,
            List<String> columns,
            QueryNode query,
            String sql,
            OnConflict onConflict,
            boolean temporary,
            int position)
            implements Statement {}

    /** {@code source} is null for DEFAULT VALUES. */
    record Insert(
            Name table,
            @Nullable String alias,
            List<String> columns,
            boolean byName,
            @Nullable QueryNode source,
            @Nullable Upsert upsert,
            int position)
            implements Statement {}

    /**
     * ON CONFLICT.
     *
     * @param key empty if none is written
     * @param action NOTHING, or an UPDATE, which for OR REPLACE has no assignments
     */
    record Upsert(List<String> key, MergeClause action) {}

    /** It has either {@code on} or {@code using}. */
    record Merge(
            TableRef.Table table,
            TableRef source,
            @Nullable Expr on,
            List<String> using,
            List<MergeClause> clauses,
            int position)
            implements Statement {}

    /**
     * One WHEN of a MERGE. Without values, it takes the source's columns, by position or by name.
     *
     * @param columns those that get the values; for an INSERT, none means all
     */
    record MergeClause(
            Match match,
            @Nullable Expr condition,
            Action action,
            List<String> columns,
            @Nullable List<Expr> values,
            boolean byName,
            int position) {}

    /** Which sides of a MERGE have a row. */
    enum Match {
        BOTH,
        SOURCE_ONLY,
        TARGET_ONLY
    }

    enum Action {
        INSERT,
        UPDATE,
        DELETE,
        NOTHING,
        ERROR
    }

    /** A change with RETURNING. */
    record Returning(Statement change, List<QueryNode.SelectItem> items, int position) implements Statement {}

    record Alter(ObjectKind kind, Name name, boolean ifExists, Alteration alteration, int position)
            implements Statement {}

    /** It has either a type, or a query for the labels of an ENUM. */
    record CreateType(
            Name name,
            @Nullable TypeName type,
            @Nullable QueryNode labels,
            OnConflict onConflict,
            boolean temporary,
            int position)
            implements Statement {}

    /** The options are START, INCREMENT, MINVALUE and MAXVALUE. */
    record CreateSequence(
            Name name,
            Map<String, Expr> options,
            boolean cycles,
            OnConflict onConflict,
            boolean temporary,
            int position)
            implements Statement {}

    /** RESET VARIABLE sets NULL. {@code name} is in lower case. */
    record SetVariable(String name, Expr value, int position) implements Statement {}

    record CreateSchema(Name name, boolean lenient, int position) implements Statement {}

    record DropSchema(Name name, boolean ifExists, boolean cascade, int position) implements Statement {}

    record Use(Name schema, int position) implements Statement {}

    record Attach(String path, @Nullable String name, List<CopyOption> options, OnConflict onConflict, int position)
            implements Statement {}

    record Detach(String name, boolean ifExists, int position) implements Statement {}

    /** The options are its keys, with TYPE, PROVIDER and SCOPE. Each has a value. */
    record CreateSecret(@Nullable String name, List<CopyOption> options, OnConflict onConflict, int position)
            implements Statement {}

    record DropSecret(String name, boolean ifExists, int position) implements Statement {}

    /** Starts or ends a transaction, or a part of one. */
    sealed interface Control extends Statement {}

    record Begin(boolean readOnly, int position) implements Control {}

    record Commit(int position) implements Control {}

    /** Of the whole transaction, or to a savepoint. */
    record Rollback(@Nullable String savepoint, int position) implements Control {}

    record Savepoint(String name, int position) implements Control {}

    record Release(String savepoint, int position) implements Control {}

    /** Without a name, it is of the current database. */
    record Checkpoint(@Nullable String database, int position) implements Statement {}

    record Vacuum(@Nullable Name table, int position) implements Statement {}

    /** One that has nothing to do here, such as ANALYZE. */
    record Idle(int position) implements Statement {}

    record Update(
            TableRef.Table table,
            List<Assignment> assignments,
            @Nullable TableRef from,
            @Nullable Expr where,
            int position)
            implements Statement {}

    /** DELETE, or TRUNCATE. */
    record Delete(
            TableRef.Table table,
            @Nullable TableRef using,
            @Nullable Expr where,
            int position) implements Statement {}

    record CreateMacro(Name name, List<MacroOverload> overloads, OnConflict onConflict, boolean temporary, int position)
            implements Statement {}

    /** {@code parameterNames} has the number of each named parameter, by its name in lower case. */
    record Prepare(
            String name, Statement statement, int parameterCount, Map<String, Integer> parameterNames, int position)
            implements Statement {}

    record Execute(String name, List<Expr> arguments, List<Expr.NamedArgument> namedArguments, int position)
            implements Statement {}

    record Deallocate(String name, int position) implements Statement {}

    /** WITH before a change of rows. */
    record With(boolean recursive, List<QueryNode.CommonTable> tables, Statement change, int position)
            implements Statement {}

    record Drop(ObjectKind kind, Name name, boolean ifExists, boolean cascade, int position) implements Statement {}

    /**
     * COMMENT ON. A null {@code text} removes the comment.
     *
     * @param column a column of the table or view, if the comment is on that
     */
    record Comment(
            ObjectKind kind,
            Name name,
            @Nullable String column,
            @Nullable String text,
            int position) implements Statement {}

    /** {@code COPY t (a, b) TO} arrives with the query {@code SELECT a, b FROM t}. */
    record CopyTo(QueryNode query, Expr path, List<CopyOption> options, int position) implements Statement {}

    record CopyFrom(Name table, List<String> columns, Expr path, List<CopyOption> options, int position)
            implements Statement {}

    /** EXPORT DATABASE, of the current one if none is named. */
    record Export(@Nullable String database, String path, List<CopyOption> options, int position)
            implements Statement {}

    /** IMPORT DATABASE. */
    record Import(String path, int position) implements Statement {}

    /** COPY FROM DATABASE. It copies the definitions, the rows or both. */
    record CopyDatabase(String source, String target, boolean definitions, boolean rows, int position)
            implements Statement {}

    /** Only a generated column can lack a type. */
    record ColumnDefinition(
            String name,
            @Nullable TypeName type,
            boolean notNull,
            @Nullable Expr defaultValue,
            @Nullable Expr generated,
            @Nullable String collation,
            int position) {}

    /** The body of a table macro is held as a {@link Expr.ScalarSubquery}. */
    record MacroOverload(List<MacroParameter> parameters, Expr body, boolean table) {}

    record MacroParameter(
            String name, @Nullable TypeName type, @Nullable Expr defaultValue, int position) {}

    record Assignment(String column, Expr value, int position) {}

    /**
     * {@code name} is in lower case. A flag such as HEADER has no value, and a list in parentheses may have several. Bare
     * words arrive as strings.
     */
    record CopyOption(String name, List<Expr> values, int position) {}

    /** What CREATE does when the name is taken. */
    enum OnConflict {
        FAIL,
        /** IF NOT EXISTS. */
        IGNORE,
        /** OR REPLACE. */
        REPLACE
    }

    enum ObjectKind {
        TABLE,
        VIEW,
        MACRO,
        TYPE,
        SEQUENCE,
        INDEX
    }
}
