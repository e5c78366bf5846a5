package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.CallBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.StructBinder;
import dev.basalt.engine.bind.query.UnnestBinder;
import dev.basalt.engine.bind.query.WindowBinder;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Binds the table functions whose rows are the elements of a list. Their arguments may read the items to their left. */
final class ListTables {
    private final TableRef.Function call;
    private final Environment environment;
    private final SelectContext block;
    private final List<Operand> arguments;

    private ListTables(TableRef.Function call, Environment environment) {
        if (!call.namedArguments().isEmpty()) {
            throw ErrorCode.BINDING.error(call.name() + " takes no named arguments in FROM");
        }
        this.call = call;
        this.environment = environment;
        this.block = new SelectContext(environment, Scope.EMPTY);
        this.arguments = block.binder(Clause.FROM).operands(call.arguments());
    }

    /** The elements of the argument. */
    static BoundStatement.Query unnest(TableRef.Function call, Environment environment) {
        ListTables table = new ListTables(call, environment);
        if (table.arguments.size() != 1) {
            throw ErrorCode.BINDING.error(call.name() + " takes one list");
        }
        Plan.Unnest plan =
                table.elementsOf(UnnestBinder.asList(table.arguments.getFirst().expression()));
        return query(plan, plan.added());
    }

    /** The elements of what the scalar function of the same name gives. Empty for a series of constants, which needs no list. */
    static Optional<BoundStatement.Query> series(TableRef.Function call, Environment environment) {
        ListTables table = new ListTables(call, environment);
        if (table.arguments.stream()
                .map(Operand::expression)
                .allMatch(argument ->
                        Operand.isConstant(argument) && !argument.type().equals(Type.TIMESTAMPTZ))) {
            return Optional.empty();
        }
        Plan.Unnest plan = table.elementsOf(CallBinder.scalar(call.name(), table.arguments));
        return Optional.of(query(plan, plan.added()));
    }

    /** A column for each field of the structs that the scalar function of the same name lists. */
    static BoundStatement.Query fields(TableRef.Function call, Environment environment) {
        ListTables table = new ListTables(call, environment);
        return table.fieldsOf(CallBinder.scalar(call.name(), table.arguments));
    }

    /** The rows of an application's function, which is called for each row to its left. Empty for constants, whose rows need no list. */
    static Optional<BoundStatement.Query> lateral(TableRef.Function call, Environment environment) {
        ListTables table = new ListTables(call, environment);
        return table.arguments.stream().map(Operand::expression).allMatch(Operand::isConstant)
                ? Optional.empty()
                : Optional.of(table.fieldsOf(CallBinder.rowList(
                        call.name(), table.arguments, environment.context().functions())));
    }

    private BoundStatement.Query fieldsOf(Expression list) {
        Plan.Unnest plan = elementsOf(list);
        Column element = plan.elements().getFirst();
        ProjectionBuilder projection = new ProjectionBuilder(plan, environment.ids());
        List<Column> columns = new ArrayList<>();
        element.type()
                .members()
                .forEach(field -> columns.add(projection.add(StructBinder.field(element, field.name()), field.name())));
        if (plan.ordinal() != null) {
            columns.add(projection.add(plan.ordinal(), "ordinality"));
        }
        return query(projection.build(), columns);
    }

    /** WITH ORDINALITY, for any other table function, if the call has it. */
    static BoundStatement.Query numbered(BoundStatement.Query rows, TableRef.Function call, Environment environment) {
        if (!call.withOrdinality()) {
            return rows;
        }
        Column ordinal = ordinal(environment);
        int index = FromBinder.listedCount(rows, environment.context());
        List<Column> columns = new ArrayList<>(rows.columns());
        List<String> names = new ArrayList<>(rows.names());
        columns.add(index, ordinal);
        names.add(index, ordinal.name());
        return new BoundStatement.Query(WindowBinder.numbered(rows.plan(), List.of(), ordinal), columns, names);
    }

    private Plan.Unnest elementsOf(Expression list) {
        Column element = environment.ids().column(call.name(), list.type().element());
        Column ordinal = call.withOrdinality() ? ordinal(environment) : null;
        return new Plan.Unnest(
                block.deferred().attach(Plan.Values.oneRow(), List.of(list)),
                List.of(list),
                List.of(element),
                ordinal,
                false);
    }

    private static Column ordinal(Environment environment) {
        return environment.ids().column("ordinality", Type.BIGINT);
    }

    private static BoundStatement.Query query(Plan plan, List<Column> columns) {
        return new BoundStatement.Query(
                plan, columns, columns.stream().map(Column::name).toList());
    }
}
