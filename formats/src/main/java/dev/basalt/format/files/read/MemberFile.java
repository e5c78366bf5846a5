package dev.basalt.format.files.read;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.storage.StoredFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * An opened file as part of a table.
 *
 * @param indexes for each of the table's fields, its position among the file's, or -1 if it is not read from the file
 */
record MemberFile(TableSource source, List<Integer> indexes) implements Serializable {
    /** Matches the columns by name. Without {@code unionByName} the file must have them all, in types that lose nothing. */
    static MemberFile of(
            StoredFile file, TableSource source, PathColumns table, boolean unionByName, String firstName) {
        Map<String, Integer> own = FileNames.indexes(source.fields());
        List<Integer> indexes = new ArrayList<>();
        for (Field field : table.fields()) {
            boolean stored = field.refusal() == null && !table.values().containsKey(indexes.size());
            int position = stored ? own.getOrDefault(FileNames.key(field.name()), -1) : -1;
            Field found = position < 0 ? null : source.fields().get(position);
            boolean spelled = table.spelled().containsKey(indexes.size());
            if (spelled && !stored && !unionByName && own.containsKey(FileNames.key(field.name()))) {
                throw ErrorCode.INVALID_INPUT.error(
                        "the files do not have one schema: column \"%s\" is only a folder's name for \"%s\", but is stored in \"%s\"; union_by_name = true combines them"
                                .formatted(field.name(), firstName, file.name()));
            }
            if (stored
                    && !unionByName
                    && (found == null ? !spelled : found.refusal() != null || !converts(found.type(), field.type()))) {
                String state = found == null
                        ? "missing"
                        : found.refusal() == null ? found.type().toString() : "of an unsupported type";
                throw ErrorCode.INVALID_INPUT.error(
                        "the files do not have one schema: column \"%s\" is %s in \"%s\", but %s in \"%s\"; union_by_name = true combines them"
                                .formatted(field.name(), field.type(), firstName, state, file.name()));
            }
            indexes.add(position);
        }
        return new MemberFile(source, List.copyOf(indexes));
    }

    /** A cast between integers fails rather than change a value, and one between structs goes by their members' names. */
    private static boolean converts(Type from, Type to) {
        if (from.equals(Type.NULL) || Casts.isLossless(from, to) || (from.isInteger() && to.isInteger())) {
            return true;
        }
        if (from.kind() != to.kind()) {
            return false;
        }
        return switch (to.kind()) {
            case LIST, MAP -> converts(from.element(), to.element());
            case STRUCT ->
                from.members().size() == to.members().size()
                        && to.members().stream().allMatch(member -> {
                            int index = from.indexOf(member.name());
                            return index >= 0 && converts(from.member(index), member.type());
                        });
            default -> false;
        };
    }

    /** Gives the table's subfields positions too. A member is found by its name, and is NULL in a file that lacks it. */
    MemberFile with(Subfields subfields, List<Field> table) {
        TableSource extended = source;
        List<Integer> all = new ArrayList<>(indexes);
        for (Subfields.Added added : subfields.added()) {
            int struct = all.get(added.field());
            String name = table.get(added.field())
                    .type()
                    .members()
                    .get(added.member())
                    .name();
            int member = struct < 0 ? -1 : extended.fields().get(struct).type().indexOf(name);
            if (member >= 0) {
                extended = Objects.requireNonNull(extended.withMember(struct, member));
            }
            all.add(member < 0 ? -1 : extended.fields().size() - 1);
        }
        return new MemberFile(extended, List.copyOf(all));
    }
}
