package dev.basalt.engine.function.nested;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.KeySorter;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Sorts all the lists of a batch in one run of the sorter, and gives their elements or their positions. */
final class ListSort implements ColumnarKernel {
    private final Unpacker unpacker;
    private final KeySorter sorter;
    private final boolean givesIndexes;
    private final Gatherer gatherer = new Gatherer();
    private final LongVector indexes = new LongVector(new long[0]);
    private final ListVector result;

    private ListSort(Site site, KeySorter.Key key, boolean givesIndexes) {
        this.unpacker = new Unpacker(site.parameter(0));
        this.sorter = new KeySorter(List.of(key));
        this.givesIndexes = givesIndexes;
        this.result = new ListVector(site.signature().result());
    }

    /** The arguments after the list are constants that name the direction and the position of NULLs. */
    static Implementation<Body> bind(List<Argument> arguments, boolean reversed, boolean givesIndexes) {
        Type list = GenericParameters.list(arguments.getFirst());
        List<Type> parameters = new ArrayList<>(List.of(list));
        boolean descending = reversed;
        boolean nullsFirst = false;
        for (Argument option : arguments.subList(1, arguments.size())) {
            parameters.add(Type.VARCHAR);
            switch (option.requireConstant("the order of a sort").asString().toUpperCase(Locale.ROOT)) {
                case "ASC" -> descending = false;
                case "DESC" -> descending = true;
                case "NULLS FIRST" -> nullsFirst = true;
                case "NULLS LAST" -> nullsFirst = false;
                default ->
                    throw ErrorCode.BINDING.error(
                            "the order of a sort is 'ASC', 'DESC', 'NULLS FIRST' or 'NULLS LAST', not "
                                    + option.constant());
            }
        }
        KeySorter.Key key = new KeySorter.Key(list.element(), descending, nullsFirst);
        return Implementation.of(
                parameters,
                givesIndexes ? Type.list(Type.BIGINT) : list,
                site -> new ListSort(site, key, givesIndexes),
                NEVER_FAILS,
                COSTLY);
    }

    @Override
    public Vector evaluate(Vector[] arguments, int count) {
        ListVector lists = unpacker.list(arguments[0], count);
        int[] offsets = lists.offsets();
        int[] order = sorter.sortEach(lists.elements(), offsets, count);
        if (!givesIndexes) {
            return result.wrap(lists, count, gatherer.gather(lists.elements(), order, offsets[count]));
        }
        indexes.reset(offsets[count]);
        for (int row = 0; row < count; row++) {
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                indexes.values()[at] = order[at] - offsets[row] + 1L;
            }
        }
        return result.wrap(lists, count, indexes);
    }
}
