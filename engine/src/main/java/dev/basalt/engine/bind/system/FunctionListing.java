package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.UserFunctions;
import dev.basalt.engine.bind.expression.FunctionRegistry;
import dev.basalt.engine.bind.from.FromBinder;
import dev.basalt.engine.connector.Macro;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.function.declare.Declaration;
import dev.basalt.engine.function.declare.Overload;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of {@code duckdb_functions()}: one for each overload, and one for each table function. */
final class FunctionListing {
    private final Listing listing = new Listing("""
        database_name database_oid schema_name function_name alias_of function_type description comment
        tags:MAP(VARCHAR,VARCHAR) return_type parameters:VARCHAR[] parameter_types:VARCHAR[] varargs macro_definition
        has_side_effects:BOOLEAN internal:BOOLEAN extension_name function_oid:BIGINT examples:VARCHAR[] stability
        categories:VARCHAR[]""");

    private FunctionListing() {}

    static Listing of(BindContext context) {
        FunctionListing functions = new FunctionListing();
        CatalogListings.forEach(context, Namespace.MACRO, Macro.class, functions::addMacro);
        FunctionRegistry.families()
                .forEach((family, declarations) -> declarations.forEach(declaration -> declaration
                        .names()
                        .forEach(name -> functions.addOverloads(
                                name, FunctionRegistry.kindOf(name), declaration, List.of(family), true))));
        FromBinder.tableFunctionNames().forEach(name -> functions.addTableFunction(name, true));
        UserFunctions own = context.functions();
        for (Declaration<?> declaration : own.declarations()) {
            String name = declaration.name();
            functions.addOverloads(name, own.isAggregate(name) ? "aggregate" : "scalar", declaration, List.of(), false);
        }
        own.tableNames().forEach(name -> functions.addTableFunction(name, false));
        return functions.listing;
    }

    private void addMacro(SchemaName schema, Macro macro) {
        for (Statement.MacroOverload overload : macro.overloads()) {
            add(schema, macro.name(), macro.isTable() ? "table_macro" : "macro", false)
                    .with("comment", macro.comments().text())
                    .with(
                            "parameters",
                            overload.parameters().stream()
                                    .map(Statement.MacroParameter::name)
                                    .toList())
                    .with(
                            "parameter_types",
                            overload.parameters().stream()
                                    .map(parameter -> parameter.type() == null
                                            ? Value.nullOf(Type.VARCHAR)
                                            : Value.of(ExprPrinter.print(parameter.type())))
                                    .toList())
                    .with("macro_definition", CatalogText.body(overload));
        }
    }

    private void addOverloads(
            String name, String kind, Declaration<?> declaration, List<String> categories, boolean builtIn) {
        for (Overload<?> overload : declaration.overloads()) {
            List<String> types =
                    overload.parameters().stream().map(Overload::describe).toList();
            add(CatalogListings.SYSTEM, name, kind, builtIn)
                    .with("alias_of", name.equals(declaration.name()) ? null : declaration.name())
                    .with("description", builtIn ? declaration.description() : null)
                    .with("return_type", Overload.describe(overload.result()))
                    .with(
                            "parameters",
                            IntStream.range(0, types.size())
                                    .mapToObj(index -> "col" + index)
                                    .toList())
                    .with("parameter_types", types)
                    .with("varargs", overload.variadic() && !types.isEmpty() ? types.getLast() : null)
                    .with("examples", builtIn ? List.of(declaration.example()) : null)
                    .with("categories", categories);
        }
    }

    /** Each binds its own arguments, and so has no list of parameters to show. */
    private void addTableFunction(String name, boolean builtIn) {
        add(CatalogListings.SYSTEM, name, "table", builtIn);
    }

    private Listing.Row add(SchemaName schema, String name, String kind, boolean builtIn) {
        return listing.add()
                .of(schema, "function", name)
                .with("function_type", kind)
                .with("internal", builtIn)
                .with("examples", List.of())
                .with("categories", List.of());
    }
}
