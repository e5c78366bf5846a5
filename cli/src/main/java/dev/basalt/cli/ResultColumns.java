package dev.basalt.cli;

import dev.basalt.engine.session.ValueText;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result's columns, and their values as text. */
final class ResultColumns {
    private final List<String> names;
    private final List<Type> types;
    private final Zone zone;
    private final List<ValueText> texts;

    ResultColumns(List<String> names, List<Type> types, Zone zone) {
        this.names = names;
        this.types = types;
        this.zone = zone;
        this.texts = types.stream().map(type -> new ValueText(type, zone)).toList();
    }

    Zone zone() {
        return zone;
    }

    int count() {
        return names.size();
    }

    String name(int column) {
        return names.get(column);
    }

    Type type(int column) {
        return types.get(column);
    }

    /** By column, then by row; null for NULL. */
    @Nullable
    String[][] text(Batch batch) {
        @Nullable String[][] cells = new String[count()][];
        for (int column = 0; column < cells.length; column++) {
            cells[column] = texts.get(column).of(batch.column(column), batch.size());
        }
        return cells;
    }
}
