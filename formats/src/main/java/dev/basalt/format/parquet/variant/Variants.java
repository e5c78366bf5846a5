package dev.basalt.format.parquet.variant;

import dev.basalt.engine.function.value.JsonStrings;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.parquet.footer.SchemaNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a column of variants into JSON. A value is encoded in a blob, or shredded into a typed column, which may be a list or a
 * struct of further such values. An object can have fields of both kinds; the shredded ones are written first.
 */
public final class Variants {
    private final ScanOptions options;
    private final TextBuilder json = new TextBuilder();
    private final Slice keys = new Slice();
    private final Slice slice = new Slice();
    private final ViewVector texts = new ViewVector(new long[0]);
    private final EncodedVariant decoder;
    private final Group root;
    private long reserved;

    public Variants(Type stored, ScanOptions options) {
        this.options = options;
        this.decoder = new EncodedVariant(keys, json, options.kernels());
        this.root = new Group("", stored);
    }

    public Vector toJson(Vector stored, int count) {
        StructVector structs = (StructVector) stored;
        ViewVector metadata = (ViewVector) structs.field(structs.type().indexOf(SchemaNode.Variant.METADATA))
                .flat(count);
        root.open(structs, count);
        texts.reset(count);
        for (int row = 0; row < count; row++) {
            if (structs.isNull(row)) {
                texts.setNull(row);
                continue;
            }
            metadata.read(row, keys);
            json.clear();
            root.write(row);
            json.toSlice(slice);
            texts.set(row, slice.array(), slice.offset(), slice.length());
            if (texts.retainedBytes() > reserved) {
                options.memory().grow(texts.retainedBytes() - reserved);
                reserved = texts.retainedBytes();
            }
        }
        return texts;
    }

    /** The columns that hold one value. */
    private final class Group {
        private final byte[] key;
        private final int encodedField;
        private final int typedField;
        private final List<Group> parts;
        private final @Nullable JsonCast cast;
        private @Nullable ViewVector encoded;

        /** Lists, structs, or the JSON of other values. */
        private @Nullable Vector typed;

        Group(String name, Type type) {
            key = Value.of(name).bytes();
            encodedField = type.indexOf(SchemaNode.Variant.ENCODED);
            typedField = type.indexOf(SchemaNode.Variant.TYPED);
            Type shredded = typedField < 0 ? Type.NULL : type.member(typedField);
            parts = shredded.members().stream()
                    .map(part -> new Group(part.name(), part.type()))
                    .toList();
            cast = typedField < 0 || shredded.isNested() ? null : new JsonCast(shredded, options.kernels());
        }

        void open(Vector group, int count) {
            if (count == 0) {
                return;
            }
            StructVector fields = (StructVector) group;
            encoded = encodedField < 0
                    ? null
                    : (ViewVector) fields.field(encodedField).flat(count);
            typed = typedField < 0 ? null : fields.field(typedField);
            if (typed instanceof ListVector lists) {
                parts.getFirst().open(lists.elements(), lists.offsets()[count]);
            } else if (typed instanceof StructVector object) {
                for (int field = 0; field < parts.size(); field++) {
                    parts.get(field).open(object.field(field), count);
                }
            } else if (typed != null && cast != null) {
                typed = cast.apply(typed, count);
            }
        }

        boolean isPresent(int row) {
            return (typed != null && !typed.isNull(row)) || (encoded != null && !encoded.isNull(row));
        }

        void write(int row) {
            if (typed instanceof ViewVector primitives && !primitives.isNull(row)) {
                json.append(primitives.read(row, slice));
            } else if (typed instanceof ListVector lists && !lists.isNull(row)) {
                writeArray(lists.offsets()[row], lists.offsets()[row + 1]);
            } else if (typed instanceof StructVector object && !object.isNull(row)) {
                writeObject(row);
            } else if (encoded != null && !encoded.isNull(row)) {
                decoder.write(encoded.read(row, slice));
            } else {
                json.appendAscii("null");
            }
        }

        private void writeArray(int from, int to) {
            int emptyLength = json.appendByte('[').length();
            for (int element = from; element < to; element++) {
                parts.getFirst().write(element);
                json.appendByte(',');
            }
            decoder.close(emptyLength, ']');
        }

        private void writeObject(int row) {
            int emptyLength = json.appendByte('{').length();
            for (Group field : parts) {
                if (field.isPresent(row)) {
                    JsonStrings.quote(slice.wrap(field.key, 0, field.key.length), json)
                            .appendByte(':');
                    field.write(row);
                    json.appendByte(',');
                }
            }
            if (encoded != null && !encoded.isNull(row)) {
                decoder.writeFields(encoded.read(row, slice));
            }
            decoder.close(emptyLength, '}');
        }
    }
}
