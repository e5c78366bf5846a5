package dev.basalt.cli;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.session.Metadata;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.session.SchemaText;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code .tables} and {@code .schema} show. */
final class CatalogCommands {
    private CatalogCommands() {}

    static Rows tables(Session session) {
        Metadata schema = session.metadata();
        return session.list(
                Stream.of("name", "kind", "columns")
                        .map(name -> new Field(name, Type.VARCHAR))
                        .toList(),
                schema.relations().stream()
                        .map(entry -> List.of(
                                Value.of(entry.name().name()),
                                Value.of(entry.isView() ? "view" : "table"),
                                Value.of(schema.columns(entry).stream()
                                        .map(column -> Identifiers.quoteIfNeeded(column.name()) + " " + column.type())
                                        .collect(Collectors.joining(", ")))))
                        .toList());
    }

    /** The pattern is as for ILIKE, and may also have {@code *} and {@code ?}. Only one that names another database reaches into it. */
    static String schema(Session session, String pattern) {
        Pattern wanted = Pattern.compile(
                pattern.isEmpty()
                        ? ".*"
                        : pattern.replaceAll("[%*]+", "%")
                                .codePoints()
                                .mapToObj(character -> switch (character) {
                                    case '%' -> ".*";
                                    case '_', '?' -> ".";
                                    default -> Pattern.quote(Character.toString(character));
                                })
                                .collect(Collectors.joining()),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
        String database = session.schema().catalog();
        return SchemaText.of(session, name -> {
                    List<String> spellings = new ArrayList<>();
                    if (name.catalog().equals(database) || name.catalog().equals("temp")) {
                        spellings.add(name.name());
                    }
                    if (pattern.contains(".")) {
                        String inSchema = name.schema().schema() + "." + name.name();
                        spellings.addAll(
                                List.of(inSchema, name.catalog() + "." + name.name(), name.catalog() + "." + inSchema));
                    }
                    return spellings.stream().anyMatch(wanted.asMatchPredicate());
                })
                .stream()
                .map(statement -> statement + ";\n")
                .collect(Collectors.joining());
    }
}
