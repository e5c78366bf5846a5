package dev.basalt.engine.plan.source;

import dev.basalt.engine.vector.Value;
import java.util.BitSet;

/** A table of parts, such as files, with some fields that are constant in each part and known without opening it. */
public interface PartitionedSource extends TableSource {
    int partCount();

    boolean isConstant(int field);

    Value constant(int part, int field);

    /** The table of just these parts, with the same fields. */
    TableSource only(BitSet parts);
}
