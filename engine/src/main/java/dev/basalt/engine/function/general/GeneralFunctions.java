package dev.basalt.engine.function.general;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.Trait.SEES_NULLS;
import static dev.basalt.engine.function.Trait.VOLATILE;
import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BLOB;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.UBIGINT;
import static dev.basalt.engine.type.Type.Kind.UUID;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Bodies;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.StoredOrder;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Slice;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/** The functions that belong to no one type. */
public final class GeneralFunctions {
    private GeneralFunctions() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares("greatest", "The greatest argument, skipping NULLs.", "greatest(1, NULL, 3)", "3")) {
            functions.addVariadic(List.of(ANY), ANY, arguments -> extreme(arguments, 1));
        }
        if (functions.declares("least", "The least argument, skipping NULLs.", "least(1, NULL, 3)", "1")) {
            functions.addVariadic(List.of(ANY), ANY, arguments -> extreme(arguments, -1));
        }
        if (functions.declares(
                "hash",
                "A 64-bit hash of the arguments, which may change between releases.",
                "hash('a') = hash('a')",
                "true")) {
            functions.addVariadic(List.of(ANY), UBIGINT, arguments -> {
                List<Type> types = arguments.stream().map(Argument::type).toList();
                return Implementation.of(types, Type.UBIGINT, HashKernel::new, SEES_NULLS, NEVER_FAILS);
            });
        }
        if (functions.declares(
                "create_sort_key",
                "A blob that sorts as the values do, each in the order written after it.",
                "create_sort_key(1, 'DESC NULLS LAST') > create_sort_key(2, 'DESC NULLS LAST')",
                "true")) {
            functions.addVariadic(List.of(ANY, ANY), BLOB, SortKeys::bind);
        }
        if (functions.declares("random", "A random number from 0 up to 1.", "random() < 1", "true")) {
            functions.add(List.of(), DOUBLE, site -> GeneralFunctions::drawLots, VOLATILE, NEVER_FAILS);
        }
        if (functions.declares(
                "uuid gen_random_uuid uuidv4",
                "A random UUID of version 4. It is not fit to be a secret.",
                "length(uuid()::VARCHAR)",
                "36")) {
            Body body = rows(row -> {
                ThreadLocalRandom random = ThreadLocalRandom.current();
                row.setWide(random.nextLong() & ~0xF000L | 0x4000, random.nextLong() >>> 2 | Long.MIN_VALUE);
            });
            functions.add(List.of(), UUID, body, VOLATILE, NEVER_FAILS);
        }
        if (functions.declares(
                "uuidv7",
                "A random UUID of version 7, which starts with the time.",
                "uuidv7()::VARCHAR LIKE '%-7%'",
                "true")) {
            Body body = rows(row -> {
                ThreadLocalRandom random = ThreadLocalRandom.current();
                row.setWide(
                        (System.currentTimeMillis() << 16 | 0x7000 | random.nextInt(0x1000)) ^ Long.MIN_VALUE,
                        random.nextLong() >>> 2 | Long.MIN_VALUE);
            });
            functions.add(List.of(), UUID, body, VOLATILE, NEVER_FAILS);
        }
        if (functions.declares(
                "uuid_extract_version", "The version of a UUID.", "uuid_extract_version(uuidv7())", "7")) {
            functions.add(List.of(UUID), Kind.UINTEGER, rows(row -> row.set(row.high(0) >>> 12 & 15)), NEVER_FAILS);
        }
        if (functions.declares(
                "uuid_extract_timestamp",
                "The instant in a UUID of version 7.",
                "epoch_ms(uuid_extract_timestamp('019482e4-1441-7aad-8127-eec99573b0a0'))",
                "1737362773057")) {
            functions.add(List.of(UUID), Kind.TIMESTAMPTZ, rows(row -> {
                if ((row.high(0) >>> 12 & 15) != 7) {
                    throw ErrorCode.INVALID_INPUT.error("only a UUID of version 7 holds an instant");
                }
                row.set(((row.high(0) ^ Long.MIN_VALUE) >>> 16) * 1000);
            }));
        }
        if (functions.declares(
                "enum_code",
                "The place of an ENUM's value among its labels, from 0.",
                "enum_code('a'::ENUM('b', 'a'))",
                "1")) {
            functions.addGeneric(List.of(ANY), ANY, arguments -> {
                Type type = arguments.getFirst().type();
                if (type.kind() != Kind.ENUM) {
                    throw ErrorCode.BINDING.error("enum_code takes an ENUM, not " + type);
                }
                int labels = type.labels().size();
                return Implementation.of(
                        List.of(type),
                        labels < 1 << 8 ? Type.UTINYINT : labels < 1 << 16 ? Type.USMALLINT : Type.UINTEGER,
                        Bodies.unary(index -> index),
                        NEVER_FAILS);
            });
        }
        if (functions.declares(
                "equi_width_bins",
                "The upper bounds of so many bins of one width, from a least number to a greatest. With true, they are round numbers, and up to twice as many.",
                "equi_width_bins(3, 97, 4, true)",
                "[20, 40, 60, 80, 100]")) {
            functions.addGeneric(List.of(ANY, ANY, Kind.BIGINT, Kind.BOOLEAN), Kind.LIST, Bins::bind);
        }
        if (functions.declares(
                "error",
                "Ends the statement with this message.",
                "CASE WHEN 1 < 0 THEN error('odd') ELSE 1 END",
                "1")) {
            Body body = rows(row -> {
                throw ErrorCode.INVALID_INPUT.error(row.text(0).toString());
            });
            functions.add(List.of(VARCHAR), Kind.NULL, body, VOLATILE);
        }
    }

    private static Implementation<Body> extreme(List<Argument> arguments, int direction) {
        Type type = Coercion.common(arguments)
                .orElseThrow(() -> ErrorCode.BINDING.error("values of the types "
                        + arguments.stream().map(Argument::type).distinct().toList()
                        + " cannot be compared without a cast"));
        Body body = rows(row -> {
            int best = -1;
            for (int next = 0; next < row.arity(); next++) {
                if (!row.isNull(next) && (best < 0 || direction * compare(row, type, next, best) > 0)) {
                    best = next;
                }
            }
            if (best < 0) {
                row.setNull();
            } else {
                row.setArgument(best);
            }
        });
        Body chosen = body;
        if (type.isNested() && !type.isOwnKey()) {
            chosen = site -> new NestedExtreme(type, site.arity(), direction);
        } else if (type.layout().isNarrow() && type.isOwnKey()) {
            chosen = site -> new NarrowExtreme(direction > 0, body.kernel(site));
        }
        return Implementation.of(Collections.nCopies(arguments.size(), type), type, chosen, SEES_NULLS, NEVER_FAILS);
    }

    private static int compare(ArgumentRow row, Type type, int one, int other) {
        if (type.layout() != Layout.VIEW) {
            return StoredOrder.compare(type, row.high(one), row.bits(one), row.high(other), row.bits(other));
        }
        Slice left = row.text(one);
        Slice right = row.text(other);
        return Arrays.compareUnsigned(
                left.array(),
                left.offset(),
                left.offset() + left.length(),
                right.array(),
                right.offset(),
                right.offset() + right.length());
    }

    private static void drawLots(FlatVector[] arguments, int count, FlatVector result) {
        SplittableRandom random =
                new SplittableRandom(ThreadLocalRandom.current().nextLong());
        long[] lots = ((LongVector) result).values();
        for (int row = 0; row < count; row++) {
            lots[row] = Double.doubleToRawLongBits(random.nextDouble());
        }
    }
}
