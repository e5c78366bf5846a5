package dev.basalt.engine.function.text;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.Concatenator;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.kernel.ListReader;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The function {@code concat_ws}. */
final class SeparatedConcatenation implements ColumnarKernel {
    /** For each argument that is a list. */
    private final @Nullable ListReader[] lists;

    /** Each argument's strings, which for a list are its elements. */
    private final ViewVector[] texts;

    /** The values with the separator between them. */
    private final FlatVector[] parts;

    private final Concatenator concatenator = new Concatenator("");
    private final TextBuilder joined = new TextBuilder();
    private final Slice slice = new Slice();
    private final ViewVector result = new ViewVector(new long[0]);

    private SeparatedConcatenation(Site site) {
        lists = new ListReader[site.arity()];
        Arrays.setAll(lists, i -> site.parameter(i).isList() ? new ListReader(site.parameter(i)) : null);
        texts = new ViewVector[site.arity()];
        parts = new FlatVector[2 * site.arity() - 3];
    }

    static Implementation<Body> bind(List<Argument> arguments) {
        List<Type> parameters = arguments.stream()
                .map(argument -> parameterFor(argument.type()))
                .toList();
        return Implementation.of(parameters, Type.VARCHAR, SeparatedConcatenation::new, Trait.SEES_NULLS);
    }

    private static Type parameterFor(Type type) {
        if (!isSpread(type)) {
            return Type.VARCHAR;
        }
        if (isSpread(type.element())) {
            throw ErrorCode.BINDING.error("concat_ws does not take a list of lists; flatten it first");
        }
        return Type.list(Type.VARCHAR);
    }

    private static boolean isSpread(Type type) {
        return type.kind() == Type.Kind.LIST;
    }

    @Override
    public Vector evaluate(Vector[] arguments, int count) {
        boolean rowsAreAlike = true;
        for (int i = 0; i < arguments.length; i++) {
            ListReader list = lists[i];
            texts[i] = (ViewVector)
                    (list == null
                            ? arguments[i].flat(count)
                            : list.open(arguments[i], count).elements().flat(list.size()));
            rowsAreAlike &= list == null && texts[i].validity() == null;
        }
        result.reset(count);
        if (rowsAreAlike) {
            Arrays.setAll(parts, part -> texts[part % 2 == 0 ? part / 2 + 1 : 0]);
            concatenator.join(parts, count, result);
        } else {
            joinRows(count);
        }
        return result;
    }

    private void joinRows(int count) {
        for (int row = 0; row < count; row++) {
            if (texts[0].isNull(row)) {
                result.setNull(row);
                continue;
            }
            joined.clear();
            boolean follows = false;
            for (int i = 1; i < texts.length; i++) {
                ListReader list = lists[i];
                int end = list == null ? row + 1 : list.end(row);
                for (int at = list == null ? row : list.start(row); at < end; at++) {
                    if (!texts[i].isNull(at)) {
                        if (follows) {
                            joined.append(texts[0].read(row, slice));
                        }
                        joined.append(texts[i].read(at, slice));
                        follows = true;
                    }
                }
            }
            if (joined.length() > Concatenator.BYTES_PER_CHECKPOINT) {
                TaskContext.checkpoint();
            }
            result.set(row, joined.array(), 0, joined.length());
        }
    }
}
