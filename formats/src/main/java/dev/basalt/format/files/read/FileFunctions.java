package dev.basalt.format.files.read;

import dev.basalt.engine.connector.Connector;
import dev.basalt.engine.connector.TableFunction;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.files.Job;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import dev.basalt.format.storage.local.Glob;
import java.util.List;
import java.util.Map;

/** The table functions that give a row for each file: {@code glob}, {@code read_text} and {@code read_blob}. */
public final class FileFunctions implements Connector {
    @Override
    public Map<String, TableFunction> tableFunctions() {
        return Map.of(
                "glob",
                new Listed(Type.NULL),
                "read_text",
                new Listed(Type.VARCHAR),
                "read_blob",
                new Listed(Type.BLOB));
    }

    /** @param content the type of a file's bytes, or NULL for only its name */
    private record Listed(Type content) implements TableFunction {
        @Override
        public List<Type> parameters() {
            return List.of(Type.VARCHAR);
        }

        @Override
        public Type parameter(int index, Type given) {
            return given.kind() == Type.Kind.LIST ? Type.list(Type.VARCHAR) : Type.VARCHAR;
        }

        @Override
        public TableSource call(Call call) {
            Value given = call.arguments().getFirst();
            List<Value> paths = given.type().isList() && !given.isNull() ? given.parts() : List.of(given);
            if (paths.stream().anyMatch(Value::isNull)) {
                throw ErrorCode.BINDING.error("a path of " + call.name() + " must be a string, not NULL");
            }
            FileContext context = call.fileContext();
            List<List<StoredFile>> found = Job.map(context, paths, path -> {
                String plain = FileNames.plain(path.asString());
                if (plain.endsWith("/") && Glob.isPattern(plain)) {
                    throw ErrorCode.UNSUPPORTED.error(
                            call.name() + " lists only files, and a pattern that ends in / matches only folders");
                }
                return Storage.of(plain, context.access()).matching(plain);
            });
            return WholeFiles.of(
                    call.name(), content, found.stream().flatMap(List::stream).toList());
        }
    }
}
