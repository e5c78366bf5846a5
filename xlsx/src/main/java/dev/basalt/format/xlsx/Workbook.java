package dev.basalt.format.xlsx;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.memory.Reservation;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a workbook says of its sheets, and where their strings and styles are. */
final class Workbook {
    /** About what is kept for a sheet or a relationship, besides its texts. */
    private static final int ITEM_BYTES = 256;

    private final Archive archive;
    private final Reservation memory;
    private final String part;
    private final List<Relationship> relationships;
    private final List<Sheet> sheets = new ArrayList<>();
    private Epoch epoch = Epoch.OF_1900;

    record Sheet(String name, String part, boolean visible) implements Serializable {}

    /** @param kind the last word of its type */
    private record Relationship(String id, String kind, String part) {}

    Workbook(Archive archive, Reservation memory) {
        this.archive = archive;
        this.memory = memory;
        this.part = find(relationships(""), "officeDocument")
                .orElseThrow(() -> archive.file().corrupt("it holds no workbook"));
        if (part.endsWith(".bin")) {
            throw ErrorCode.UNSUPPORTED.error(
                    "\"" + archive.file().name() + "\" is in the binary .xlsb format; save it as .xlsx");
        }
        this.relationships = relationships(part);
        Map<String, Relationship> byId = new HashMap<>();
        relationships.forEach(relationship -> byId.put(relationship.id, relationship));
        try (XmlPart xml = new XmlPart(archive, part)) {
            while (xml.next()) {
                String system = xml.name().equals("workbookPr") ? xml.attribute("date1904") : null;
                if ("1".equals(system) || "true".equals(system)) {
                    epoch = Epoch.OF_1904;
                }
                Relationship target = xml.name().equals("sheet") ? byId.get(xml.required("id")) : null;
                if (target != null && target.kind.equals("worksheet")) {
                    String state = xml.attribute("state");
                    String name = XmlPart.unescape(xml.required("name"));
                    memory.grow(ITEM_BYTES + 2L * name.length());
                    sheets.add(new Sheet(name, target.part, state == null || state.equals("visible")));
                }
            }
        }
    }

    String part() {
        return part;
    }

    Epoch epoch() {
        return epoch;
    }

    Optional<String> related(String kind) {
        return find(relationships, kind).filter(archive::has);
    }

    /** Excel lets no two names differ only in case. Without a name, it is the first sheet that is not hidden. */
    Sheet sheet(@Nullable String name) {
        if (sheets.isEmpty()) {
            throw archive.file().corrupt("it has no worksheet");
        }
        List<String> names = sheets.stream().map(Sheet::name).toList();
        return name == null
                ? sheets.stream().filter(Sheet::visible).findFirst().orElse(sheets.getFirst())
                : sheets.stream()
                        .filter(sheet -> sheet.name.equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> ErrorCode.NAME.error("\"%s\" has no sheet \"%s\".%s Its sheets are: %s"
                                .formatted(
                                        archive.file().name(),
                                        name,
                                        NameSuggestions.suggestion(name, names),
                                        String.join(", ", names))));
    }

    /** The part that lists the relationships of another. */
    static String relationshipsOf(String source) {
        int name = source.lastIndexOf('/') + 1;
        return source.substring(0, name) + "_rels/" + source.substring(name) + ".rels";
    }

    private static Optional<String> find(List<Relationship> all, String kind) {
        return all.stream()
                .filter(relationship -> relationship.kind.equals(kind))
                .map(Relationship::part)
                .findFirst();
    }

    private List<Relationship> relationships(String source) {
        List<Relationship> found = new ArrayList<>();
        try (XmlPart xml = new XmlPart(archive, relationshipsOf(source))) {
            while (xml.next()) {
                if (xml.name().equals("Relationship") && !"External".equals(xml.attribute("TargetMode"))) {
                    String type = xml.required("Type");
                    String id = xml.required("Id");
                    String target = xml.required("Target").replace('\\', '/');
                    memory.grow(ITEM_BYTES + 2L * (id.length() + type.length() + target.length()));
                    try {
                        String path = new URI(null, null, "/" + source, null)
                                .resolve(new URI(null, null, target, null))
                                .getPath();
                        found.add(new Relationship(
                                id,
                                type.substring(type.lastIndexOf('/') + 1),
                                String.valueOf(path).replaceFirst("^/", "")));
                    } catch (URISyntaxException e) {
                        throw archive.damaged(relationshipsOf(source), e);
                    }
                }
            }
        }
        return found;
    }
}
