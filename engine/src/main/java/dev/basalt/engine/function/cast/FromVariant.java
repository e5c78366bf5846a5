package dev.basalt.engine.function.cast;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.variant.VariantReader;
import dev.basalt.engine.function.variant.VariantTag;
import dev.basalt.engine.function.variant.VariantWriter;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;

/** Reads a VARIANT as a value of another type. Each scalar in it takes the cast from its own type. */
final class FromVariant implements Assembly.Splitter {
    private static final Slice KEY = new Slice().wrap(Value.of("key").bytes(), 0, 3);
    private static final Slice VALUE = new Slice().wrap(Value.of("value").bytes(), 0, 5);

    private final Type type;
    private final FieldNames names;
    private final VariantReader variant = new VariantReader();
    private final VariantWriter key = new VariantWriter();
    private final Slice name = new Slice();

    private FromVariant(Type type) {
        this.type = type;
        this.names = new FieldNames(type);
    }

    static Implementation<Body> to(Type type) {
        if (type.equals(Type.VARCHAR) || type.equals(Type.JSON)) {
            return Conversions.cast(Type.VARIANT, type, site -> new VariantPrinter(site, type));
        }
        return Conversions.cast(
                Type.VARIANT,
                type,
                site -> type.isNested()
                        ? new Assembly(site, new FromVariant(type), part -> Conversions.between(Type.VARIANT, part))
                        : scalars(site, type));
    }

    private static ColumnarKernel scalars(Site site, Type to) {
        VariantScalars scalars = new VariantScalars(site, to, type -> Conversions.between(type, to));
        VariantReader variant = new VariantReader();
        Slice value = new Slice();
        return (arguments, count) -> {
            ViewVector variants = (ViewVector) arguments[0].flat(count);
            scalars.begin();
            for (int row = 0; row < count; row++) {
                if (variants.isNull(row)) {
                    scalars.addNull();
                } else if (variant.open(variants.read(row, value)).tag(0).isContainer()) {
                    site.reject(variants, row, count);
                    scalars.addNull();
                } else {
                    scalars.add(variant, 0);
                }
            }
            return scalars.finish();
        };
    }

    @Override
    public boolean hasPlainKeys() {
        return false;
    }

    @Override
    public Assembly.Outcome split(Slice value, Assembly into) {
        VariantTag tag = variant.open(value).tag(0);
        boolean fits = switch (type.kind()) {
            case LIST -> tag == VariantTag.ARRAY;
            case MAP -> tag.isContainer();
            default ->
                type.isTuple()
                        ? tag == VariantTag.ARRAY
                                && variant.size(0) == type.members().size()
                        : tag == VariantTag.OBJECT;
        };
        int found = 0;
        for (int at = variant.first(0); fits && at < variant.end(0); at = variant.end(variant.value(0, at))) {
            if (type.kind() == Kind.MAP) {
                into.nextItem();
                fits = setEntry(into, at);
            } else if (type.kind() == Kind.LIST) {
                into.nextItem();
                set(into, 0, at);
            } else {
                int field = type.isTuple() ? found : fieldOf(at);
                if (field >= 0) {
                    set(into, field, variant.value(0, at));
                    found++;
                }
            }
        }
        // As in a cast between structs, some field must be there.
        return fits && (type.isList() || found > 0 || variant.size(0) == 0)
                ? Assembly.Outcome.VALUE
                : Assembly.Outcome.MALFORMED;
    }

    /** The field for an object's member, or -1. A key in another case counts only if no key is spelled as the field is. */
    private int fieldOf(int member) {
        int exact = names.find(variant.key(member));
        if (exact >= 0) {
            return exact;
        }
        int alike = names.findInAnyCase(variant.key(member));
        return alike >= 0 && variant.member(0, names.name(alike, name)) < 0 ? alike : -1;
    }

    /** An entry is an object's member, or an array's element that has just a key and a value, as a map's cast makes it. */
    private boolean setEntry(Assembly into, int at) {
        if (variant.tag(0) == VariantTag.OBJECT) {
            key.clear().add(VariantTag.VARCHAR, variant.key(at));
            into.set(0, key.value());
            set(into, 1, variant.value(0, at));
            return true;
        }
        int keyNode = variant.member(at, KEY);
        int valueNode = variant.member(at, VALUE);
        if (keyNode < 0 || valueNode < 0) {
            return false;
        }
        set(into, 0, keyNode);
        set(into, 1, valueNode);
        return true;
    }

    private void set(Assembly into, int part, int node) {
        into.set(part, variant.tag(node) == VariantTag.VARIANT_NULL ? null : variant.whole(node));
    }
}
