package dev.basalt.engine.function.loop;

import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.Signature;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One call of a scalar function on one thread: all that its kernel may be specialised on.
 *
 * @param givenZone may be null if the call neither takes nor gives instants
 */
public record Site(
        Signature signature,
        Set<Trait> traits,
        Failure failure,
        List<Optional<Value>> constants,
        Kernels kernels,
        @Nullable Zone givenZone) {
    public Zone zone() {
        return Objects.requireNonNull(givenZone, "the call has no time zone");
    }

    public Type parameter(int index) {
        return signature.parameters().get(index);
    }

    public int arity() {
        return signature.parameters().size();
    }

    /** An argument's value, if it is the same in every row and not NULL. */
    public Optional<Value> constant(int index) {
        Optional<Value> constant = index < constants.size() ? constants.get(index) : Optional.empty();
        return constant.isPresent() && constant.get().isNull() ? Optional.empty() : constant;
    }

    /** Deals with a row that has no result: makes it NULL, or throws. */
    void fail(FlatVector[] arguments, int row, FlatVector result) {
        failure.handle(signature, arguments, row);
        result.setNull(row);
    }

    /** This call as a body sees it that does a step of its work, on other types and without constants. */
    public Site retyped(List<Type> parameters, Type result) {
        return new Site(
                new Signature(signature.name(), parameters, result), traits, failure, List.of(), kernels, givenZone);
    }

    /** Readies a body of one argument to run as a step of this call, such as the cast of a list's elements. */
    public Invocation step(Implementation<Body> body) {
        Signature own = new Signature(signature.name(), body.parameters(), body.result());
        return new Invocation(
                body.body().kernel(new Site(own, body.traits(), failure, List.of(), kernels, givenZone)), own, true);
    }

    /** Reports a row of a columnar kernel that has no result. If this returns, the kernel makes the row NULL. */
    public void reject(Vector argument, int row, int count) {
        failure.handle(signature, new FlatVector[] {argument.flat(count)}, row);
    }
}
