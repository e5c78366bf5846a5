package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.loop.Bodies.rows;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonStrings;
import dev.basalt.engine.function.value.JsonWriter;
import dev.basalt.engine.function.value.ShortDecimals;
import dev.basalt.engine.type.Type;

/** Any value as JSON. What JSON has no type for becomes a string of its text. */
public final class ToJson {
    /** A decimal of more digits is written as it is, and not as the nearest double. */
    private static final int DOUBLE_DIGITS = 15;

    private ToJson() {}

    public static Implementation<Body> of(Type type) {
        return Conversions.cast(type, Type.JSON, body(type));
    }

    /** As {@link #of}, but a decimal keeps its digits. */
    static Implementation<Body> exactly(Type type) {
        return type.isDecimal() ? Conversions.cast(type, Type.JSON, decimal(type.scale())) : of(type);
    }

    /** SQL's text for a decimal without whole digits starts at the point, which JSON forbids. */
    private static Body decimal(int scale) {
        return rows(row -> row.set(NumberPrinter.exact(row.builder(), row.wide(0), scale, scale + 1)));
    }

    private static Body body(Type type) {
        if (type.equals(Type.VARIANT)) {
            return FromVariant.to(Type.JSON).body();
        }
        if (type.kind() == Type.Kind.UNION) {
            return site -> UnionCasts.from(site, Type.JSON);
        }
        if (type.isNested()) {
            return site -> new NestedPrinter(site, true);
        }
        if (type.equals(Type.JSON)) {
            return site -> {
                JsonDocument json = new JsonDocument();
                return rows(row -> row.set(JsonWriter.write(json.require(row.text(0)), 0, row.builder())))
                        .kernel(site);
            };
        }
        if (type.isDecimal() && type.precision() <= DOUBLE_DIGITS && type.scale() <= -JsonWriter.LEAST_PLAIN_EXPONENT) {
            int scale = type.scale();
            return rows(row -> row.set(ShortDecimals.append(row.builder(), row.bits(0), scale)));
        }
        if (type.isFloating() || (type.isDecimal() && type.precision() <= DOUBLE_DIGITS)) {
            return after(type, Type.DOUBLE, rows(row -> row.set(JsonWriter.real(row.real(0), row.builder()))));
        }
        if (type.isDecimal()) {
            return decimal(type.scale());
        }
        if (type.isExact() || type.equals(Type.BOOLEAN) || type.equals(Type.UHUGEINT)) {
            return Conversions.between(type, Type.VARCHAR).body();
        }
        return after(type, Type.VARCHAR, rows(row -> row.set(JsonStrings.quote(row.text(0), row.builder()))));
    }

    private static Body after(Type type, Type between, Body writer) {
        return site -> {
            Invocation cast = site.step(Conversions.between(type, between));
            Invocation write = site.step(Conversions.cast(between, Type.JSON, writer));
            return (ColumnarKernel) (arguments, count) -> write.apply(cast.apply(arguments, count), count);
        };
    }
}
