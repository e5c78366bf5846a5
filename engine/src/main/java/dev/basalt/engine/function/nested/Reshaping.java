package dev.basalt.engine.function.nested;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.kernel.ListReader;
import dev.basalt.engine.kernel.Picker;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;

/** The loops that make a list of some elements of another. Positions count from 1, or back from -1. */
final class Reshaping {
    private Reshaping() {}

    static ColumnarKernel length(Site site) {
        ListReader lists = new ListReader(site.parameter(0));
        FlatVector result = FlatVector.create(site.signature().result());
        int width = result.layout().width();
        return (arguments, count) -> {
            lists.open(arguments[0], count);
            result.reset(count);
            result.shareValidity(arguments[0].validity());
            Object lengths = Lanes.array(result);
            for (int row = 0; row < count; row++) {
                Lanes.set(width, lengths, row, lists.length(row));
            }
            return result;
        };
    }

    static ColumnarKernel extract(Site site) {
        ListReader lists = new ListReader(site.parameter(0));
        Picker picks = new Picker(site.signature().result());
        return (arguments, count) -> {
            lists.open(arguments[0], count);
            picks.truncate(0);
            long[] indexes = longs(arguments[1], count);
            for (int row = 0; row < count; row++) {
                pick(arguments[1].isNull(row) ? 0 : fromStart(indexes[row], lists.length(row)), lists, row, picks);
            }
            return picks.from(lists.elements(), lists.size());
        };
    }

    static ColumnarKernel slice(Site site) {
        ListReader lists = new ListReader(site.parameter(0));
        ListBuilder result = new ListBuilder(site.parameter(0));
        return (arguments, count) -> {
            lists.open(arguments[0], count);
            result.begin(count);
            long[] firsts = longs(arguments[1], count);
            long[] lasts = longs(arguments[2], count);
            long[] steps = arguments.length > 3 ? longs(arguments[3], count) : null;
            for (int row = 0; row < count; row++) {
                if (anyNull(arguments, row)) {
                    result.endNullRow();
                    continue;
                }
                int length = lists.length(row);
                long step = steps == null ? 1 : Math.clamp(steps[row], -length - 1, length + 1);
                if (step == 0) {
                    throw ErrorCode.INVALID_INPUT.error("the step of a slice cannot be 0");
                }
                long low = Math.max(fromStart(step > 0 ? firsts[row] : lasts[row], length), 1);
                long high = Math.min(fromStart(step > 0 ? lasts[row] : firsts[row], length), length);
                for (long index = step > 0 ? low : high; index >= low && index <= high; index += step) {
                    result.picks().add(lists.start(row) + (int) index - 1);
                }
                result.endRow();
            }
            return result.finishPicking(lists.elements(), lists.size());
        };
    }

    /** The second argument lists positions or, as booleans, tells for each position whether it is wanted. */
    static ColumnarKernel select(Site site) {
        ListReader lists = new ListReader(site.parameter(0));
        ListReader selections = new ListReader(site.parameter(1));
        ListBuilder result = new ListBuilder(site.parameter(0));
        Words widener = new Words();
        boolean isMask = site.parameter(1).element().equals(Type.BOOLEAN);
        return (arguments, count) -> {
            lists.open(arguments[0], count);
            selections.open(arguments[1], count);
            result.begin(count);
            long[] selectors = widener.of(selections.elements().flat(selections.size()), selections.size());
            for (int row = 0; row < count; row++) {
                if (anyNull(arguments, row)) {
                    result.endNullRow();
                    continue;
                }
                for (int at = selections.start(row); at < selections.end(row); at++) {
                    if (selections.elements().isNull(at)) {
                        throw ErrorCode.INVALID_INPUT.error(
                                "the second list of " + site.signature().name() + " cannot hold NULL");
                    }
                    if (!isMask || selectors[at] != 0) {
                        pick(isMask ? at - selections.start(row) + 1 : selectors[at], lists, row, result.picks());
                    }
                }
                result.endRow();
            }
            return result.finishPicking(lists.elements(), lists.size());
        };
    }

    static ColumnarKernel repeat(Site site) {
        ListReader lists = new ListReader(site.parameter(0));
        ListBuilder result = new ListBuilder(site.parameter(0));
        return (arguments, count) -> {
            lists.open(arguments[0], count);
            result.begin(count);
            long[] times = longs(arguments[1], count);
            for (int row = 0; row < count; row++) {
                if (anyNull(arguments, row)) {
                    result.endNullRow();
                    continue;
                }
                for (long done = 0; lists.length(row) > 0 && done < times[row]; done++) {
                    result.picks().addRange(lists.start(row), lists.end(row));
                }
                result.endRow();
            }
            return result.finishPicking(lists.elements(), lists.size());
        };
    }

    static ColumnarKernel flatten(Site site) {
        ListReader outer = new ListReader(site.parameter(0));
        ListReader inner = new ListReader(site.signature().result());
        ListBuilder result = new ListBuilder(site.signature().result());
        return (arguments, count) -> {
            outer.open(arguments[0], count);
            inner.open(outer.elements(), outer.size());
            result.begin(count);
            for (int row = 0; row < count; row++) {
                for (int list = outer.start(row); list < outer.end(row); list++) {
                    result.picks().addRange(inner.start(list), inner.end(list));
                }
                result.endRow(outer.isNull(row));
            }
            return result.finishPicking(inner.elements(), inner.size());
        };
    }

    static boolean anyNull(Vector[] arguments, int row) {
        for (Vector argument : arguments) {
            if (argument.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    static long[] longs(Vector vector, int count) {
        return ((LongVector) vector.flat(count)).values();
    }

    /** Picks the element at a position from 1 on, or NULL if there is none. */
    static void pick(long index, ListReader lists, int row, Picker picks) {
        if (index >= 1 && index <= lists.length(row)) {
            picks.add(lists.start(row) + (int) index - 1);
        } else {
            picks.addNull();
        }
    }

    private static long fromStart(long index, int length) {
        return index < 0 ? index + length + 1 : index;
    }
}
