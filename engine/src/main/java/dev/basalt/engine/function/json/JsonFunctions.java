package dev.basalt.engine.function.json;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.SEES_NULLS;
import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.function.loop.Bodies.lists;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.JSON;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.cast.ToJson;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Overload;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.Concatenator;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonDocument.Shape;
import dev.basalt.engine.function.value.JsonWriter;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The declarations of the functions of JSON. Where one reads JSON it takes VARCHAR, to which JSON converts for free. */
public final class JsonFunctions {
    private JsonFunctions() {}

    public static void declare(Declarations<Body> functions) {
        declareQueries(functions);
        declareMaking(functions);
        declareEdits(functions);
    }

    private static void declareQueries(Declarations<Body> functions) {
        if (functions.declares(
                "json_extract json_extract_path ->",
                "The JSON at a [path](sql.md#json), a key or an index from 0.",
                "'{\"a\": [4, \"x\"]}' -> '$.a[1]'",
                "\"x\"")) {
            JsonQuery.NODE.addOverloads(functions);
        }
        if (functions.declares(
                "json_extract_string json_extract_path_text ->>",
                "The same as text: a string without its quotes, and NULL for null.",
                "'{\"a\": [4, \"x\"]}' ->> '$.a[1]'",
                "x")) {
            JsonQuery.TEXT.addOverloads(functions);
        }
        if (functions.declares(
                "json_value",
                "The JSON text of a string, number or boolean at a path.",
                "json_value('{\"a\": 4}', 'a')",
                "4")) {
            JsonQuery.SCALAR.addOverloads(functions);
        }
        if (functions.declares(
                "json_exists", "Whether a path leads anywhere.", "json_exists('{\"a\": null}', 'a')", "true")) {
            JsonQuery.EXISTS.addOverloads(functions);
        }
        if (functions.declares(
                "json_type", "The type of a value, or of that at a path.", "json_type('[1.5]', '$[0]')", "DOUBLE")) {
            JsonQuery.TYPE.addOverloads(functions);
        }
        if (functions.declares(
                "json_array_length",
                "The length of an array, or of that at a path; 0 for another value.",
                "json_array_length('[4, 5]')",
                "2")) {
            JsonQuery.LENGTH.addOverloads(functions);
        }
        if (functions.declares(
                "json_follow",
                "A tuple of what the named functions give for these paths, from one parse. The optimizer uses it where a select list has several.",
                "json_follow('[4, 5]', ['json_array_length', 'json_extract'], ['$', '$[1]'])",
                "(2, 5)")) {
            functions.addGeneric(List.of(VARCHAR, Type.Kind.LIST, Type.Kind.LIST), Type.Kind.STRUCT, JsonFollow::bind);
        }
        if (functions.declares(
                "json_keys", "The keys of an object, or of that at a path.", "json_keys('{\"a\": 1}')", "[a]")) {
            functions.addList(List.of(VARCHAR), Type.VARCHAR, JsonFunctions::keys, COSTLY);
            functions.addList(List.of(VARCHAR, VARCHAR), Type.VARCHAR, JsonFunctions::keys, COSTLY);
        }
        if (functions.declares("json_valid", "Whether a text is JSON.", "json_valid('{a: 1}')", "false")) {
            functions.add(
                    List.of(VARCHAR),
                    BOOLEAN,
                    site -> {
                        JsonDocument json = new JsonDocument();
                        return rows(row -> row.set(json.parse(row.text(0)))).kernel(site);
                    },
                    COSTLY);
        }
        if (functions.declares(
                "json_contains",
                "Whether some part of the first value has all that the second has.",
                "json_contains('[{\"a\": 1, \"b\": 2}]', '{\"b\": 2}')",
                "true")) {
            functions.add(
                    List.of(VARCHAR, VARCHAR),
                    BOOLEAN,
                    site -> rows(new JsonPairs()::contains).kernel(site),
                    COSTLY);
        }
        if (functions.declares(
                "json_each",
                "In FROM, a row for each value in an array or object, or in that at a path, with the columns key,"
                        + " value, type, atom, id, parent, fullkey and path.",
                "(SELECT max(fullkey) FROM json_each('[4, [5]]'))",
                "$[1]")) {
            JsonRows.add(functions, false);
        }
        if (functions.declares(
                "json_tree",
                "As json_each, for the value itself and all at any depth.",
                "(SELECT max(fullkey) FROM json_tree('[4, [5]]'))",
                "$[1][0]")) {
            JsonRows.add(functions, true);
        }
    }

    private static void declareMaking(Declarations<Body> functions) {
        if (functions.declares("json", "A JSON text without its spaces.", "json('[4, 5.50]')", "[4,5.5]")) {
            functions.add(List.of(VARCHAR), JSON, ToJson.of(Type.JSON).body(), COSTLY);
        }
        if (functions.declares(
                "json_pretty", "A JSON text with a line for each value.", "length(json_pretty('[4]'))", "9")) {
            functions.add(
                    List.of(VARCHAR),
                    VARCHAR,
                    site -> {
                        JsonDocument json = new JsonDocument();
                        return rows(row -> row.set(JsonWriter.writeIndented(json.require(row.text(0)), row.builder())))
                                .kernel(site);
                    },
                    COSTLY);
        }
        if (functions.declares(
                "to_json json_quote array_to_json row_to_json",
                "Any value as JSON.",
                "to_json({'a': ['x', NULL]})",
                "{\"a\":[\"x\",null]}")) {
            functions.addGeneric(
                    List.of(ANY),
                    JSON,
                    arguments -> ToJson.of(arguments.getFirst().type()));
        }
        if (functions.declares(
                "json_array", "The array of the arguments.", "json_array(4, NULL, 'x')", "[4,null,\"x\"]")) {
            addContainer(functions, false);
        }
        if (functions.declares(
                "json_object", "The object of alternating keys and values.", "json_object('a', 4)", "{\"a\":4}")) {
            addContainer(functions, true);
        }
        if (functions.declares(
                "json_merge_patch",
                "The first value with the others applied as patches. A null in a patch removes a member.",
                "json_merge_patch('{\"a\": 1}', '{\"a\": null, \"b\": 2}')",
                "{\"b\":2}")) {
            addMerge(functions, site -> rows(new JsonPairs()::mergePatch).kernel(site));
        }
        if (functions.declares(
                "json_deep_merge",
                "As json_merge_patch, but a null in a patch leaves the value that is there.",
                "json_deep_merge('{\"a\": 1}', '{\"a\": null, \"b\": 2}')",
                "{\"a\":1,\"b\":2}")) {
            addMerge(functions, site -> rows(new JsonPairs()::deepMerge).kernel(site));
        }
        if (functions.declares(
                "json_merge_patch_diff",
                "The patch with which json_merge_patch turns the first value into the second.",
                "json_merge_patch_diff('{\"a\": 1, \"b\": 2}', '{\"b\": 2}')",
                "{\"a\":null}")) {
            functions.add(
                    List.of(VARCHAR, VARCHAR),
                    JSON,
                    site -> rows(new JsonPairs()::mergePatchDiff).kernel(site),
                    SEES_NULLS,
                    COSTLY);
        }
    }

    private static void declareEdits(Declarations<Body> functions) {
        if (functions.declares(
                "json_set",
                "A value with other JSON at a path, which is made if it is missing.",
                "json_set('{}', '$.a.b', '4')",
                "{\"a\":{\"b\":4}}")) {
            addEdit(functions, JsonEdits.Edit.SET);
        }
        if (functions.declares(
                "json_insert",
                "As json_set, only where the path leads nowhere.",
                "json_insert('[4]', '$[#]', '5')",
                "[4,5]")) {
            addEdit(functions, JsonEdits.Edit.INSERT);
        }
        if (functions.declares(
                "json_replace",
                "As json_set, only where the path leads somewhere.",
                "json_replace('[4]', '$[0]', '5')",
                "[5]")) {
            addEdit(functions, JsonEdits.Edit.REPLACE);
        }
        if (functions.declares(
                "json_remove", "A value without what is at a path.", "json_remove('[4, 5]', '$[0]')", "[5]")) {
            addEdit(functions, JsonEdits.Edit.REMOVE);
        }
        if (functions.declares(
                "json_strip_nulls",
                "A value without the members that are null, at any depth.",
                "json_strip_nulls('[{\"a\": null}, null]')",
                "[{},null]")) {
            functions.add(
                    List.of(VARCHAR),
                    JSON,
                    site -> rows(new JsonEdits(site)::stripNulls).kernel(site),
                    COSTLY);
        }
        if (functions.declares(
                "json_normalize",
                "A value's text with the members in the order of their keys.",
                "json_normalize('{\"b\": 1, \"a\": 2}')",
                "{\"a\":2,\"b\":1}")) {
            functions.add(
                    List.of(VARCHAR),
                    VARCHAR,
                    site -> rows(new JsonEdits(site)::sortKeys).kernel(site),
                    COSTLY);
        }
        if (functions.declares(
                "json_structure",
                "The types in a value, as from_json takes them.",
                "json_structure('{\"a\": [4, 5.5]}')",
                "{\"a\":[\"DOUBLE\"]}")) {
            functions.add(
                    List.of(VARCHAR),
                    JSON,
                    site -> {
                        JsonDocument json = new JsonDocument();
                        return rows(row -> row.set(JsonStructure.write(json.require(row.text(0)), row.builder())))
                                .kernel(site);
                    },
                    COSTLY);
        }
    }

    private static void addEdit(Declarations<Body> functions, JsonEdits.Edit edit) {
        functions.add(
                Collections.nCopies(edit == JsonEdits.Edit.REMOVE ? 2 : 3, VARCHAR),
                JSON,
                site -> {
                    JsonEdits edits = new JsonEdits(site);
                    return rows(row -> edits.edit(row, edit)).kernel(site);
                },
                COSTLY);
    }

    private static ScalarKernel keys(Site site) {
        JsonDocument json = new JsonDocument();
        PathArgument path = new PathArgument(site);
        return lists((row, list) -> {
                    int node = path.find(row, json.require(row.text(0)));
                    for (int member = json.firstChild(node);
                            node >= 0 && json.shape(node) == Shape.OBJECT && member < json.next(node);
                            member = json.next(member)) {
                        Slice key = json.key(member);
                        list.addText(key.array(), key.offset(), key.length());
                    }
                    return node >= 0;
                })
                .kernel(site);
    }

    private static void addMerge(Declarations<Body> functions, Body merge) {
        functions.addVariadic(
                List.of(VARCHAR, VARCHAR),
                JSON,
                arguments -> Implementation.of(
                        Collections.nCopies(arguments.size(), Type.VARCHAR), Type.JSON, merge, SEES_NULLS, COSTLY));
    }

    private static void addContainer(Declarations<Body> functions, boolean isObject) {
        Overload.Binder<Body> binder = arguments -> {
            List<Type> types = arguments.stream().map(Argument::type).toList();
            if (isObject
                    && (types.size() % 2 != 0
                            || IntStream.range(0, types.size() / 2)
                                    .anyMatch(pair -> types.get(2 * pair).kind() != VARCHAR))) {
                throw ErrorCode.BINDING.error("json_object takes pairs of a VARCHAR key and a value");
            }
            return Implementation.of(types, Type.JSON, site -> container(site, isObject), SEES_NULLS, COSTLY);
        };
        functions.addGeneric(List.of(), JSON, binder);
        functions.addVariadic(List.of(ANY), JSON, binder);
    }

    private static ColumnarKernel container(Site site, boolean isObject) {
        List<Invocation> writers = site.signature().parameters().stream()
                .map(type -> site.step(ToJson.of(type)))
                .toList();
        // What stands before each value, and after the last.
        byte[][] marks = new byte[site.arity() + 1][];
        Arrays.setAll(
                marks, i -> Value.of(markBefore(i, site.arity(), isObject)).bytes());
        FlatVector[] parts = new FlatVector[site.arity()];
        Concatenator concatenator = new Concatenator("null");
        ViewVector result = new ViewVector(new long[0]);
        return (arguments, count) -> {
            for (int i = 0; i < writers.size(); i++) {
                parts[i] = writers.get(i).apply(arguments[i], count).flat(count);
                if (isObject && i % 2 == 0 && Validity.countValid(parts[i].validity(), count) < count) {
                    throw ErrorCode.INVALID_INPUT.error("the key of a JSON object cannot be NULL");
                }
            }
            result.reset(count);
            concatenator.joinBetween(marks, parts, count, result);
            return result;
        };
    }

    private static String markBefore(int index, int values, boolean isObject) {
        String opening = index > 0 ? "" : isObject ? "{" : "[";
        if (index == values) {
            return opening + (isObject ? "}" : "]");
        }
        return index == 0 ? opening : isObject && index % 2 == 1 ? ":" : ",";
    }
}
