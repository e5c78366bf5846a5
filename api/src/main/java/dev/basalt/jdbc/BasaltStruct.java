package dev.basalt.jdbc;

import dev.basalt.engine.session.ValueText;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A STRUCT value. */
final class BasaltStruct implements Struct {
    private final Value value;
    private final Zone zone;
    private final @Nullable Object[] fields;

    BasaltStruct(Value value, Zone zone, @Nullable Object[] fields) {
        this.value = value;
        this.zone = zone;
        this.fields = fields;
    }

    Value value() {
        return value;
    }

    @Override
    public String getSQLTypeName() {
        return value.type().toString();
    }

    @Override
    public @Nullable Object[] getAttributes() {
        return fields.clone();
    }

    @Override
    public @Nullable Object[] getAttributes(Map<String, Class<?>> types) throws SQLException {
        SqlExceptions.checkNoTypeMap(types);
        return getAttributes();
    }

    @Override
    public String toString() {
        return String.valueOf(ValueText.of(value, zone));
    }
}
