package dev.basalt.engine.storage.record;

import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.Macro;
import dev.basalt.engine.connector.NamedType;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.syntax.print.SqlText;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Zone;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * Writes definitions. Expressions and queries are SQL text. The rest is written as it is bound, so that a file opens whatever has become of the
 * macros, types and Java functions that a definition names.
 */
final class DefinitionWriter {
    static final int KEY = 1;
    static final int INDEX = 2;
    static final int CHECK = 3;
    static final int FOREIGN_KEY = 4;

    private final ByteWriter out;
    private final TypeCodec types = new TypeCodec();

    DefinitionWriter(ByteWriter out) {
        this.out = out;
    }

    void write(TableDefinition table) {
        start(table.name(), table.comments());
        out.putAll(table.columns(), column -> {
            out.putText(column.name());
            types.write(column.type(), out);
            out.putFlag(column.notNull());
            out.putOptional(column.defaultValue(), this::write);
            out.putOptional(column.generated(), this::write);
        });
        out.putAll(table.constraints(), this::write);
        out.putText(table.zoneOfKeys().orElse(Zone.UTC).name());
    }

    void write(View view) {
        start(view.name(), view.comments());
        out.putAll(view.columns(), out::putText);
        out.putText(DeepStack.call(() -> SqlText.of(view.query())));
    }

    void write(Macro macro) {
        start(macro.name(), macro.comments());
        out.putAll(macro.overloads(), overload -> {
            out.putAll(overload.parameters(), parameter -> {
                out.putText(parameter.name());
                out.putOptional(parameter.type(), type -> out.putText(SqlText.of(type)));
                out.putOptional(parameter.defaultValue(), this::write);
            });
            out.putFlag(overload.table());
            if (overload.table()) {
                out.putText(DeepStack.call(() -> SqlText.of(((Expr.ScalarSubquery) overload.body()).query())));
            } else {
                write(overload.body());
            }
        });
    }

    void write(NamedType type) {
        start(type.name(), type.comments());
        types.write(type.type(), out);
    }

    void write(Sequence sequence) {
        start(sequence.name(), sequence.comments());
        LongStream.of(sequence.start(), sequence.step(), sequence.least(), sequence.greatest())
                .forEach(out::putLong);
        out.putFlag(sequence.cycles());
    }

    private void write(Constraint constraint) {
        switch (constraint) {
            case Constraint.Key key -> {
                out.putByte(KEY);
                out.putAll(key.columns(), out::putText);
                out.putFlag(key.primary());
                out.putOptional(key.index(), out::putText);
            }
            case Constraint.Index index -> {
                out.putByte(INDEX);
                out.putText(index.name());
                out.putAll(index.keys(), this::write);
            }
            case Constraint.Check check -> {
                out.putByte(CHECK);
                write(check.condition());
            }
            case Constraint.ForeignKey key -> {
                out.putByte(FOREIGN_KEY);
                out.putAll(key.columns(), out::putText);
                out.putText(key.table().last());
                out.putAll(key.referenced(), out::putText);
            }
        }
    }

    private void write(Expr expr) {
        out.putText(DeepStack.call(() -> SqlText.of(expr)));
    }

    private void start(String name, Comments comments) {
        out.putText(name);
        out.putOptional(comments.text(), out::putText);
        for (Map<String, String> parts : List.of(comments.columns(), comments.indexes())) {
            out.putAll(new TreeMap<>(parts).entrySet(), part -> {
                out.putText(part.getKey());
                out.putText(part.getValue());
            });
        }
    }
}
