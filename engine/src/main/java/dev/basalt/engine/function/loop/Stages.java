package dev.basalt.engine.function.loop;

import static dev.basalt.engine.type.Type.Kind.DATE;

import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;

/** Bodies that are made of other bodies, each of which keeps its own tight loop. */
public final class Stages {
    private Stages() {}

    /** Runs a body on all arguments but the first, a constant that was used up in choosing the body. */
    public static Body withoutFirst(Body body) {
        return site -> {
            List<Type> parameters = site.signature().parameters();
            ScalarKernel kernel = body.kernel(site.retyped(
                    parameters.subList(1, parameters.size()), site.signature().result()));
            FlatVector[] rest = new FlatVector[parameters.size() - 1];
            return (arguments, count, result) -> {
                System.arraycopy(arguments, 1, rest, 0, rest.length);
                kernel.apply(rest, count, result);
            };
        };
    }

    /** Runs one body on the results of another, which never fails. */
    public static Body chain(Body first, Type between, Body second) {
        return site -> {
            ScalarKernel firstKernel =
                    first.kernel(site.retyped(site.signature().parameters(), between));
            ScalarKernel secondKernel = second.kernel(
                    site.retyped(List.of(between), site.signature().result()));
            FlatVector[] halfway = {FlatVector.create(between)};
            return (arguments, count, result) -> {
                halfway[0].reset(count);
                halfway[0].shareValidity(result.validity());
                firstKernel.apply(arguments, count, halfway[0]);
                secondKernel.apply(halfway, count, result);
            };
        };
    }

    /** Gives NULL where a date or timestamp argument is infinite, and runs the body for the other rows. */
    public static Body finiteOnly(Body body) {
        return site -> {
            ScalarKernel kernel = body.kernel(site);
            return (arguments, count, result) -> {
                for (int i = 0; i < arguments.length; i++) {
                    if (site.parameter(i).kind() == DATE) {
                        dropInfinite(((IntVector) arguments[i]).values(), count, result);
                    } else if (site.parameter(i).isTimestamp()) {
                        dropInfinite(((LongVector) arguments[i]).values(), count, result);
                    }
                }
                kernel.apply(arguments, count, result);
            };
        };
    }

    private static void dropInfinite(int[] dates, int count, FlatVector result) {
        for (int row = 0; row < count; row++) {
            if (!Civil.isFiniteDate(dates[row])) {
                result.setNull(row);
            }
        }
    }

    private static void dropInfinite(long[] timestamps, int count, FlatVector result) {
        for (int row = 0; row < count; row++) {
            if (!Civil.isFinite(timestamps[row])) {
                result.setNull(row);
            }
        }
    }
}
