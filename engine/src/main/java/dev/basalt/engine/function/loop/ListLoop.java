package dev.basalt.engine.function.loop;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;

/** The loop that makes a list of each row's arguments, unless one is NULL. Only its {@link Clones} run. */
final class ListLoop implements ColumnarKernel {
    private final Site site;
    private final ListFunction function;
    private final ArgumentRow row;
    private final ListBuilder lists;
    private final FlatVector[] flatArguments;
    private final FlatVector nulls = FlatVector.create(Type.BOOLEAN);

    ListLoop(Site site, ListFunction function) {
        this.site = site;
        this.function = function;
        this.row = new ArgumentRow(site);
        this.lists = new ListBuilder(site.signature().result());
        this.flatArguments = new FlatVector[site.arity()];
    }

    @Override
    public Vector evaluate(Vector[] arguments, int count) {
        nulls.reset(count);
        for (int i = 0; i < arguments.length; i++) {
            flatArguments[i] = arguments[i].flat(count);
            if (!site.traits().contains(Trait.SEES_NULLS)) {
                nulls.intersectValidity(arguments[i].validity(), count);
            }
        }
        row.open(flatArguments, count, nulls);
        lists.begin(count);
        for (int index = 0; index < count; index++) {
            row.moveTo(index);
            if (!nulls.isNull(index) && compute()) {
                lists.endRow();
            } else {
                lists.endNullRow();
            }
        }
        return lists.finish();
    }

    private boolean compute() {
        try {
            return function.apply(row, lists);
        } catch (ArithmeticException overflow) {
            row.fail();
            return false;
        }
    }
}
