package dev.basalt.engine.bind.transfer;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.change.InsertBinder;
import dev.basalt.engine.bind.define.DefinitionText;
import dev.basalt.engine.bind.from.FormatLookup;
import dev.basalt.engine.bind.from.FromBinder;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.ExportFolders;
import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.QualifiedName;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What EXPORT DATABASE writes: {@code schema.sql}, a file for each table, and {@code load.sql} with a COPY for each of those. */
public final class ExportScript {
    static final String SCHEMA_FILE = "schema.sql";
    static final String LOAD_FILE = "load.sql";

    /** It leaves room for a number and an extension in the 255 bytes of a file's name. */
    private static final int LONGEST_STEM = 100;

    /** Windows has devices of these names, whatever extension follows. */
    private static final Pattern DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)\\d");

    private final BoundStatement.Export export;
    private final DatabaseContents contents;
    private final Set<String> stems = new HashSet<>();

    /** Runs a query into a writer, and commits that. */
    public interface RowWriter {
        void write(Function<BindContext, BoundStatement.Query> query, SharedWriter writer);
    }

    public ExportScript(BoundStatement.Export export, CatalogResolver catalogs) {
        this.export = export;
        this.contents = new DatabaseContents(export.catalog(), catalogs);
    }

    /** The two scripts come last, for a storage that shows a folder's files one by one. */
    public void write(FileContext fileContext, RowWriter rows) {
        String schema = script(definitions());
        List<String> loads = new ArrayList<>();
        try (ExportFolders.Folder folder =
                TransferBinder.folders().create(export.path(), export.format(), export.options(), fileContext)) {
            for (Found<Table> table : contents.tables()) {
                List<Field> fields = table.entry().definition().columns().stream()
                        .filter(column -> column.generated() == null)
                        .map(column -> new Field(column.name(), column.type().plainThroughout()))
                        .toList();
                if (fields.isEmpty()) {
                    throw ErrorCode.UNSUPPORTED.error("table \"" + table.entry().name()
                            + "\" has only generated columns, and no file can hold its rows");
                }
                FileFormat format = formatFor(fields);
                String stem = stem(table.name());
                ExportFolders.TableFile file =
                        format.name().equals(export.format().name())
                                ? folder.table(stem, fields)
                                : folder.table(stem, fields, format);
                try (SharedWriter writer = file.writer()) {
                    rows.write(context -> storedColumns(table, context), writer);
                }
                loads.add(load(table, format, file));
            }
            folder.text(LOAD_FILE, script(loads));
            folder.text(SCHEMA_FILE, schema);
            folder.commit();
        }
    }

    /** Text does not say which member a UNION holds, or which type a VARIANT, so their values would all come back as strings. */
    private FileFormat formatFor(List<Field> fields) {
        return fields.stream()
                        .map(Field::type)
                        .anyMatch(type -> type.has(Type.Kind.UNION) || type.has(Type.Kind.VARIANT))
                ? FormatLookup.requireNamed("parquet")
                : export.format();
    }

    private List<String> definitions() {
        List<String> statements = new ArrayList<>();
        List<String> afterwards = new ArrayList<>();
        List<String> additions = new ArrayList<>();
        contents.schemas().forEach(schema -> statements.add(new DefinitionText(schema).schema()));
        for (Found<CatalogEntry> found : contents.entries()) {
            DefinitionText text = new DefinitionText(found.schema().schema());
            switch (found.entry()) {
                case Table table -> {
                    TableDefinition definition = table.definition();
                    List<Constraint.ForeignKey> forward = contents.forwardKeys(new Found<>(found.schema(), table));
                    statements.add(text.table(definition, forward));
                    forward.forEach(key -> additions.add(text.addition(definition, key)));
                    definition.constraints().stream()
                            .filter(constraint -> constraint.indexName() != null)
                            .forEach(index -> afterwards.add(text.index(definition, index)));
                }
                case Sequence sequence -> statements.addAll(text.sequence(sequence));
                default -> statements.add(text.create(found.entry()));
            }
            afterwards.addAll(text.comments(found.entry()));
        }
        statements.addAll(afterwards);
        statements.addAll(additions);
        return statements;
    }

    private String load(Found<Table> table, FileFormat format, ExportFolders.TableFile file) {
        StringBuilder options = new StringBuilder("FORMAT " + Identifiers.quoteString(format.name()));
        new TreeMap<>(file.readOptions().get())
                .forEach((name, value) -> options.append(", ")
                        .append(name)
                        .append(' ')
                        .append(
                                value.type().equals(Type.VARCHAR)
                                        ? Identifiers.quoteString(value.asString())
                                        : Casts.toText(value)));
        return "COPY "
                + new DefinitionText(table.schema().schema()).name(table.entry().name()) + " FROM "
                + Identifiers.quoteString(TransferBinder.inFolder(export.path(), file.name())) + " (" + options + ")";
    }

    /** Only small letters and digits, so that it means the same on every file system. */
    private String stem(QualifiedName table) {
        String schema = table.schema().schema();
        String plain = ((Names.same(schema, Catalog.MAIN_SCHEMA) ? "" : schema + "_") + table.name())
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]", "_");
        String wanted = plain.isEmpty() || DEVICE.matcher(plain).matches()
                ? plain + "_"
                : plain.substring(0, Math.min(plain.length(), LONGEST_STEM));
        String stem = wanted;
        for (int number = 1; !stems.add(stem); number++) {
            stem = wanted + "_" + number;
        }
        return stem;
    }

    private static BoundStatement.Query storedColumns(Found<Table> table, BindContext context) {
        BoundStatement.Query scan = FromBinder.scan(context.session().reference(table), context);
        TableDefinition definition = table.entry().definition();
        List<Column> columns = IntStream.range(0, definition.columns().size())
                .filter(index -> definition.columns().get(index).generated() == null)
                .mapToObj(scan.columns()::get)
                .toList();
        return ProjectionBuilder.retyped(
                new BoundStatement.Query(scan.plan(), columns, InsertBinder.storedNames(definition)),
                Type::plainThroughout,
                context.ids());
    }

    private static String script(List<String> statements) {
        return statements.stream().map(statement -> statement + ";\n").collect(Collectors.joining());
    }
}
