package dev.basalt.engine.function.json;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.loop.Bodies.lists;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.LIST;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonDocument.Shape;
import dev.basalt.engine.function.value.JsonWriter;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** What the functions that follow a path tell of the node at its end. With a wildcard or a list of paths, they give a list. */
enum JsonQuery {
    NODE("json_extract", Type.JSON),
    TEXT("json_extract_string", Type.VARCHAR),
    SCALAR("json_value", Type.VARCHAR),
    TYPE("json_type", Type.VARCHAR),
    LENGTH("json_array_length", Type.UBIGINT),
    EXISTS("json_exists", Type.BOOLEAN);

    private final String function;
    private final Kind result;

    JsonQuery(String function, Type result) {
        this.function = function;
        this.result = result.kind();
    }

    static JsonQuery named(Value name) {
        return Arrays.stream(values())
                .filter(query -> !name.isNull() && query.function.equals(name.asString()))
                .findFirst()
                .orElseThrow(
                        () -> ErrorCode.BINDING.error(
                                "json_follow takes only the first names of the functions that follow a path, such as json_extract"));
    }

    Type type() {
        return Type.of(result);
    }

    void addOverloads(Declarations<Body> functions) {
        if (this == TYPE || this == LENGTH) {
            functions.add(List.of(VARCHAR), result, this::single, COSTLY, Trait.FOLLOWS_PATH);
        }
        functions.add(List.of(VARCHAR, BIGINT), result, this::single, COSTLY, Trait.FOLLOWS_PATH);
        functions.addGeneric(List.of(VARCHAR, VARCHAR), result, arguments -> {
            Value path = arguments.getLast().constant();
            return path != null && path(path).hasWildcard()
                    ? several(Type.VARCHAR, List.of(path))
                    : Implementation.of(
                            List.of(Type.VARCHAR, Type.VARCHAR),
                            Type.of(result),
                            this::single,
                            COSTLY,
                            Trait.FOLLOWS_PATH);
        });
        functions.addGeneric(List.of(VARCHAR, LIST), LIST, arguments -> {
            List<Value> paths =
                    arguments.getLast().requireConstant("a list of paths").parts();
            if (paths.stream()
                    .anyMatch(path -> path.isNull()
                            || path.type().kind() != VARCHAR
                            || path(path).hasWildcard())) {
                throw ErrorCode.BINDING.error("a list of JSON paths must hold strings without wildcards");
            }
            return several(Type.list(Type.VARCHAR), paths);
        });
    }

    /** As DuckDB names the type of a node. */
    static String typeOf(JsonDocument json, int node) {
        return switch (json.shape(node)) {
            case NULL -> "NULL";
            case TRUE, FALSE -> "BOOLEAN";
            case INTEGER -> integerType(json.source(node));
            case REAL -> "DOUBLE";
            case STRING, ESCAPED_STRING -> "VARCHAR";
            case ARRAY -> "ARRAY";
            case OBJECT -> "OBJECT";
        };
    }

    private static String integerType(Slice digits) {
        boolean negative = Utf8.byteAt(digits, 0) == '-';
        boolean fits = digits.length() <= Type.MAX_NARROW_PRECISION
                || (digits.length() <= Long.SIZE
                        && new BigInteger(digits.toString()).bitLength() <= (negative ? Long.SIZE - 1 : Long.SIZE));
        return !fits ? "DOUBLE" : negative ? "BIGINT" : "UBIGINT";
    }

    static JsonPath path(Value text) {
        return new JsonPath(new Slice().wrap(text.bytes(), 0, text.bytes().length));
    }

    private ScalarKernel single(Site site) {
        JsonDocument json = new JsonDocument();
        PathArgument path = new PathArgument(site);
        return rows(row -> {
                    int node = path.find(row, json.require(row.text(0)));
                    if (isNull(json, node)) {
                        row.setNull();
                    } else if (this == LENGTH || this == EXISTS) {
                        row.set(number(json, node));
                    } else {
                        row.set(text(json, node, row.builder()));
                    }
                })
                .kernel(site);
    }

    private Implementation<Body> several(Type parameter, List<Value> written) {
        Body body = site -> {
            JsonDocument json = new JsonDocument();
            JsonPath[] paths = written.stream().map(JsonQuery::path).toArray(JsonPath[]::new);
            return lists((row, list) -> {
                        json.require(row.text(0));
                        for (JsonPath path : paths) {
                            int count = path.search(json);
                            for (int i = 0; i < Math.max(count, parameter.isList() ? 1 : 0); i++) {
                                add(json, i < count ? path.found(i) : -1, row.builder(), list);
                            }
                        }
                        return true;
                    })
                    .kernel(site);
        };
        return Implementation.of(List.of(Type.VARCHAR, parameter), Type.list(Type.of(result)), body, COSTLY);
    }

    private void add(JsonDocument json, int node, TextBuilder scratch, ListBuilder list) {
        if (isNull(json, node)) {
            list.addNull();
        } else if (this == LENGTH || this == EXISTS) {
            int at = list.add();
            Lanes.set(list.values().layout().width(), Lanes.array(list.values()), at, number(json, node));
        } else {
            text(json, node, scratch);
            list.addText(scratch.array(), 0, scratch.length());
        }
    }

    /** Sets a row to what the function tells of a node, which is -1 if the path leads nowhere. */
    @Inlined
    void set(JsonDocument json, int node, TextBuilder scratch, FlatVector into, int row) {
        if (isNull(json, node)) {
            into.setNull(row);
        } else if (into instanceof ViewVector texts) {
            text(json, node, scratch.clear());
            texts.set(row, scratch.array(), 0, scratch.length());
        } else {
            Lanes.set(into.layout().width(), Lanes.array(into), row, number(json, node));
        }
    }

    private boolean isNull(JsonDocument json, int node) {
        return switch (this) {
            case EXISTS -> false;
            case TEXT -> node < 0 || json.shape(node) == Shape.NULL;
            case SCALAR -> node < 0 || json.shape(node) == Shape.NULL || json.isContainer(node);
            case NODE, TYPE, LENGTH -> node < 0;
        };
    }

    private long number(JsonDocument json, int node) {
        return this == EXISTS ? ~node >>> 31 : json.shape(node) == Shape.ARRAY ? json.size(node) : 0;
    }

    private TextBuilder text(JsonDocument json, int node, TextBuilder into) {
        return this == TYPE
                ? into.appendAscii(typeOf(json, node))
                : this == TEXT ? JsonWriter.writeText(json, node, into) : JsonWriter.write(json, node, into);
    }
}
