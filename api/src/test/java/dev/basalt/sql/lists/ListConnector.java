package dev.basalt.sql.lists;

import dev.basalt.engine.connector.AttachRequest;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.Connector;
import dev.basalt.engine.connector.Setting;
import dev.basalt.engine.connector.TableFunction;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps tables in Java lists. It is the example in CONTRIBUTING.md, and shows that a connector needs nothing of the storage package. */
public final class ListConnector implements Connector {
    private static final Setting<String> SEPARATOR = Setting.text("lists_separator", " ");

    @Override
    public Optional<Catalog> attach(AttachRequest request) {
        if (!request.type().equals("lists")) {
            return Optional.empty();
        }
        if (!request.options().isEmpty()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "lists have no options, but got " + request.options().keySet());
        }
        return Optional.of(new ListCatalog(request.readOnly()));
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(SEPARATOR);
    }

    @Override
    public Map<String, TableFunction> tableFunctions() {
        return Map.of("lists_words", new Words());
    }

    /** A row for each word of a text. */
    private static final class Words implements TableFunction {
        @Override
        public List<Type> parameters() {
            return List.of(Type.VARCHAR);
        }

        @Override
        public TableSource call(Call call) {
            Value text = call.arguments().getFirst();
            String separator = Pattern.quote(call.settings().get(SEPARATOR));
            List<List<Value>> rows = text.isNull()
                    ? List.of()
                    : Stream.of(text.asString().split(separator))
                            .map(word -> List.of(Value.of(word)))
                            .toList();
            return new ListRows(call.name(), List.of(new Field("word", Type.VARCHAR)), 1, rows);
        }
    }
}
