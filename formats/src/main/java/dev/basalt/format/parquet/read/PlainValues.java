package dev.basalt.format.parquet.read;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.format.bytes.Utf8Validator;
import dev.basalt.format.parquet.footer.Leaf;

/**
 * The PLAIN values of one page, numbered from 0. Each call asks for values after those of the call before. The page's
 * array is padded, and views borrow it.
 */
sealed interface PlainValues permits FixedValues, VariableValues {
    /** Takes the {@code count} values that the cursor stands before. */
    static PlainValues of(Leaf leaf, ParquetReadState workspace, Cursor page, int count) {
        return leaf.width() == 0
                ? new VariableValues(leaf, page, count)
                : new FixedValues(leaf, workspace, page.bytes(), page.take((long) count * leaf.width()));
    }

    /** Writes the values from {@code first} on to the rows from {@code at} on. */
    void read(int first, int count, FlatVector into, int at);

    /** Writes the values numbered {@code positions[from + i] + shift} to the rows from {@code at} on. */
    void select(int[] positions, int from, int count, int shift, FlatVector into, int at);

    static void checkText(byte[] bytes, int from, int to) {
        if (!Utf8Validator.isValid(bytes, from, to)) {
            throw ErrorCode.CORRUPT_FILE.error("a string in it is not valid UTF-8");
        }
    }
}
