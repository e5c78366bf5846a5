package dev.basalt.format.lake.read;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.lake.FieldPath;
import dev.basalt.format.lake.LakeField;
import dev.basalt.format.parquet.footer.Conversion;
import dev.basalt.format.parquet.footer.FileSchema;
import dev.basalt.format.parquet.footer.Footer;
import dev.basalt.format.parquet.footer.Leaf;
import dev.basalt.format.parquet.footer.ReadOptions;
import dev.basalt.format.parquet.footer.SchemaNode;
import dev.basalt.format.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A Parquet file whose columns are matched to those of a table, which may since have been renamed, added, dropped or widened. */
public final class MappedFile {
    private static final ReadOptions OPTIONS = new ReadOptions(false, false);

    private final Footer footer;
    private final FileSchema schema;

    public MappedFile(StoredFile file, MemoryBudget budget) {
        this.footer = Footer.of(file, OPTIONS, budget);
        this.schema = footer.schema();
    }

    public Footer footer() {
        return footer;
    }

    /** Lends all rows to an action. For the files that describe a table, such as those of its deletes. */
    public void forEachBatch(List<FieldPath> fields, Consumer<Batch> action) {
        for (int group = 0; group < footer.rowGroupCount(); group++) {
            forEachBatch(group, fields, field -> null, action);
        }
    }

    /** {@code constants} gives the value of a field that is not to be read from the file, or null. */
    void forEachBatch(
            int group, List<FieldPath> fields, Function<FieldPath, @Nullable Value> constants, Consumer<Batch> action) {
        try (Reservation memory =
                TaskContext.budget().open(MemoryTag.SCAN, "\"" + footer.file().name() + "\"")) {
            Scratch.runBriefly(() -> {
                try (SplitReader reader = new DataFileReader(
                        this,
                        footer.rows(group),
                        columns(fields, constants),
                        new ScanOptions(memory, Kernels.scalar()))) {
                    reader.forEachBatch(group, fields.size(), action);
                }
            });
        }
    }

    private List<FileColumn> columns(List<FieldPath> fields, Function<FieldPath, @Nullable Value> constants) {
        return fields.stream()
                .map(field -> {
                    Value constant = constants.apply(field);
                    return constant == null ? column(field) : new FileColumn.Fixed(constant);
                })
                .toList();
    }

    public boolean has(FieldPath path) {
        return column(path) instanceof FileColumn.Stored;
    }

    FileColumn column(FieldPath path) {
        int index = indexOf(path.column(), schema.labels());
        SchemaNode node = index < 0 ? null : schema.node(index);
        for (LakeField member : path.steps().subList(1, path.steps().size())) {
            if (node != null) {
                SchemaNode.Struct struct = asStruct(node, path.column());
                index = indexOf(member, schema.labels(struct));
                node = index < 0 ? null : struct.fields().get(index);
            }
        }
        return node == null
                ? new FileColumn.Fixed(path.field().absent())
                : new FileColumn.Stored(map(node, path.field()));
    }

    private int indexOf(LakeField field, List<FileSchema.Label> labels) {
        if (field.id() != LakeField.NO_ID && labels.stream().anyMatch(label -> label.id() >= 0)) {
            return first(labels, label -> label.id() == field.id());
        }
        int exact = first(labels, label -> field.storedNames().contains(label.name()));
        return exact >= 0
                ? exact
                : first(labels, label -> field.storedNames().stream().anyMatch(label.name()::equalsIgnoreCase));
    }

    /** Without this check, every column of such a file would be read as NULL. */
    void requireMatchable(List<LakeField> columns) {
        if (schema.labels().stream().allMatch(label -> label.id() < 0)
                && columns.stream().allMatch(column -> column.storedNames().isEmpty())) {
            throw ErrorCode.UNSUPPORTED.error("\"" + footer.file().name()
                    + "\" has no field ids, and its table has no name mapping by which to find its columns");
        }
    }

    private static int first(List<FileSchema.Label> labels, Predicate<FileSchema.Label> test) {
        for (int index = 0; index < labels.size(); index++) {
            if (test.test(labels.get(index))) {
                return index;
            }
        }
        return -1;
    }

    private SchemaNode map(SchemaNode node, LakeField field) {
        Type type = field.type();
        if (!type.isNested()) {
            return node.type().equals(type) ? node : converted(node, field);
        }
        if (type.kind() == Type.Kind.STRUCT) {
            return struct(asStruct(node, field), field);
        }
        if (!(node instanceof SchemaNode.Repeated list)) {
            throw mismatch(node, field);
        }
        if (type.kind() == Type.Kind.LIST) {
            return new SchemaNode.Repeated(
                    type, list.definition(), map(list.element(), field.parts().getFirst()));
        }
        if (!(list.element() instanceof SchemaNode.Struct entry)
                || entry.fields().size() != 2) {
            throw mismatch(node, field);
        }
        List<SchemaNode> parts = List.of(
                map(entry.fields().getFirst(), field.parts().getFirst()),
                map(entry.fields().getLast(), field.parts().getLast()));
        return new SchemaNode.Repeated(
                type, list.definition(), new SchemaNode.Struct(type.element(), entry.definition(), parts));
    }

    private SchemaNode struct(SchemaNode.Struct stored, LakeField field) {
        List<SchemaNode> read = new ArrayList<>();
        List<Integer> sources = new ArrayList<>();
        for (LakeField member : field.parts()) {
            int index = indexOf(member, schema.labels(stored));
            sources.add(index < 0 ? -1 : read.size());
            if (index >= 0) {
                read.add(map(stored.fields().get(index), member));
            }
        }
        if (!read.isEmpty() && read.size() == sources.size()) {
            return new SchemaNode.Struct(field.type(), stored.definition(), read);
        }
        if (read.isEmpty()) {
            // Only a member's levels tell where the struct is NULL.
            read.add(stored.fields().getFirst());
        }
        Type type = Type.tuple(read.stream().map(SchemaNode::type).toList());
        return new SchemaNode.Rearranged(
                new SchemaNode.Struct(type, stored.definition(), read),
                field.type(),
                sources,
                field.parts().stream().map(LakeField::absent).toList());
    }

    private SchemaNode converted(SchemaNode node, LakeField field) {
        Type from = node.type();
        Type to = field.type();
        if (to.equals(Type.VARIANT) && node instanceof SchemaNode.Struct && SchemaNode.Variant.fits(from)) {
            // Spark 4.0 does not mark its variants as such.
            return new SchemaNode.Variant(node);
        }
        if (node instanceof Leaf leaf
                && from.equals(Type.BLOB)
                && (to.equals(Type.VARCHAR) || (to.equals(Type.UUID) && leaf.width() == 2 * Long.BYTES))) {
            // Older writers leave the annotation out.
            Conversion conversion = to.equals(Type.UUID) ? Conversion.UUID_BYTES : leaf.conversion();
            return new SchemaNode.Converted(
                    new Leaf(
                            leaf.name(),
                            leaf.index(),
                            to,
                            leaf.physical(),
                            leaf.width(),
                            conversion,
                            leaf.definition(),
                            leaf.repetition(),
                            leaf.nested()),
                    to);
        }
        boolean fits = from.equals(Type.NULL)
                || Casts.isLossless(from, to)
                || (from.isInteger() && (to.isExact() || to.equals(Type.DOUBLE)))
                || (from.isDecimal() && to.isDecimal() && from.scale() <= to.scale())
                || (from.equals(Type.FLOAT) && to.equals(Type.DOUBLE))
                || (from.equals(Type.JSON) && to.equals(Type.VARCHAR))
                || (from.equals(Type.TIMETZ) && to.equals(Type.TIME))
                || ((from.isTimestamp() || from.equals(Type.DATE)) && to.isTimestamp());
        if (!fits) {
            throw mismatch(node, field);
        }
        return new SchemaNode.Converted(node, to);
    }

    private SchemaNode.Struct asStruct(SchemaNode node, LakeField field) {
        if (node instanceof SchemaNode.Struct struct) {
            return struct;
        }
        throw mismatch(node, field);
    }

    private BasaltException mismatch(SchemaNode node, LakeField field) {
        return footer.file()
                .corrupt("it stores \"%s\" as %s, but its table has %s"
                        .formatted(field.name(), node.type(), field.type()));
    }

    ColumnStatistics statistics(int group, SchemaNode node) {
        if (node instanceof Leaf leaf) {
            return footer.summary(leaf).parts().get(group).statistics();
        }
        if (node instanceof SchemaNode.Converted(Leaf leaf, Type type)
                && !leaf.type().equals(type)
                && leaf.type().layout() != Layout.VIEW) {
            ColumnStatistics stored = statistics(group, leaf);
            return new ColumnStatistics(
                    bound(stored.minimum(), type),
                    bound(stored.maximum(), type),
                    stored.mayHaveNulls(),
                    stored.mayHaveValues(),
                    stored.distinct());
        }
        return ColumnStatistics.UNKNOWN;
    }

    private static @Nullable Value bound(@Nullable Value stored, Type type) {
        Value value = stored == null
                ? null
                : Constants.evaluate(new Expression.Cast(new Expression.Constant(stored), type, true, Zone.UTC));
        return value == null || value.isNull() ? null : value;
    }
}
