package dev.basalt.format.json;

import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonTape;
import dev.basalt.engine.function.value.JsonWriter;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.bytes.Utf8Validator;
import dev.basalt.format.text.Ambiguities;
import dev.basalt.format.text.Cells;
import dev.basalt.format.text.CheckedCast;
import dev.basalt.format.text.Converter;
import dev.basalt.format.text.TextOpener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Builds one column, or one part of a nested column, from nodes of the tape. */
abstract sealed class Assembler {
    final String path;
    final JsonReadState reading;

    private Assembler(String path, JsonReadState reading) {
        this.path = path;
        this.reading = reading;
    }

    /** {@code path} names the position in messages. */
    static Assembler of(JsonType type, String path, JsonReadState reading) {
        return switch (type) {
            case JsonType.Scalar scalar -> new Scalars(scalar, path, reading);
            case JsonType.Text text -> new Texts(text.verbatim(), path, reading);
            case JsonType.Nothing nothing -> new Nulls(path, reading);
            case JsonType.Refined refined -> new Refining(refined, path, reading);
            case JsonType.ListOf list -> new Lists(list, path, reading);
            case JsonType.MapOf map -> new Maps(map, path, reading);
            case JsonType.StructOf struct -> new Structs(struct, path, reading);
        };
    }

    /** The vector holds until the next call. The nodes may be {@link Records#ABSENT}, and are used up. */
    abstract Vector assemble(int[] nodes, int count);

    private static final class Scalars extends Assembler {
        private final JsonType.Scalar type;
        private final Cells cells;
        private final Converter converter;
        private int[] current = {};

        Scalars(JsonType.Scalar type, String path, JsonReadState reading) {
            super(path, reading);
            this.type = type;
            this.cells = new Cells(reading.memory);
            this.converter = new Converter(type.text(), reading.memory, reading.options.kernels(), this::misfit);
        }

        @Override
        Vector assemble(int[] nodes, int count) {
            JsonTape tape = reading.tape;
            current = nodes;
            cells.reset(tape.bytes(), count);
            for (int row = 0; row < count; row++) {
                int node = nodes[row];
                if (node == Records.ABSENT) {
                    cells.lengths[row] = Cells.NULL;
                } else if (tape.kind(node) == type.kind()) {
                    tape.resolve(node);
                    cells.starts[row] = tape.start(node);
                    cells.lengths[row] = tape.end(node) - tape.start(node);
                } else {
                    cells.starts[row] = tape.start(node);
                    cells.lengths[row] = coerce(node);
                }
            }
            return converter.convert(cells);
        }

        /** The length of the text, from the node's start, that text or a declared type is to read for a value that is no string. */
        private int coerce(int node) {
            JsonTape tape = reading.tape;
            if (type.text().guessed() && !type.type().equals(Type.VARCHAR)) {
                reading.notOfType(node, path, type.type(), true, false);
                return Cells.NULL;
            }
            byte[] bytes = tape.bytes();
            int start = tape.start(node);
            if (tape.kind(node) == JsonTape.BOOLEAN && type.type().isNumeric()) {
                bytes[start] = (byte) (bytes[start] == 't' ? '1' : '0');
                return 1;
            }
            return tape.kind(node) < JsonTape.ARRAY
                    ? tape.end(node) - start
                    : withoutSpace(bytes, start, tape.end(node));
        }

        private static int withoutSpace(byte[] bytes, int from, int to) {
            int end = from;
            boolean quoted = false;
            for (int at = from; at < to; at++) {
                byte character = bytes[at];
                quoted ^= character == '"';
                if (quoted || !TextCursor.isSpace(character)) {
                    bytes[end++] = character;
                }
                if (character == '\\') {
                    bytes[end++] = bytes[++at];
                }
            }
            return end - from;
        }

        private void misfit(int index, Converter.Fault fault) {
            int node = current[index];
            switch (fault) {
                case NOT_OF_THE_TYPE ->
                    reading.notOfType(
                            node,
                            path,
                            type.type(),
                            type.text().guessed(),
                            type.text()
                                    .mayFit(
                                            reading.detector,
                                            cells.bytes,
                                            cells.starts[index],
                                            cells.starts[index] + cells.lengths[index]));
                case NOT_UTF_8 -> reading.misfit(node, path, reading.show(node) + TextOpener.NOT_UTF_8);
                case NANOSECONDS -> reading.fail(node, path, reading.show(node) + Ambiguities.NANOSECONDS);
                case AMBIGUOUS -> reading.fail(node, path, Ambiguities.explain(type.text(), reading.show(node)));
            }
        }
    }

    private static final class Texts extends Assembler {
        private final boolean verbatim;
        private final JsonDocument document = new JsonDocument();
        private final TextBuilder rewritten = new TextBuilder();
        private final ViewVector texts;

        Texts(boolean verbatim, String path, JsonReadState reading) {
            super(path, reading);
            this.verbatim = verbatim;
            this.texts = new ViewVector(new long[0], new StringHeap(new BufferList(), reading.memory::bytes));
        }

        @Override
        Vector assemble(int[] nodes, int count) {
            texts.reset(count);
            int buffer = texts.addBuffer(reading.tape.bytes());
            for (int row = 0; row < count; row++) {
                Slice text = nodes[row] == Records.ABSENT ? null : reading.tape.source(nodes[row]);
                if (text == null) {
                    texts.setNull(row);
                } else if (!Utf8Validator.isValid(text.array(), text.offset(), text.offset() + text.length())) {
                    reading.misfit(nodes[row], path, reading.show(nodes[row]) + TextOpener.NOT_UTF_8);
                    texts.setNull(row);
                } else if (verbatim) {
                    texts.point(row, text.array(), buffer, text.offset(), text.length());
                } else {
                    JsonWriter.write(document.require(text), 0, rewritten.clear());
                    texts.set(row, rewritten.array(), 0, rewritten.length());
                }
            }
            return texts;
        }
    }

    private static final class Refining extends Assembler {
        private final Type type;
        private final Assembler plain;
        private final CheckedCast cast;

        Refining(JsonType.Refined type, String path, JsonReadState reading) {
            super(path, reading);
            this.type = type.type();
            this.plain = of(type.plain(), path, reading);
            this.cast = new CheckedCast(type.plain().type(), type.type(), type.zone(), reading.options.kernels());
        }

        @Override
        Vector assemble(int[] nodes, int count) {
            return cast.apply(
                    plain.assemble(nodes, count),
                    count,
                    row -> reading.notOfType(nodes[row], path, type, false, false));
        }
    }

    private static final class Nulls extends Assembler {
        private final ConstantVector nulls = new ConstantVector(Value.nullOf(Type.NULL), 1);

        Nulls(String path, JsonReadState reading) {
            super(path, reading);
        }

        @Override
        Vector assemble(int[] nodes, int count) {
            for (int row = 0; row < count; row++) {
                reading.is(JsonTape.NULL, nodes[row], path, Type.NULL, true);
            }
            return nulls.extend(count);
        }
    }

    private static final class Structs extends Assembler {
        private final Fields fields;
        private final List<Assembler> parts = new ArrayList<>();
        private final StructVector structs;

        Structs(JsonType.StructOf type, String path, JsonReadState reading) {
            super(path, reading);
            this.fields = new Fields(
                    type, IntStream.range(0, type.keys().size()).boxed().toList(), path, reading);
            this.structs = new StructVector(type.type());
            type.fields()
                    .forEach(field ->
                            parts.add(of(field, path + "." + type.keys().get(parts.size()), reading)));
        }

        @Override
        Vector assemble(int[] nodes, int count) {
            fields.find(nodes, count);
            structs.reset(count);
            for (int row = 0; row < count; row++) {
                if (nodes[row] == Records.ABSENT) {
                    structs.setNull(row);
                }
            }
            for (int field = 0; field < parts.size(); field++) {
                structs.setField(field, parts.get(field).assemble(fields.nodes(field), count));
            }
            return structs;
        }
    }

    /** Lists the values in arrays or objects, all rows' in one sequence. */
    private abstract static sealed class Containers extends Assembler {
        private final int kind;
        private final boolean guessed;
        private final ListVector lists;
        int[] children = {};

        Containers(Type type, int kind, boolean guessed, String path, JsonReadState reading) {
            super(path, reading);
            this.kind = kind;
            this.guessed = guessed;
            this.lists = new ListVector(type);
        }

        /** Keeps some of one row's children, which lie from {@code from} up to {@code to}, and returns where they end. */
        int sift(int from, int to) {
            return to;
        }

        abstract Vector elements(int count);

        @Override
        final Vector assemble(int[] nodes, int count) {
            JsonTape tape = reading.tape;
            int total = 0;
            for (int row = 0; row < count; row++) {
                if (reading.is(kind, nodes[row], path, lists.type(), guessed)) {
                    for (int child = JsonTape.firstChild(nodes[row]);
                            child < tape.next(nodes[row]);
                            child = tape.next(child)) {
                        total++;
                    }
                } else {
                    nodes[row] = Records.ABSENT;
                }
            }
            children = Buffers.ensure(reading.memory, children, total);
            int[] offsets = lists.reset(count);
            for (int row = 0; row < count; row++) {
                int end = offsets[row];
                if (nodes[row] == Records.ABSENT) {
                    lists.setNull(row);
                } else {
                    for (int child = JsonTape.firstChild(nodes[row]);
                            child < tape.next(nodes[row]);
                            child = tape.next(child)) {
                        children[end++] = child;
                    }
                }
                offsets[row + 1] = sift(offsets[row], end);
            }
            lists.setElements(elements(offsets[count]));
            return lists;
        }

        final Vector values(Assembler assembler, int count) {
            for (int index = 0; index < count; index++) {
                children[index] = reading.present(children[index]);
            }
            return assembler.assemble(children, count);
        }
    }

    private static final class Lists extends Containers {
        private final Assembler element;

        Lists(JsonType.ListOf type, String path, JsonReadState reading) {
            super(type.type(), JsonTape.ARRAY, type.guessed(), path, reading);
            this.element = of(type.element(), path + "[]", reading);
        }

        @Override
        Vector elements(int count) {
            return values(element, count);
        }
    }

    private static final class Maps extends Containers {
        private final Assembler value;
        private final Cells cells;
        private final Converter keys;
        private final StructVector entries;

        /** Open addressing over one object's keys: a node plus one, or 0. */
        private int[] slots = {};

        Maps(JsonType.MapOf type, String path, JsonReadState reading) {
            super(type.type(), JsonTape.OBJECT, type.guessed(), path, reading);
            this.value = of(type.value(), path + "[]", reading);
            this.cells = new Cells(reading.memory);
            this.entries = new StructVector(type.type().element());
            // A key cannot be NULL, so this error cannot be ignored.
            this.keys = new Converter(
                    type.key(),
                    reading.memory,
                    reading.options.kernels(),
                    (index, fault) -> reading.fail(
                            children[index],
                            path,
                            "the key " + reading.showKey(children[index]) + " is not a valid "
                                    + type.key().type()));
        }

        @Override
        int sift(int from, int to) {
            JsonTape tape = reading.tape;
            int size = 4 * Integer.highestOneBit(to - from);
            slots = Buffers.ensure(reading.memory, slots, size);
            Arrays.fill(slots, 0, size, 0);
            int end = from;
            for (int index = from; index < to; index++) {
                int child = children[index];
                tape.resolveKey(child);
                int slot = JsonKeyTable.hash(tape.bytes(), tape.keyStart(child), tape.keyEnd(child)) & (size - 1);
                while (slots[slot] != 0 && !sameKey(slots[slot] - 1, child)) {
                    slot = (slot + 1) & (size - 1);
                }
                if (slots[slot] == 0) {
                    slots[slot] = child + 1;
                    children[end++] = child;
                } else {
                    reading.misfit(child, path, "an object has the key " + reading.showKey(child) + " twice");
                }
            }
            return end;
        }

        private boolean sameKey(int one, int other) {
            JsonTape tape = reading.tape;
            return Arrays.equals(
                    tape.bytes(),
                    tape.keyStart(one),
                    tape.keyEnd(one),
                    tape.bytes(),
                    tape.keyStart(other),
                    tape.keyEnd(other));
        }

        @Override
        Vector elements(int count) {
            cells.reset(reading.tape.bytes(), count);
            for (int index = 0; index < count; index++) {
                cells.starts[index] = reading.tape.keyStart(children[index]);
                cells.lengths[index] = reading.tape.keyEnd(children[index]) - cells.starts[index];
            }
            entries.reset(count);
            entries.setField(0, keys.convert(cells));
            entries.setField(1, values(value, count));
            return entries;
        }
    }
}
