package dev.basalt.format.files.read;

import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.files.Job;
import dev.basalt.format.storage.StoredFile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A format's view of one table's files. It is asked for a file only once pruning has kept it, and from many threads. */
public interface FileOpener {
    /** The table's columns, without those that come from paths. */
    List<Field> fields();

    /** One file as a table. Its columns are matched to the whole table's by name. */
    TableSource open(StoredFile file);

    /** See {@link TableSource#isProvisional}. */
    default boolean isProvisional() {
        return false;
    }

    /** Whether the columns come from the files' own metadata, and nothing about them is guessed. */
    default boolean isSelfDescribing() {
        return false;
    }

    /** Whether every file supports {@link TableSource#withMember}. */
    default boolean readsMembers() {
        return false;
    }

    /** The opener for a format whose files declare their columns, and store a struct's members apart. */
    static FileOpener selfDescribing(Listing listing, FileContext fileContext, Function<StoredFile, TableSource> open) {
        List<StoredFile> consulted =
                listing.unionByName() ? listing.files() : listing.files().subList(0, 1);
        List<TableSource> tables = Job.map(fileContext, consulted, open);
        Map<StoredFile, TableSource> opened = new HashMap<>();
        Map<String, Field> union = new LinkedHashMap<>();
        for (int index = 0; index < tables.size(); index++) {
            opened.put(consulted.get(index), tables.get(index));
            tables.get(index)
                    .fields()
                    .forEach(field -> union.merge(FileNames.key(field.name()), field, FileOpener::unite));
        }
        List<Field> fields = List.copyOf(union.values());
        return new FileOpener() {
            @Override
            public List<Field> fields() {
                return fields;
            }

            @Override
            public boolean isSelfDescribing() {
                return true;
            }

            @Override
            public boolean readsMembers() {
                return true;
            }

            @Override
            public TableSource open(StoredFile file) {
                TableSource table = opened.get(file);
                return table != null ? table : open.apply(file);
            }
        };
    }

    private static Field unite(Field one, Field other) {
        if (one.refusal() != null || other.refusal() != null) {
            return one.refusal() != null ? one : other;
        }
        return one.type().equals(other.type())
                ? one
                : new Field(one.name(), Coercion.forSetOperation(List.of(one.type(), other.type())));
    }
}
