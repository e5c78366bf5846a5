package dev.basalt.engine.storage.record;

import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes or reads the types of one list of records. A type is spelled out once, and named by its number after that. */
final class TypeCodec {
    private static final int PLAIN = 0;
    private static final int LENGTH = 1;
    private static final int UNIT = 2;
    private static final int COLLATION = 3;
    private static final int LABELS = 4;

    private final IdentityHashMap<Type, Integer> written = new IdentityHashMap<>();
    private final List<Type> read = new ArrayList<>();

    void write(Type type, ByteWriter out) {
        Integer number = written.get(type);
        out.putNumber(number == null ? 0 : number);
        if (number != null) {
            return;
        }
        out.putText(type.kind().name());
        out.putNumber(type.precision());
        out.putNumber(type.scale());
        out.putAll(type.members(), member -> {
            out.putText(member.name());
            write(member.type(), out);
        });
        write(type.refinement(), out);
        written.put(type, written.size() + 1);
    }

    Type read(ByteReader in) {
        int number = in.getNumber(read.size());
        if (number > 0) {
            return read.get(number - 1);
        }
        Type type = new Type(
                named(Type.Kind.values(), in.getText()),
                in.getNumber(Type.MAX_PRECISION),
                in.getNumber(Type.MAX_PRECISION),
                in.getAll(() -> new Type.Member(in.getText(), read(in))),
                readRefinement(in));
        read.add(type);
        return type;
    }

    private static void write(@Nullable Refinement refinement, ByteWriter out) {
        switch (refinement) {
            case null -> out.putByte(PLAIN);
            case Refinement.Length(int elements) -> {
                out.putByte(LENGTH);
                out.putNumber(elements);
            }
            case Refinement.Unit unit -> {
                out.putByte(UNIT);
                out.putText(unit.name());
            }
            case Refinement.Collation(List<String> functions) -> {
                out.putByte(COLLATION);
                out.putAll(functions, out::putText);
            }
            case Refinement.Labels labels -> {
                out.putByte(LABELS);
                out.putAll(labels.values(), out::putText);
            }
        }
    }

    private static @Nullable Refinement readRefinement(ByteReader in) {
        int kind = in.getByte();
        return switch (kind) {
            case PLAIN -> null;
            case LENGTH -> new Refinement.Length(in.getNumber(Integer.MAX_VALUE));
            case UNIT -> named(Refinement.Unit.values(), in.getText());
            case COLLATION -> new Refinement.Collation(in.getAll(in::getText));
            case LABELS -> new Refinement.Labels(in.getAll(in::getText));
            default -> throw RecordKind.unknown("a type with the refinement " + kind);
        };
    }

    private static <E extends Enum<E>> E named(E[] all, String name) {
        return Arrays.stream(all)
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> RecordKind.unknown("the type " + name));
    }
}
