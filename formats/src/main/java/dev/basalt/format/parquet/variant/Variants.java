package dev.basalt.format.parquet.variant;

import dev.basalt.engine.function.variant.VariantTag;
import dev.basalt.engine.function.variant.VariantWriter;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.parquet.footer.SchemaNode;
import dev.basalt.format.values.ColumnCast;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column of variants. A value is encoded in a blob, or shredded into a typed column, which may be a list or a
 * struct of further such values. An object can have fields of both kinds.
 */
public final class Variants {
    private final ScanOptions options;
    private final VariantWriter writer = new VariantWriter();
    private final Slice keys = new Slice();
    private final Slice slice = new Slice();
    private final ViewVector variants = new ViewVector(new long[0]);
    private final EncodedVariant decoder;
    private final Group root;
    private long reserved;

    public Variants(Type stored, ScanOptions options) {
        this.options = options;
        this.decoder = new EncodedVariant(keys, writer);
        this.root = new Group("", stored);
    }

    public Vector read(Vector stored, int count) {
        StructVector structs = (StructVector) stored;
        ViewVector metadata = (ViewVector) structs.field(structs.type().indexOf(SchemaNode.Variant.METADATA))
                .flat(count);
        root.open(structs, count);
        variants.reset(count);
        for (int row = 0; row < count; row++) {
            if (structs.isNull(row)) {
                variants.setNull(row);
                continue;
            }
            metadata.read(row, keys);
            writer.clear();
            root.write(row);
            writer.store(variants, row);
            if (variants.retainedBytes() > reserved) {
                options.memory().grow(variants.retainedBytes() - reserved);
                reserved = variants.retainedBytes();
            }
        }
        return variants;
    }

    /** The columns that hold one value. */
    private final class Group {
        private final byte[] key;
        private final int encodedField;
        private final int typedField;
        private final List<Group> parts;
        private final @Nullable ColumnCast cast;
        private @Nullable ViewVector encoded;

        /** Lists, structs, or other values as VARIANTs. */
        private @Nullable Vector typed;

        Group(String name, Type type) {
            key = Value.of(name).bytes();
            encodedField = type.indexOf(SchemaNode.Variant.ENCODED);
            typedField = type.indexOf(SchemaNode.Variant.TYPED);
            Type shredded = typedField < 0 ? Type.NULL : type.member(typedField);
            parts = shredded.members().stream()
                    .map(part -> new Group(part.name(), part.type()))
                    .toList();
            cast = typedField < 0 || shredded.isNested()
                    ? null
                    : new ColumnCast(shredded, Type.VARIANT, options.kernels());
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
                typed = cast.apply(typed, count).flat(count);
            }
        }

        boolean isPresent(int row) {
            return (typed != null && !typed.isNull(row)) || (encoded != null && !encoded.isNull(row));
        }

        void write(int row) {
            if (typed instanceof ViewVector primitives && !primitives.isNull(row)) {
                writer.add(primitives, row);
            } else if (typed instanceof ListVector lists && !lists.isNull(row)) {
                writeArray(lists.offsets()[row], lists.offsets()[row + 1]);
            } else if (typed instanceof StructVector object && !object.isNull(row)) {
                writeObject(row);
            } else if (encoded != null && !encoded.isNull(row)) {
                decoder.write(encoded.read(row, slice));
            } else {
                writer.addNull();
            }
        }

        private void writeArray(int from, int to) {
            int array = writer.begin(VariantTag.ARRAY);
            for (int element = from; element < to; element++) {
                parts.getFirst().write(element);
            }
            writer.end(array);
        }

        private void writeObject(int row) {
            int object = writer.begin(VariantTag.OBJECT);
            if (encoded != null && !encoded.isNull(row)) {
                decoder.writeFields(encoded.read(row, slice));
            }
            for (Group field : parts) {
                if (field.isPresent(row)) {
                    writer.addKey(slice.wrap(field.key, 0, field.key.length));
                    field.write(row);
                }
            }
            writer.end(object);
        }
    }
}
