package dev.basalt.engine.function.cast;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads lists, maps or structs from text. A {@link Splitter} cuts each row into the texts of its parts, and each column of those is then cast at once. */
final class Assembly implements ColumnarKernel {
    private final Site site;
    private final Type type;
    private final Splitter splitter;
    private final Invocation[] casts;
    private final ViewVector[] texts;
    private final boolean[] given;
    private final StructVector structs;
    private final @Nullable ListBuilder lists;
    private final @Nullable MapCheck check;
    private final Slice slice = new Slice();
    private Vector source = FlatVector.create(Type.VARCHAR);
    private int rows;
    private int row;
    private int item;

    interface Splitter {
        /** Gives the parts of a value. A list or map starts {@link #nextItem} for each element or entry. */
        Outcome split(Slice text, Assembly into);

        /** Whether a map's keys are given as plain text, and not in the notation of the other parts. */
        default boolean hasPlainKeys() {
            return true;
        }
    }

    enum Outcome {
        VALUE,
        NULL,
        MALFORMED
    }

    /** {@code partCast} gives the cast from the splitter's texts to a part's type. */
    Assembly(Site site, Splitter splitter, Function<Type, Implementation<Body>> partCast) {
        this.site = site;
        this.splitter = splitter;
        this.type = site.signature().result();
        Type parts = type.kind() == Kind.MAP ? type.element() : type;
        casts = new Invocation[parts.members().size()];

        Arrays.setAll(
                casts,
                part -> site.step(
                        type.kind() == Kind.MAP && part == 0 && splitter.hasPlainKeys()
                                ? Conversions.between(Type.VARCHAR, parts.member(0))
                                : partCast.apply(parts.member(part))));
        texts = new ViewVector[casts.length];
        Arrays.setAll(texts, unused -> new ViewVector(new long[0]));
        given = new boolean[casts.length];
        structs = new StructVector(parts);
        lists = type.isList() ? new ListBuilder(type) : null;
        check = type.kind() == Kind.MAP ? new MapCheck(type) : null;
    }

    void nextItem() {
        item = Objects.requireNonNull(lists).add();
        for (ViewVector column : texts) {
            column.grow(item + 1);
        }
    }

    /** Gives a part of the current element, entry or struct; {@code null} for NULL. */
    void set(int part, @Nullable Slice text) {
        given[part] = true;
        if (text == null) {
            texts[part].setNull(item);
            return;
        }
        if (texts[part].isNull(item)) {
            texts[part].writableValidity()[item >>> 6] |= 1L << item;
        }
        texts[part].set(item, text.array(), text.offset(), text.length());
    }

    boolean isGiven(int field) {
        return given[field];
    }

    /** Reports a flaw that a lenient cast overlooks. */
    void object() {
        site.reject(source, row, rows);
    }

    @Override
    public Vector evaluate(Vector[] arguments, int count) {
        source = arguments[0];
        rows = count;
        for (ViewVector column : texts) {
            column.reset(count);
        }
        if (lists == null) {
            return readStructs();
        }
        lists.begin(count);
        for (row = 0; row < count; row++) {
            if (split()) {
                lists.endRow();
            } else {
                lists.endNullRow();
            }
        }
        if (check == null) {
            return lists.finishWith(casts[0].apply(texts[0], lists.size()));
        }
        structs.reset(lists.size());
        return check.apply(
                lists.finishWith(castFields(lists.size())), count, (bad, unused) -> site.reject(source, bad, count));
    }

    private Vector readStructs() {
        structs.reset(rows);
        for (row = 0; row < rows; row++) {
            item = row;
            Arrays.fill(given, false);
            boolean isValue = split();
            if (!isValue) {
                structs.setNull(row);
            }
            for (int field = 0; field < texts.length; field++) {
                if (!isValue || !given[field]) {
                    texts[field].setNull(row);
                }
            }
        }
        return castFields(rows);
    }

    private StructVector castFields(int count) {
        for (int field = 0; field < casts.length; field++) {
            structs.setField(field, casts[field].apply(texts[field], count));
        }
        return structs;
    }

    private boolean split() {
        Outcome outcome = source.isNull(row)
                ? Outcome.NULL
                : splitter.split(((ViewVector) source.flat(rows)).read(row, slice), this);
        if (outcome == Outcome.MALFORMED) {
            object();
        }
        return outcome == Outcome.VALUE;
    }
}
