package dev.basalt;

import dev.basalt.bridge.DecimalPlaces;
import dev.basalt.bridge.GuardedAccumulator;
import dev.basalt.bridge.JavaBodies;
import dev.basalt.bridge.JavaColumnReader;
import dev.basalt.bridge.JavaTypes;
import dev.basalt.bridge.ObjectSteps;
import dev.basalt.bridge.RecordAccumulator;
import dev.basalt.bridge.RecordSource;
import dev.basalt.engine.bind.UserFunctions;
import dev.basalt.engine.bind.expression.FunctionRegistry;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.OverloadRecipe;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.aggregate.SerializedStates;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Overload;
import dev.basalt.engine.function.loop.Bodies;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds SQL functions that are written in Java. Several threads call a function at once. A NULL argument gives NULL without a call.
 * An exception fails the query, and becomes the cause of its {@link QueryException}.
 *
 * <p>A function must give the same result for the same arguments, unless it is added through {@link #impure}: the engine may call
 * it once for many equal rows. A name may be added again with other parameters, or with the same to replace the function. It cannot be
 * that of a built-in scalar or aggregate function.
 *
 * <p>A lambda of longs or doubles gets a loop of its own, into which the JIT inlines it, and so runs as fast as a built-in function.
 *
 * <p>On Spark, a scalar or aggregate function that is {@link Serializable} runs on the executors. A query that calls any other runs on the driver.
 */
public final class JavaFunctions {
    private final UserFunctions functions;
    private final boolean impure;
    private final int places;

    JavaFunctions(UserFunctions functions, boolean impure) {
        this(functions, impure, DecimalPlaces.STANDARD);
    }

    private JavaFunctions(UserFunctions functions, boolean impure, int places) {
        this.places = places;
        this.functions = functions;
        this.impure = impure;
    }

    /** {@return a view whose scalar functions are called for every row, as {@code random()} is} */
    public JavaFunctions impure() {
        return new JavaFunctions(functions, true, places);
    }

    /**
     * Chooses the type of the BigDecimals that functions give, which is otherwise {@code DECIMAL(38, 10)}. One that does not fit fails the
     * query, and is never rounded.
     *
     * @param scale the places after the point, from 0 to 38
     * @return a view whose functions give {@code DECIMAL(38, scale)}
     */
    public JavaFunctions decimalPlaces(int scale) {
        QueryException.translate(() -> {
            var unused = Type.decimal(Type.MAX_PRECISION, scale);
        });
        return new JavaFunctions(functions, impure, scale);
    }

    /**
     * Adds a function from BIGINT to BIGINT.
     *
     * @param name the function's name
     * @param function what it computes
     * @return this
     */
    public JavaFunctions longs(String name, LongUnaryOperator function) {
        return primitive(
                name,
                Type.BIGINT,
                1,
                () -> JavaBodies.primitive(
                        Bodies.unary(function),
                        row -> function.applyAsLong(row.getFirst().bits())));
    }

    /**
     * Adds a function from two BIGINTs to BIGINT.
     *
     * @param name the function's name
     * @param function what it computes
     * @return this
     */
    public JavaFunctions longs(String name, LongBinaryOperator function) {
        return primitive(
                name,
                Type.BIGINT,
                2,
                () -> JavaBodies.primitive(
                        Bodies.binary(function),
                        row -> function.applyAsLong(
                                row.getFirst().bits(), row.getLast().bits())));
    }

    /**
     * Adds a function from DOUBLE to DOUBLE.
     *
     * @param name the function's name
     * @param function what it computes
     * @return this
     */
    public JavaFunctions doubles(String name, DoubleUnaryOperator function) {
        return primitive(
                name,
                Type.DOUBLE,
                1,
                () -> JavaBodies.primitive(
                        Bodies.realUnary(function),
                        row -> function.applyAsDouble(row.getFirst().asDouble())));
    }

    /**
     * Adds a function from two DOUBLEs to DOUBLE.
     *
     * @param name the function's name
     * @param function what it computes
     * @return this
     */
    public JavaFunctions doubles(String name, DoubleBinaryOperator function) {
        return primitive(
                name,
                Type.DOUBLE,
                2,
                () -> JavaBodies.primitive(
                        Bodies.realBinary(function),
                        row -> function.applyAsDouble(
                                row.getFirst().asDouble(), row.getLast().asDouble())));
    }

    /**
     * Adds a function of one argument of any type.
     *
     * @param <A> the argument's type
     * @param <R> the result's type
     * @param name the function's name
     * @param argument the argument's class
     * @param result the result's class
     * @param function what it computes; null is NULL
     * @return this
     */
    @SuppressWarnings("unchecked") // The arguments were read as these classes.
    public <A, R> JavaFunctions scalar(
            String name, Class<A> argument, Class<R> result, Function<A, @Nullable R> function) {
        return scalar(name, List.of(argument), result, (Function<List<Object>, @Nullable R> & Serializable)
                row -> function.apply((A) row.getFirst()));
    }

    /**
     * Adds a function of any number of arguments.
     *
     * @param <R> the result's type
     * @param name the function's name
     * @param arguments the arguments' classes
     * @param result the result's class
     * @param function what it computes from objects of those classes; null is NULL
     * @return this
     */
    public <R> JavaFunctions scalar(
            String name, List<Class<?>> arguments, Class<R> result, Function<List<Object>, @Nullable R> function) {
        List<Class<?>> classes = List.copyOf(arguments);
        Set<Trait> traits = traits(Trait.COSTLY);
        return add(() -> {
            Type type = resultType(result, places);
            functions.addScalar(
                    free(name), () -> overload(types(classes), type, JavaBodies.boxed(classes, function), traits));
        });
    }

    /**
     * Adds an aggregate function that combines BIGINT values.
     *
     * @param name the function's name
     * @param function an associative and commutative operation
     * @return this
     */
    public JavaFunctions reduceLongs(String name, LongBinaryOperator function) {
        return add(() -> addAggregate(name, Type.BIGINT, Type.BIGINT, unused -> Bodies.reduce(function, false)));
    }

    /**
     * Adds an aggregate function that combines DOUBLE values.
     *
     * @param name the function's name
     * @param function an associative and commutative operation
     * @return this
     */
    public JavaFunctions reduceDoubles(String name, DoubleBinaryOperator function) {
        return add(() -> addAggregate(name, Type.DOUBLE, Type.DOUBLE, unused -> Bodies.reduce(function, true)));
    }

    /**
     * Adds an aggregate function with a state of its own.
     *
     * @param <S> the state's type
     * @param <A> the argument's type
     * @param <R> the result's type
     * @param name the function's name
     * @param state the state's class
     * @param argument the argument's class
     * @param result the result's class
     * @param function what it computes
     * @return this
     */
    public <S extends Record, A, R> JavaFunctions aggregate(
            String name, Class<S> state, Class<A> argument, Class<R> result, Aggregate<S, A, R> function) {
        return add(() -> {
            Type type = resultType(result, places);
            Accumulators accumulators =
                    parameter -> new RecordAccumulator<>(function, state, argument, parameter, type);
            // Refuses an unfit state now, and not in the first query.
            var unused = accumulators.apply(JavaTypes.of(argument));
            addAggregate(name, JavaTypes.of(argument), type, accumulators);
        });
    }

    /**
     * Adds an aggregate function whose state is any object that it can serialize. It gets its values in the order of a call's ORDER BY.
     *
     * @param <S> the state's type
     * @param <A> the argument's type
     * @param <R> the result's type
     * @param name the function's name
     * @param argument the argument's class
     * @param result the result's class
     * @param function what it computes
     * @return this
     */
    public <S, A, R> JavaFunctions aggregate(
            String name, Class<A> argument, Class<R> result, ObjectAggregate<S, A, R> function) {
        return add(() -> {
            Type type = resultType(result, places);
            addAggregate(
                    name,
                    JavaTypes.of(argument),
                    type,
                    parameter ->
                            new SerializedStates<>(parameter, new ObjectSteps<>(function, argument, parameter, type)),
                    Trait.ORDER_SENSITIVE);
        });
    }

    /**
     * Adds a function for use in FROM. With constant arguments, its stream is read only as far as the query needs, and then closed. With
     * columns of the items to its left, it is called for each of their rows, and that call's stream is read to its end. A NULL argument gives no rows.
     *
     * @param <R> the rows' type
     * @param name the function's name
     * @param arguments the arguments' classes
     * @param row a record class, whose components are the columns
     * @param function what gives the rows, for objects of those classes
     * @return this
     */
    public <R extends Record> JavaFunctions table(
            String name, List<Class<?>> arguments, Class<R> row, Function<List<Object>, Stream<R>> function) {
        List<Class<?>> classes = List.copyOf(arguments);
        Set<Trait> traits = traits(Trait.COSTLY);
        int scale = places;
        OverloadRecipe<Body> rowList = () -> {
            Type struct = resultType(row, scale);
            return overload(types(classes), Type.list(struct), JavaBodies.rowList(classes, struct, function), traits);
        };
        return add(() -> functions.addTable(
                name,
                types(classes),
                DecimalPlaces::ofParameter,
                values -> {
                    Zone zone = TaskContext.planningZone();
                    return RecordSource.ofStream(
                            name,
                            row,
                            scale,
                            () -> values.stream().anyMatch(Value::isNull)
                                    ? Stream.empty()
                                    : function.apply(objects(values, classes, zone)));
                },
                rowList));
    }

    private static List<Object> objects(List<Value> values, List<Class<?>> classes, Zone zone) {
        return IntStream.range(0, values.size())
                .mapToObj(index -> JavaColumnReader.of(values.get(index).type(), List.of(values.get(index)), zone)
                        .asObject(0, classes.get(index)))
                .toList();
    }

    // It can be sent to another process if the application's function can.
    private interface Maker<T> extends Supplier<T>, Serializable {}

    // It makes an accumulator for an argument's type.
    private interface Accumulators extends Function<Type, Accumulator>, Serializable {}

    private JavaFunctions primitive(String name, Type type, int arity, Maker<Body> body) {
        Set<Trait> traits = traits();
        return add(() -> functions.addScalar(
                free(name), () -> overload(Collections.nCopies(arity, type), type, body.get(), traits)));
    }

    private void addAggregate(String name, Type argument, Type result, Accumulators accumulators, Trait... own) {
        Set<Trait> traits = traits(own);
        functions.addAggregate(
                free(name),
                () -> JavaFunctions.<Supplier<Accumulator>>overloadFor(
                        List.of(argument),
                        result,
                        parameters -> () -> new GuardedAccumulator(name, accumulators.apply(parameters.getFirst())),
                        traits));
    }

    private static String free(String name) {
        if (FunctionRegistry.isTaken(name.toLowerCase(Locale.ROOT))) {
            throw ErrorCode.NAME.error("the name " + name + " is taken by another function");
        }
        return name;
    }

    private JavaFunctions add(Runnable registration) {
        QueryException.translate(registration);
        return this;
    }

    private Set<Trait> traits(Trait... traits) {
        Set<Trait> all = new HashSet<>(List.of(traits));
        all.add(Trait.USER_CODE);
        if (impure) {
            all.add(Trait.VOLATILE);
        }
        return all;
    }

    private static <B> Overload<B> overload(List<Type> parameters, Type result, B body, Set<Trait> all) {
        return overloadFor(parameters, result, unused -> body, all);
    }

    /** The body is made for the types that the arguments get, whose decimals depend on the call. */
    private static <B> Overload<B> overloadFor(
            List<Type> parameters, Type result, Function<List<Type>, B> body, Set<Trait> all) {
        return new Overload<>(parameters.stream().map(Type::kind).toList(), false, result.kind(), arguments -> {
            List<Type> types = IntStream.range(0, parameters.size())
                    .mapToObj(index -> DecimalPlaces.ofParameter(
                            parameters.get(index), arguments.get(index).type()))
                    .toList();
            return new Implementation<>(types, result, body.apply(types), all);
        });
    }

    private static Type resultType(Class<?> result, int places) {
        return DecimalPlaces.set(JavaTypes.of(result), places);
    }

    private static List<Type> types(List<Class<?>> classes) {
        return classes.stream().map(JavaTypes::of).toList();
    }
}
