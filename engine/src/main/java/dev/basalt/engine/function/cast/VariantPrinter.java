package dev.basalt.engine.function.cast;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.JsonStrings;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.variant.VariantReader;
import dev.basalt.engine.function.variant.VariantTag;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;

/** Writes VARIANTs as SQL's text or as JSON. A first pass casts all scalars of a batch, and a second puts them in their places. */
final class VariantPrinter implements ColumnarKernel {
    private final boolean json;
    private final VariantScalars scalars;
    private final VariantReader variant = new VariantReader();
    private final ViewVector result = new ViewVector(new long[0]);
    private final TextBuilder text = new TextBuilder();
    private final TextCursor cursor = new TextCursor();
    private final Slice value = new Slice();
    private final Slice part = new Slice();
    private int nextScalar;

    VariantPrinter(Site site, Type to) {
        json = to.equals(Type.JSON);
        scalars = new VariantScalars(site, to, type -> json ? ToJson.exactly(type) : Conversions.between(type, to));
    }

    @Override
    public Vector evaluate(Vector[] arguments, int count) {
        ViewVector variants = (ViewVector) arguments[0].flat(count);
        scalars.begin();
        for (int row = 0; row < count; row++) {
            if (!variants.isNull(row)) {
                variant.open(variants.read(row, value));
                collect(0, 0);
            }
        }
        ViewVector texts = (ViewVector) scalars.finish();
        nextScalar = 0;
        result.reset(count);
        for (int row = 0; row < count; row++) {
            if (variants.isNull(row)) {
                result.setNull(row);
            } else {
                variant.open(variants.read(row, value));
                text.clear();
                write(0, texts);
                result.set(row, text.array(), 0, text.length());
            }
        }
        return result;
    }

    private void collect(int node, int depth) {
        if (variant.tag(node).isContainer()) {
            for (int at = variant.first(node), end = variant.end(node);
                    at < end;
                    at = variant.end(variant.value(node, at))) {
                collect(variant.value(node, at), VariantReader.below(depth));
            }
        } else if (variant.tag(node) != VariantTag.VARIANT_NULL) {
            scalars.add(variant, node);
        }
    }

    private void write(int node, ViewVector texts) {
        if (variant.tag(node).isContainer()) {
            writeContainer(node, texts);
        } else if (variant.tag(node) == VariantTag.VARIANT_NULL) {
            text.appendAscii(json ? "null" : "NULL");
        } else {
            texts.read(nextScalar++, part);
            if (!json && node > 0 && NestedPrinter.needsQuotes(part, cursor)) {
                NestedPrinter.quote(part, text);
            } else {
                text.append(part);
            }
        }
    }

    private void writeContainer(int node, ViewVector texts) {
        boolean isObject = variant.tag(node) == VariantTag.OBJECT;
        text.appendByte(isObject ? '{' : '[');
        for (int at = variant.first(node), end = variant.end(node);
                at < end;
                at = variant.end(variant.value(node, at))) {
            text.appendAscii(at == variant.first(node) ? "" : json ? "," : ", ");
            if (isObject && json) {
                JsonStrings.quote(variant.key(at), text).appendByte(':');
            } else if (isObject) {
                NestedPrinter.quote(variant.key(at), text).appendAscii(": ");
            }
            write(variant.value(node, at), texts);
        }
        text.appendByte(isObject ? '}' : ']');
    }
}
