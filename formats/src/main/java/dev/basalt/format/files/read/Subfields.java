package dev.basalt.format.files.read;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The members of struct fields that a table has been given as further fields, by {@link TableSource#withMember}. */
public record Subfields(List<Added> added) implements Serializable {
    public static final Subfields NONE = new Subfields(List.of());

    /** The field may itself be one that was added before. */
    public record Added(int field, int member) implements Serializable {}

    public Subfields with(int field, int member) {
        return new Subfields(Stream.concat(added.stream(), Stream.of(new Added(field, member)))
                .toList());
    }

    /** A table's own fields, and then these. */
    public List<Field> after(List<Field> own) {
        if (added.isEmpty()) {
            return own;
        }
        List<Field> fields = new ArrayList<>(own);
        for (Added next : added) {
            Type.Member member = fields.get(next.field).type().members().get(next.member);
            fields.add(new Field(fields.get(next.field).name() + "." + member.name(), member.type()));
        }
        return List.copyOf(fields);
    }
}
