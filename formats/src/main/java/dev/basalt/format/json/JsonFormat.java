package dev.basalt.format.json;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FileSetFormat;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.files.read.FileOpener;
import dev.basalt.format.files.read.Listing;
import dev.basalt.format.files.write.Encoder;
import dev.basalt.format.text.Codec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** JSON and JSON Lines, as {@code docs/json.md} describes them. */
public final class JsonFormat extends FileSetFormat {
    public JsonFormat() {
        super("JSON");
    }

    @Override
    public List<String> functionNames() {
        return List.of(
                "read_json",
                "read_json_auto",
                "read_ndjson",
                "read_ndjson_auto",
                "read_json_objects",
                "read_json_objects_auto",
                "read_ndjson_objects");
    }

    @Override
    public boolean recognizes(String path) {
        return Codec.hasExtension(path, "json", "jsonl", "ndjson");
    }

    @Override
    protected Function<Listing, FileOpener> reader(ReadRequest request, FormatOptions options) {
        JsonOptions json = new JsonOptions(request, options);
        return listing -> new JsonOpener(json, listing, request.fileContext());
    }

    @Override
    protected Encoder encoder(String path, List<Field> fields, FormatOptions options) {
        return new JsonEncoder(path, fields, options);
    }

    /** DuckDB notes the option with which it has written an array. */
    @Override
    public Map<String, Value> importOptions(Map<String, Value> noted) {
        Map<String, Value> options = new HashMap<>(noted);
        options.remove("array");
        return options;
    }
}
