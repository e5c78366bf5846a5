package dev.basalt.engine.function.loop;

import dev.basalt.engine.function.Signature;
import dev.basalt.engine.vector.FlatVector;

/** What becomes of a row whose result is out of range, or whose argument cannot be converted. */
public interface Failure {
    /** Throws the error that explains the row, or returns to have the row made NULL. */
    void handle(Signature signature, FlatVector[] arguments, int row);
}
