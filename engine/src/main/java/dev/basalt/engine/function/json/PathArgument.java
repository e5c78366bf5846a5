package dev.basalt.engine.function.json;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.TextBuilder;
import org.jspecify.annotations.Nullable;

/** The node that a call's second argument, a path or an index, leads to in each row. A path is read again only where it changes. */
final class PathArgument {
    private final boolean isIndex;
    private final boolean isConstant;
    private final TextBuilder previous = new TextBuilder();
    private @Nullable JsonPath path;

    PathArgument(Site site) {
        isIndex = site.arity() > 1 && site.parameter(1).isInteger();
        isConstant = site.constant(1).isPresent();
    }

    /** -1 if there is none, and without a second argument the root. */
    int find(ArgumentRow row, JsonDocument json) {
        if (row.arity() == 1) {
            return 0;
        }
        if (isIndex) {
            return json.element(0, row.bits(1));
        }
        return path(row).first(json);
    }

    JsonPath path(ArgumentRow row) {
        if (path == null || (!isConstant && !previous.matches(row.text(1)))) {
            JsonPath next = new JsonPath(row.text(1));
            if (next.hasWildcard()) {
                throw ErrorCode.INVALID_INPUT.error("the JSON path '" + row.text(1) + "' cannot have a wildcard here");
            }
            path = next;
            previous.clear().append(row.text(1));
        }
        return path;
    }
}
