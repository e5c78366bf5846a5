package dev.basalt.engine.function;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.List;

/** An argument, as DuckDB reads it and as Basalt resolves it. */
record Term(String sql, Argument argument) {
    static final Term NULL = new Term("NULL", Argument.of(Value.nullOf(Type.NULL)));

    static Term of(Type type, String text) {
        Value value = Evaluation.cast(Value.of(text), type, false);
        return new Term("CAST('" + text.replace("'", "''") + "' AS " + type + ")", Argument.of(value));
    }

    static List<Term> all(Type type, String... texts) {
        return Arrays.stream(texts).map(text -> of(type, text)).toList();
    }

    /** The values in a list that is separated by bars. */
    static List<Term> split(Type type, String texts) {
        return all(type, texts.split("\\|", -1));
    }

    static Term nullOf(Type type) {
        return new Term("CAST(NULL AS " + type + ")", Argument.of(Value.nullOf(type)));
    }

    static Term literal(int value) {
        return new Term("(" + value + ")", Argument.literal(Value.of(value)));
    }

    static Term literal(String text) {
        return new Term("'" + text + "'", Argument.literal(Value.of(text)));
    }

    Value value() {
        return argument.constant();
    }

    Type type() {
        return argument.type();
    }
}
