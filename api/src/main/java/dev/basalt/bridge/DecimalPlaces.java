package dev.basalt.bridge;

import dev.basalt.engine.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the scale of the decimals in a type. A BigDecimal's class tells nothing of it, and no digit may be lost. */
public final class DecimalPlaces {
    /** The places where nothing asks for more. */
    public static final int STANDARD = JavaTypes.DECIMAL.scale();

    private DecimalPlaces() {}

    /** The type with this scale for every decimal in it. */
    public static Type set(Type type, int places) {
        return type.isDecimal()
                ? Type.decimal(Type.MAX_PRECISION, places)
                : type.isNested() ? type.mapMembers(member -> set(member, places)) : type;
    }

    /** The type in which an argument reaches a parameter with all its digits. Text and floating-point numbers stay as they are, and are read exactly. */
    public static Type ofParameter(Type declared, Type given) {
        if (declared.isDecimal()) {
            return given.isFloating() || given.kind() == Type.Kind.VARCHAR
                    ? given.plain()
                    : set(declared, Math.max(declared.scale(), given.scale()));
        }
        if (!declared.isNested() || declared.kind() != given.kind()) {
            return declared;
        }
        List<Type.Member> members = new ArrayList<>();
        for (Type.Member member : declared.members()) {
            int index = declared.isList() || given.isTuple() ? members.size() : given.indexOf(member.name());
            members.add(
                    index < 0 || index >= given.members().size()
                            ? member
                            : new Type.Member(member.name(), ofParameter(member.type(), given.member(index))));
        }
        return new Type(declared.kind(), 0, 0, members);
    }

    /** The type of nested objects, with more places if one of their BigDecimals needs them. */
    static Type fitted(Type type, Stream<? extends @Nullable Object> objects) {
        return set(type, STANDARD + 1).equals(type)
                ? type
                : set(
                        type,
                        Math.min(
                                objects.mapToInt(DecimalPlaces::needed).reduce(STANDARD, Math::max),
                                Type.MAX_PRECISION));
    }

    private static int needed(@Nullable Object object) {
        return switch (object) {
            case BigDecimal number -> number.stripTrailingZeros().scale();
            case Collection<?> elements ->
                elements.stream().mapToInt(DecimalPlaces::needed).max().orElse(0);
            case Object[] elements -> needed(Arrays.asList(elements));
            case Map<?, ?> map -> Math.max(needed(map.keySet()), needed(map.values()));
            case Record record -> {
                RecordShape shape = RecordShape.of(record.getClass());
                yield IntStream.range(0, shape.size())
                        .map(index -> needed(shape.get(record, index)))
                        .max()
                        .orElse(0);
            }
            case null, default -> 0;
        };
    }
}
