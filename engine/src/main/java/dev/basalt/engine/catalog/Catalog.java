package dev.basalt.engine.catalog;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;

/** All that a database holds. It is itself the schema {@code main}. Safe for any thread. */
public final class Catalog extends Namespace implements AutoCloseable {
    /** The names of the one database and of its first schema. */
    public static final String DATABASE = "memory";

    public static final String SCHEMA = "main";

    private static final Set<List<String>> OWN_QUALIFIERS = Set.of(
            List.of(),
            List.of("main"),
            List.of("memory"),
            List.of("temp"),
            List.of("memory", "main"),
            List.of("temp", "main"));

    private final Map<String, Namespace> schemas = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
    private final UserFunctions functions = new UserFunctions();

    private final Registry<Macro> macros = new Registry<>("macro", definitionMemory());
    private final Registry<Type> types = new Registry<>("type", definitionMemory());
    private final Registry<Sequence> sequences = new Registry<>("sequence", definitionMemory());

    /** A catalog with no limit on memory. */
    public Catalog() {
        this(new MemoryBudget(Long.MAX_VALUE));
    }

    public Catalog(MemoryBudget budget) {
        super(SCHEMA, new DefinitionMemory(budget));
        schemas.put(SCHEMA, this);
    }

    public Registry<Macro> macros() {
        return macros;
    }

    public Registry<Type> types() {
        return types;
    }

    public Registry<Sequence> sequences() {
        return sequences;
    }

    public UserFunctions functions() {
        return functions;
    }

    /** Whether the names before a table's or function's own name are those of this schema. */
    public static boolean isOwnSchema(List<String> qualifier) {
        return OWN_QUALIFIERS.contains(qualifier.stream().map(Namespace::key).toList());
    }

    /** All schemas, in the order of their names. */
    public List<Namespace> schemas() {
        return List.copyOf(schemas.values());
    }

    /** The schema that the names before a table's own name stand for. Without any, it is this one. */
    public Optional<Namespace> schema(List<String> qualifier) {
        if (isOwnSchema(qualifier)) {
            return Optional.of(this);
        }
        return qualifier.size() == 1
                        || (qualifier.size() == 2 && qualifier.getFirst().equalsIgnoreCase(DATABASE))
                ? Optional.ofNullable(schemas.get(qualifier.getLast()))
                : Optional.empty();
    }

    public Namespace requireSchema(List<String> qualifier) {
        return schema(qualifier)
                .orElseThrow(
                        () -> ErrorCode.NAME.error("schema \"" + String.join(".", qualifier) + "\" does not exist"));
    }

    /** The schema that has an entry. */
    public Namespace holderOf(CatalogEntry entry) {
        return schemas().stream()
                .filter(schema ->
                        schema.find(entry.name()).filter(entry::equals).isPresent())
                .findFirst()
                .orElseThrow(() -> missing(entry.name(), entry.kind(), List.of()));
    }

    public void createSchema(String name, boolean lenient) {
        boolean taken = isOwnSchema(List.of(name))
                || name.equalsIgnoreCase("information_schema")
                || schemas.putIfAbsent(name, new Namespace(name, definitionMemory())) != null;
        if (taken && !lenient) {
            throw ErrorCode.NAME.error("schema \"" + name + "\" already exists");
        }
    }

    /** With {@code cascade}, its tables and views go too. */
    public void dropSchema(String name, boolean ifExists, boolean cascade) {
        if (ifExists && schema(List.of(name)).isEmpty()) {
            return;
        }
        Namespace schema = requireSchema(List.of(name));
        if (schema.equals(this)) {
            throw ErrorCode.BINDING.error("schema \"" + name + "\" cannot be dropped");
        }
        schema.end(cascade);
        schemas.remove(name, schema);
    }

    /** Drops everything. */
    @Override
    public void close() {
        schemas.values().forEach(schema -> schema.end(true));
        macros.clear();
        types.clear();
        sequences.clear();
        functions.clear();
    }
}
