package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.loop.Bodies.rows;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonDocument.Shape;
import dev.basalt.engine.function.value.JsonWriter;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Slice;

/** Reads JSON as a value of another type. JSON's null becomes NULL. */
final class FromJson implements Assembly.Splitter {
    private final Type type;
    private final FieldNames names;
    private final JsonDocument json = new JsonDocument();

    private FromJson(Type type) {
        this.type = type;
        this.names = new FieldNames(type);
    }

    /** The cast from VARCHAR, which keeps the text as it is. */
    static ScalarKernel validation(Site site) {
        JsonDocument json = new JsonDocument();
        return rows(row -> {
                    if (json.parse(row.text(0))) {
                        row.setArgument(0);
                    } else {
                        row.fail();
                    }
                })
                .kernel(site);
    }

    /** Unlike the cast, this gives a VARCHAR the characters of a string. */
    static Implementation<Body> to(Type type) {
        if (type.equals(Type.VARIANT) || type.kind() == Kind.UNION) {
            return Conversions.between(Type.JSON, type);
        }
        if (type.refinement() instanceof Refinement.Length) {
            return RefinedCasts.between(Type.JSON, type);
        }
        return Conversions.cast(
                Type.JSON,
                type,
                site -> type.isNested() ? new Assembly(site, new FromJson(type), FromJson::to) : scalars(site, type));
    }

    private static ColumnarKernel scalars(Site site, Type type) {
        JsonDocument json = new JsonDocument();
        boolean isNumeric = type.isNumeric();
        Invocation toText = site.step(Conversions.cast(Type.JSON, Type.VARCHAR, rows(row -> {
            if (isNumeric && isWholeNumber(row.text(0))) {
                row.setArgument(0);
            } else if (!json.parse(row.text(0))) {
                row.fail();
            } else if (json.shape(0) == Shape.NULL) {
                row.setNull();
            } else {
                row.set(text(json, type, row.builder()));
            }
        })));
        Invocation cast = site.step(Conversions.between(Type.VARCHAR, type));
        return (arguments, count) -> cast.apply(toText.apply(arguments, count), count);
    }

    /** Whether it is digits alone, in JSON's notation. */
    private static boolean isWholeNumber(Slice text) {
        byte[] bytes = text.array();
        for (int at = text.offset(); at < text.offset() + text.length(); at++) {
            if (bytes[at] < '0' || bytes[at] > '9') {
                return false;
            }
        }
        return text.length() == 1 || (text.length() > 1 && bytes[text.offset()] != '0');
    }

    private static TextBuilder text(JsonDocument json, Type type, TextBuilder into) {
        Shape shape = json.shape(0);
        if (type.isNumeric() && (shape == Shape.TRUE || shape == Shape.FALSE)) {
            return into.appendByte(shape == Shape.TRUE ? '1' : '0');
        }
        if (type.isNumeric() && shape == Shape.REAL) {
            return into.append(json.source(0));
        }
        return type.equals(Type.JSON) ? JsonWriter.write(json, 0, into) : JsonWriter.writeText(json, 0, into);
    }

    @Override
    public Assembly.Outcome split(Slice text, Assembly into) {
        if (!json.parse(text)) {
            return Assembly.Outcome.MALFORMED;
        }
        if (json.shape(0) != (type.kind() == Kind.LIST || type.isTuple() ? Shape.ARRAY : Shape.OBJECT)) {
            return json.shape(0) == Shape.NULL ? Assembly.Outcome.NULL : Assembly.Outcome.MALFORMED;
        }
        int found = 0;
        for (int child = json.firstChild(0); child < json.next(0); child = json.next(child)) {
            int part = type.isList() ? beginItem(child, into) : type.isTuple() ? found : names.find(json.key(child));
            if (!type.isList() && (part < 0 || part == type.members().size() || into.isGiven(part))) {
                into.object();
            } else {
                into.set(part, json.source(child));
                found++;
            }
        }
        if (!type.isList() && found < type.members().size()) {
            into.object();
        }
        return Assembly.Outcome.VALUE;
    }

    private int beginItem(int child, Assembly into) {
        into.nextItem();
        if (type.kind() == Kind.LIST) {
            return 0;
        }
        into.set(0, json.key(child));
        return 1;
    }
}
