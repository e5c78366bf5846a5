package dev.basalt.bridge;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Failure;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the application's lambdas into the bodies of scalar functions. */
public final class JavaBodies {
    /** What a row takes as an object, besides its bytes. */
    private static final int HELD_ROW_BYTES = 72;

    private JavaBodies() {}

    /**
     * Runs a cloned loop of the engine. That loop takes any ArithmeticException for an overflow and keeps only the row, so
     * {@code again} repeats the call to get the exception back.
     */
    public static Body primitive(Body loop, Function<List<Value>, Number> again) {
        Failure explain = (signature, arguments, row) -> {
            Number result = again.apply(IntStream.range(0, arguments.length)
                    .mapToObj(
                            index -> arguments[index].get(signature.parameters().get(index), row))
                    .toList());
            throw new ArithmeticException("it gave " + result + " when it was called again");
        };
        return site -> guarded(
                site,
                loop.kernel(new Site(
                        site.signature(), site.traits(), explain, site.constants(), site.kernels(), site.zone())));
    }

    /** Calls a function of Java objects for each row that has no NULL argument. */
    public static Body boxed(List<Class<?>> parameters, Function<List<Object>, ? extends @Nullable Object> function) {
        return site -> {
            JavaColumnReader[] readers = site.signature().parameters().stream()
                    .map(type -> new JavaColumnReader(type, site.zone()))
                    .toArray(JavaColumnReader[]::new);
            ColumnWriter writer = ColumnWriter.ofResult(site.signature().result(), site.zone());
            return guarded(site, (arguments, count, result) -> {
                for (int index = 0; index < readers.length; index++) {
                    readers[index].load(arguments[index], count);
                }
                writer.open(result);
                Scratch scratch = Scratch.current();
                for (int row = 0; row < count; row++) {
                    if (scratch != null) {
                        scratch.beforeRow(row);
                    }
                    if (!result.isNull(row)) {
                        writer.set(row, function.apply(objects(readers, row, parameters)));
                    }
                }
                if (result instanceof ViewVector views) {
                    views.clearNulls(count);
                }
            });
        };
    }

    /** As {@link #boxed}, for a function that gives a stream of records. They become a list, which must find room in memory. */
    public static Body rowList(
            List<Class<?>> parameters, Type row, Function<List<Object>, ? extends Stream<?>> function) {
        return site -> {
            ColumnWriter records = ColumnWriter.ofOwnType(row);
            return boxed(parameters, arguments -> {
                        List<Value> rows = new ArrayList<>();
                        long bytes = 0;
                        try (Stream<?> stream = function.apply(arguments)) {
                            for (Iterator<?> each = stream.iterator(); each.hasNext(); ) {
                                TaskContext.checkpoint();
                                rows.add(records.convert(Objects.requireNonNull(each.next(), "a row is null")));
                                bytes += HELD_ROW_BYTES + 2L * rows.getLast().bytes().length;
                                Scratch.requireRoom(bytes);
                            }
                        }
                        return Value.ofParts(Type.list(row), rows);
                    })
                    .kernel(site);
        };
    }

    private static List<Object> objects(JavaColumnReader[] readers, int row, List<Class<?>> parameters) {
        Object[] objects = new Object[readers.length];
        for (int index = 0; index < objects.length; index++) {
            objects[index] = readers[index].asObject(row, parameters.get(index));
        }
        return Arrays.asList(objects);
    }

    private static ScalarKernel guarded(Site site, ScalarKernel kernel) {
        return (arguments, count, result) ->
                UserCode.run(site.signature().name(), () -> kernel.apply(arguments, count, result));
    }
}
