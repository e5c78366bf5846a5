package dev.basalt.jdbc;

import dev.basalt.bridge.Caster;
import dev.basalt.bridge.JavaValues;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A result whose rows the driver itself makes, such as a list of tables. */
final class MetadataRows {
    private final List<Field> fields;
    private final List<Map<String, ?>> rows = new ArrayList<>();

    MetadataRows(List<Field> fields) {
        this.fields = fields;
    }

    /** The columns are separated by white space. Each is a VARCHAR, or has its type's kind after a colon. */
    static MetadataRows of(String columns) {
        return new MetadataRows(Arrays.stream(columns.strip().split("\\s+", -1))
                .map(column -> column.split(":", -1))
                .map(parts ->
                        new Field(parts[0], parts.length == 1 ? Type.VARCHAR : Type.of(Type.Kind.valueOf(parts[1]))))
                .toList());
    }

    /** A column that the row does not name is NULL. */
    MetadataRows add(Map<String, ?> row) {
        rows.add(row);
        return this;
    }

    ResultSet open(BasaltConnection connection) throws SQLException {
        Zone zone = connection.session().zone();
        Caster caster = new Caster(zone);
        List<List<Value>> values = rows.stream()
                .map(row -> fields.stream()
                        .map(field -> caster.cast(JavaValues.of(row.get(field.name()), zone), field.type()))
                        .toList())
                .toList();
        BasaltStatement statement = new BasaltStatement(connection, false);
        statement.closeOnCompletion();
        return statement.list(fields, values);
    }
}
