package dev.basalt.engine.storage.block;

import dev.basalt.engine.memory.RefCounted;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A part of an immutable structure that is read or made only when it is needed. It is set once, by {@link Workspace#once}. */
public final class LatePart<T extends RefCounted> extends RefCounted {
    private volatile @Nullable T part;
    private boolean isInUse;

    public LatePart() {}

    public LatePart(@Nullable T part) {
        this.part = part;
    }

    public @Nullable T get() {
        return part;
    }

    /** Whether the part is absent, or is left as it is. */
    public boolean staysUnder(UnaryOperator<T> change) {
        T known = part;
        return known == null || change.apply(known) == known;
    }

    /** Returns the bytes that come into use. */
    long set(T made) {
        part = made;
        return isInUse ? made.count(1) : 0;
    }

    boolean isInUse() {
        return isInUse;
    }

    @Override
    protected long countParts(int change) {
        isInUse = change > 0;
        T known = part;
        return known == null ? 0 : known.count(change);
    }
}
