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
    private ListTables() {}

    /** Empty if the function is not one of these. A series of constants is not, since it needs no list. */
    static Optional<BoundStatement.Query> bind(TableRef.Function function, Environment environment) {
        String name = function.name();
        boolean isJson = name.equals("json_each") || name.equals("json_tree");
        if (!isJson && !name.equals("unnest") && !TableFunctions.isSeries(name)) {
            return Optional.empty();
        }
        if (!function.namedArguments().isEmpty()) {
            throw ErrorCode.BINDING.error(name + " takes no named arguments in FROM");
        }
        SelectContext block = new SelectContext(environment, Scope.EMPTY);
        List<Operand> arguments = block.binder(Clause.FROM).operands(function.arguments());
        if (TableFunctions.isSeries(name)
                && arguments.stream()
                        .map(Operand::expression)
                        .allMatch(argument ->
                                Operand.isConstant(argument) && !argument.type().equals(Type.TIMESTAMPTZ))) {
            return Optional.empty();
        }
        if (name.equals("unnest") && arguments.size() != 1) {
            throw ErrorCode.BINDING.error("unnest takes one list");
        }
        Expression list = name.equals("unnest")
                ? UnnestBinder.asList(arguments.getFirst().expression())
                : CallBinder.scalar(name, arguments);
        Column element = environment.ids().column(name, list.type().element());
        Column ordinal = function.withOrdinality() ? ordinal(environment) : null;
        Plan.Unnest plan = new Plan.Unnest(
                block.deferred().attach(Plan.Values.oneRow(), List.of(list)),
                List.of(list),
                List.of(element),
                ordinal,
                false);
        return Optional.of(isJson ? fields(plan, environment) : query(plan, plan.added()));
    }

    /** A column for each field of the elements. */
    private static BoundStatement.Query fields(Plan.Unnest plan, Environment environment) {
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

    /** WITH ORDINALITY, for any other table function. */
    static BoundStatement.Query numbered(BoundStatement.Query rows, Environment environment) {
        Column ordinal = ordinal(environment);
        int index = FromBinder.listedCount(rows, environment.context());
        List<Column> columns = new ArrayList<>(rows.columns());
        List<String> names = new ArrayList<>(rows.names());
        columns.add(index, ordinal);
        names.add(index, ordinal.name());
        return new BoundStatement.Query(WindowBinder.numbered(rows.plan(), List.of(), ordinal), columns, names);
    }

    private static Column ordinal(Environment environment) {
        return environment.ids().column("ordinality", Type.BIGINT);
    }

    private static BoundStatement.Query query(Plan plan, List<Column> columns) {
        return new BoundStatement.Query(
                plan, columns, columns.stream().map(Column::name).toList());
    }
}
