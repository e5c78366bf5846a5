package dev.basalt.engine.function.json;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;

/** {@code json_follow}: parses each text once, and gives a tuple of what several {@link JsonQuery}s tell of their paths. */
final class JsonFollow implements ColumnarKernel {
    private final JsonQuery[] queries;
    private final JsonPath[] paths;
    private final FlatVector[] fields;
    private final StructVector result;
    private final JsonDocument json = new JsonDocument();
    private final Slice text = new Slice();
    private final TextBuilder scratch = new TextBuilder();

    private JsonFollow(Type type, List<JsonQuery> queries, List<Value> paths) {
        this.queries = queries.toArray(JsonQuery[]::new);
        this.paths = paths.stream().map(JsonQuery::path).toArray(JsonPath[]::new);
        this.fields =
                queries.stream().map(query -> FlatVector.create(query.type())).toArray(FlatVector[]::new);
        this.result = new StructVector(type);
    }

    static Implementation<Body> bind(List<Argument> arguments) {
        List<JsonQuery> queries = strings(arguments.get(1), "the functions of json_follow").stream()
                .map(JsonQuery::named)
                .toList();
        List<Value> paths = strings(arguments.get(2), "the paths of json_follow");
        if (paths.size() != queries.size()
                || paths.stream().anyMatch(path -> JsonQuery.path(path).hasWildcard())) {
            throw ErrorCode.BINDING.error("json_follow needs one path without wildcards for each function");
        }
        Type type = Type.tuple(queries.stream().map(JsonQuery::type).toList());
        Type list = Type.list(Type.VARCHAR);
        return Implementation.of(
                List.of(Type.VARCHAR, list, list), type, site -> new JsonFollow(type, queries, paths), Trait.COSTLY);
    }

    private static List<Value> strings(Argument list, String what) {
        Value constant = list.requireConstant(what);
        List<Value> parts = constant.isNull() ? List.of() : constant.parts();
        if (parts.isEmpty()
                || parts.stream().anyMatch(part -> part.isNull() || !part.type().equals(Type.VARCHAR))) {
            throw ErrorCode.BINDING.error(what + " must be a list of one or more strings");
        }
        return parts;
    }

    @Override
    public Vector evaluate(Vector[] arguments, int count) {
        ViewVector texts = (ViewVector) arguments[0].flat(count);
        result.reset(count);
        result.shareValidity(texts.validity());
        for (int field = 0; field < fields.length; field++) {
            fields[field].reset(count);
            result.setField(field, fields[field]);
        }
        for (int row = 0; row < count; row++) {
            if (texts.isNull(row)) {
                for (FlatVector field : fields) {
                    field.setNull(row);
                }
                continue;
            }
            json.require(texts.read(row, text));
            for (int field = 0; field < fields.length; field++) {
                queries[field].set(json, paths[field].first(json), scratch, fields[field], row);
            }
        }
        return result;
    }
}
