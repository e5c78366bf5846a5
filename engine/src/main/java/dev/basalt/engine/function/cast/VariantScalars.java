package dev.basalt.engine.function.cast;

import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.variant.VariantReader;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.WideVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Casts VARIANTs that are no arrays or objects. The rows of each type are gathered, and take that type's cast together. */
final class VariantScalars {
    private final Site site;
    private final Function<Type, Implementation<Body>> castFrom;
    private final Map<Type, Source> sources = new HashMap<>();
    private final List<Source> filled = new ArrayList<>();
    private final FlatVector result;
    private int size;

    private static final class Source {
        final Invocation cast;
        final FlatVector values;
        int[] rows = {};
        int count;

        Source(Type type, Invocation cast) {
            this.cast = cast;
            this.values = FlatVector.create(type);
        }
    }

    VariantScalars(Site site, Type to, Function<Type, Implementation<Body>> castFrom) {
        this.site = site;
        this.castFrom = castFrom;
        this.result = FlatVector.create(to);
    }

    void begin() {
        filled.forEach(source -> source.count = 0);
        filled.clear();
        result.reset(0);
        size = 0;
    }

    void addNull() {
        result.grow(size + 1);
        result.setNull(size++);
    }

    /** Adds a row to the result. */
    void add(VariantReader variant, int node) {
        Type type = variant.type(node);
        Source source = sources.get(type);
        if (source == null) {
            source = new Source(type, site.step(castFrom.apply(type)));
            sources.put(type, source);
        }
        int at = source.count++;
        if (at == 0) {
            filled.add(source);
            source.values.reset(0);
        }
        source.values.grow(at + 1);
        source.rows = at < source.rows.length ? source.rows : Scratch.extend(source.rows, 2 * at + 8);
        source.rows[at] = size++;
        switch (source.values) {
            case ViewVector views -> {
                Slice text = variant.text(node);
                views.set(at, text.array(), text.offset(), text.length());
            }
            case WideVector wide -> wide.set(at, variant.high(node), variant.bits(node));
            default -> Lanes.set(type.layout().width(), Lanes.array(source.values), at, variant.bits(node));
        }
    }

    FlatVector finish() {
        result.grow(size);
        for (Source source : filled) {
            result.scatter(
                    source.cast.apply(source.values, source.count).flat(source.count), source.rows, source.count);
        }
        return result;
    }
}
