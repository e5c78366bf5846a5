package dev.basalt.format.arrow.write;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.cast.UnionCasts;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.WideVector;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.values.ColumnCast;
import dev.basalt.format.values.LongDecimals;
import dev.basalt.format.values.TextualTypes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects one column of a record batch, or a part of one, in Arrow's buffers. */
final class ArrayBuilder {
    private final String column;
    private final Type type;
    private final Reservation memory;
    private final List<ArrayBuilder> children;
    private final @Nullable Unpacker unpacker;
    private final @Nullable ColumnCast cast;
    private final Bytes validity;
    private final Bytes offsets;
    private final Bytes data;
    private long[] words = {};
    private int length;
    private int nulls;

    ArrayBuilder(String column, Type given, Reservation memory) {
        this.column = column;
        this.type = given.equals(Type.VARIANT) ? Type.JSON : TextualTypes.has(given) ? Type.VARCHAR : given;
        this.cast = type.equals(given) ? null : new ColumnCast(given, type, Kernels.scalar());
        this.memory = memory;
        this.children = type.memberTypes().stream()
                .skip(type.kind() == Type.Kind.UNION ? 1 : 0)
                .map(member -> new ArrayBuilder(column, member, memory))
                .toList();
        this.unpacker = type.isNested() ? new Unpacker(type) : null;
        this.validity = new Bytes(memory);
        this.offsets = new Bytes(memory);
        this.data = new Bytes(memory);
        offsets.add(0, Integer.BYTES);
    }

    /** Adds this array and those below it to a record batch. */
    void finish(BatchBody body) {
        body.addNode(length, type.kind() == Type.Kind.UNION ? 0 : nulls);
        if (type.kind() == Type.Kind.UNION) {
            body.addBuffer(data);
        } else if (!type.equals(Type.NULL)) {
            validity.truncate(nulls == 0 ? 0 : validity.size());
            body.addBuffer(validity);
            if (type.layout() == Layout.VIEW && type.kind() != Type.Kind.STRUCT) {
                body.addBuffer(offsets);
            }
            if (!type.isNested()) {
                body.addBuffer(data);
            }
        }
        children.forEach(child -> child.finish(body));
    }

    void append(Vector vector, int count) {
        if (count == 0) {
            return;
        }
        if (count > Integer.MAX_VALUE - length) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "column \"" + column + "\" has too many elements for one record batch; lower row_group_size");
        }
        addBits(vector.validity(), count, validity);
        nulls += type.equals(Type.NULL) ? count : count - Validity.countValid(vector.validity(), count);
        if (unpacker == null) {
            appendValues((cast == null ? vector : cast.apply(vector, count)).flat(count), count);
        } else if (type.isList()) {
            ListVector lists = unpacker.list(vector, count);
            for (int row = 1; row <= count; row++) {
                offsets.add(children.getFirst().length + (long) lists.offsets()[row], Integer.BYTES);
            }
            children.getFirst().append(lists.elements(), lists.offsets()[count]);
        } else if (type.kind() == Type.Kind.UNION) {
            // Arrow's unions have no NULL of their own, so that is a NULL in the first member.
            StructVector unions = unpacker.struct(vector, count);
            short[] tags = UnionCasts.tags(unions, count);
            for (int row = 0; row < count; row++) {
                data.add(unions.isNull(row) ? 0 : tags[row], 1);
            }
            for (int tag = 0; tag < children.size(); tag++) {
                children.get(tag).append(unions.field(tag + 1), count);
            }
        } else {
            StructVector structs = unpacker.struct(vector, count);
            for (int field = 0; field < children.size(); field++) {
                children.get(field).append(structs.field(field), count);
            }
        }
        length += count;
    }

    /** Continues a bitmap of {@link #length} bits. Absent bits are all set. */
    private void addBits(long @Nullable [] bits, int count, Bytes into) {
        int shift = length & 7;
        int at = length >>> 3;
        into.extend(((length + (long) count + 7) >>> 3) - into.size());
        byte[] bytes = into.array();
        long carry = bytes[at] & ((1L << shift) - 1);
        for (int word = 0; word < Validity.words(count); word++, at += Long.BYTES) {
            long next = (bits == null ? -1 : bits[word]) & -1L >>> Math.max(0, Long.SIZE * (word + 1L) - count);
            LittleEndian.putLong(bytes, at, next << shift | carry);
            carry = next >>> 1 >>> ~shift;
        }
        if (at < into.size()) {
            bytes[at] = (byte) carry;
        }
    }

    /** A NULL is written as zeros, whatever the vector has left over there. */
    private void appendValues(FlatVector values, int count) {
        if (values instanceof ViewVector strings) {
            byte[][] buffers = strings.buffers();
            for (int row = 0; row < count; row++) {
                data.addView(strings.isNull(row) ? 0 : strings.head(row), strings.tail(row), buffers);
                offsets.add(data.size(), Integer.BYTES);
            }
        } else if (values instanceof WideVector wide) {
            for (int row = 0; row < count; row++) {
                long present = wide.isNull(row) ? 0 : -1;
                appendWide(wide.high(row) & present, wide.low(row) & present);
            }
        } else if (type.equals(Type.BOOLEAN)) {
            words = Buffers.ensure(memory, words, Validity.words(count));
            RowFlags.pack(((ByteVector) values).values(), count, words);
            Validity.intersect(words, values.validity(), count);
            addBits(words, count, data);
        } else if (!type.equals(Type.NULL)) {
            appendNarrow(values, count);
        }
    }

    private void appendNarrow(FlatVector values, int count) {
        words = Buffers.ensure(memory, words, count);
        Words.widen(values, count, words);
        long[] valid = values.validity();
        for (int row = 0; valid != null && row < count; row++) {
            words[row] &= -Validity.bit(valid, row);
        }
        int width = type.isDecimal() ? 2 * Long.BYTES : type.layout().width() / (type.isUnsigned() ? 2 : 1);
        int at = data.extend((long) count * width);
        byte[] bytes = data.array();
        // Every store is a whole word, of which the next one overwrites what is too much.
        for (int row = 0; row < count; row++) {
            LittleEndian.putLong(bytes, at + row * width, words[row]);
        }
        for (int row = 0; width > Long.BYTES && row < count; row++) {
            LittleEndian.putLong(bytes, at + row * width + Long.BYTES, words[row] >> 63);
        }
    }

    private void appendWide(long high, long low) {
        switch (type.kind()) {
            case UBIGINT -> data.add(low, Long.BYTES);
            case UUID -> addPair(Long.reverseBytes(high ^ Long.MIN_VALUE), Long.reverseBytes(low));
            case INTERVAL -> {
                if (Math.multiplyHigh(high, 1000) != (high * 1000) >> 63) {
                    throw unstorable(high, low, "its intervals count nanoseconds in 64 bits");
                }
                addPair(low, high * 1000);
            }
            default -> {
                if (!LongDecimals.fitsDecimal(high, low)) {
                    throw unstorable(high, low, "a HUGEINT is written as DECIMAL(38,0)");
                }
                addPair(low, high);
            }
        }
    }

    private void addPair(long first, long second) {
        data.add(first, Long.BYTES);
        data.add(second, Long.BYTES);
    }

    private BasaltException unstorable(long high, long low, String reason) {
        return ErrorCode.OUT_OF_RANGE.error("Arrow cannot hold the value %s of column \"%s\": %s"
                .formatted(Value.ofWide(type, high, low), column, reason));
    }
}
