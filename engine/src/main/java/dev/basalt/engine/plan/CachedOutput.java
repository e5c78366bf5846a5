package dev.basalt.engine.plan;

import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the output of a plan node once it is known. It follows from the rest of the node, and so any two of these are equal. */
public final class CachedOutput implements Serializable {
    private static final long serialVersionUID = 1;

    private transient volatile @Nullable ColumnList columns;

    CachedOutput() {}

    ColumnList get(Supplier<ColumnList> compute) {
        ColumnList known = columns;
        if (known == null) {
            known = compute.get();
            columns = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CachedOutput;
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return "";
    }
}
