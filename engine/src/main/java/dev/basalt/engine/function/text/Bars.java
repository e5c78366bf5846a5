package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.TextBuilder;
import java.util.List;

/** Draws a number as a bar of block characters, to an eighth of a character. */
final class Bars {
    private static final int DEFAULT_WIDTH = 80;
    private static final int MAX_WIDTH = 1000;
    private static final int EIGHTHS = 8;
    /** The code point {@code EMPTY - n} is the block that is {@code n} eighths wide. */
    private static final int EMPTY = 0x2590;

    private Bars() {}

    static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "bar",
                "A bar for a value between a minimum and a maximum, padded to a width (80).",
                "bar(9, 0, 10, 4)",
                "███▌")) {
            functions.add(List.of(DOUBLE, DOUBLE, DOUBLE), VARCHAR, rows(row -> draw(row, DEFAULT_WIDTH)));
            functions.add(List.of(DOUBLE, DOUBLE, DOUBLE, DOUBLE), VARCHAR, rows(row -> draw(row, row.real(3))));
        }
    }

    private static void draw(ArgumentRow row, double width) {
        if (!(width >= 1 && width <= MAX_WIDTH)) {
            throw ErrorCode.OUT_OF_RANGE.error("the width of a bar must be from 1 to " + MAX_WIDTH);
        }
        double value = row.real(0);
        double least = row.real(1);
        double greatest = row.real(2);
        double length = !(value > least) || Double.isNaN(greatest)
                ? 0
                : value >= greatest ? width : width * (value - least) / (greatest - least);
        if (!Double.isFinite(length)) {
            throw ErrorCode.OUT_OF_RANGE.error("the length of a bar must be finite");
        }
        TextBuilder bar = row.builder();
        int cells = 0;
        for (int rest = (int) (length * EIGHTHS); rest > 0; rest -= EIGHTHS, cells++) {
            bar.appendCodePoint(EMPTY - Math.min(rest, EIGHTHS));
        }
        for (; cells < (int) width; cells++) {
            bar.appendCodePoint(' ');
        }
        row.set(bar);
    }
}
