package dev.basalt.engine.bind;

import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.FileRead;
import dev.basalt.engine.connector.Setting;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.function.general.SeededRandom;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What binding needs of the session that it serves. */
public interface SessionAccess {
    /** A setting for a listing. A global one has one value for all connections. */
    record ListedSetting(String name, String description, boolean isGlobal) {}

    /** Runs a query of few rows, on which the statement's plan depends. */
    List<List<Value>> rows(BoundStatement.Query query);

    /** Has a report written when the statement ends. */
    void report(ScanReport report);

    /** Counts memory that the statement's plan takes, and fails if there is too little. */
    void charge(long bytes);

    /** The value of the variable with this lower-case name, if it has one. */
    Optional<Value> variable(String name);

    /** The value of the setting with this lower-case name. */
    Value setting(String name);

    /** All settings, in the order of their names. */
    List<ListedSetting> listedSettings();

    DefaultOrder defaultOrder();

    /** A plan that draws from it or seeds it must {@link #runAlone}. */
    SeededRandom random();

    /** Has the statement run on one thread, so that its rows are computed in the same order each time. The plan is then good for one run only. */
    void runAlone();

    /** A number that no other connection of this process has. The plan is then good for one run only. */
    long connectionId();

    /** The text of the statement, if it came as text. The plan is then good for one run only. */
    Optional<String> statementText();

    /** Notes a call that changes a catalog when it runs, as {@code nextval} does. */
    void changes(String catalog, Expression call);

    /**
     * Computes an expression of no row at once. Fails if one of its calls changes a catalog that must not be changed now. If it is volatile,
     * the plan is good for one run only.
     */
    Value evaluate(Expression expression);

    /** The settings, for a connector. The plan is then good for one run only. */
    Setting.Values settings();

    /** The catalog that has this name now. The plan is then good for one run only. */
    Optional<Catalog> catalog(String name);

    UserFunctions functions();

    /** What the statement lends to whatever reads files. The plan is then good for one run only, since files change. */
    FileContext fileContext();

    /** The files as a table. {@code types} resolves the names of types in the options. */
    TableSource read(FileRead call, Function<String, Type> types);

    /** Stands for a table's rows in the plan. */
    TableSource reference(Found<Table> table);

    /** Notes that the plan holds something of this moment, and so is good for one run only. */
    void useOnce();
}
