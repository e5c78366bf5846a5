package dev.basalt.format.parquet.footer;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.stream.Stream;

/** A part of a file's schema, as the SQL value that it stands for. */
public sealed interface SchemaNode permits Leaf, SchemaNode.Struct, SchemaNode.Repeated, SchemaNode.Translated {
    Type type();

    /** The definition level from which the value is not NULL. */
    int definition();

    /** The columns that store the value, in the order of the file: at least one. */
    Stream<Leaf> leaves();

    record Struct(Type type, int definition, List<SchemaNode> fields) implements SchemaNode {
        @Override
        public Stream<Leaf> leaves() {
            return fields.stream().flatMap(SchemaNode::leaves);
        }
    }

    /** A list or a map. It has elements from the definition level after its own. */
    record Repeated(Type type, int definition, SchemaNode element) implements SchemaNode {
        @Override
        public Stream<Leaf> leaves() {
            return element.leaves();
        }
    }

    /** A value in a form that the engine lacks, which is read as stored and then converted. Its statistics are not used. */
    sealed interface Translated extends SchemaNode {
        SchemaNode stored();

        @Override
        default int definition() {
            return stored().definition();
        }

        @Override
        default Stream<Leaf> leaves() {
            return stored().leaves();
        }
    }

    /** A decimal of more than 38 digits, stored as a blob. */
    record LongDecimal(SchemaNode stored, int scale) implements Translated {
        @Override
        public Type type() {
            return Type.DOUBLE;
        }
    }

    /** A value that its table has in another type than the file, such as a wider one. Times are converted as if in UTC. */
    record Converted(SchemaNode stored, Type type) implements Translated {}

    /**
     * A struct that its table has with other members than the file.
     *
     * @param sources for each member, its position in the stored struct, or -1 if it has its value in {@code absent}
     */
    record Rearranged(SchemaNode stored, Type type, List<Integer> sources, List<Value> absent) implements Translated {}

    /** A date or timestamp in Spark's old calendar. */
    record Rebased(SchemaNode stored, HybridCalendar calendar) implements Translated {
        @Override
        public Type type() {
            return stored.type();
        }
    }

    /** A variant, stored as a struct of blobs and of the typed parts that have been shredded from them. */
    record Variant(SchemaNode stored) implements Translated {
        public static final String METADATA = "metadata";
        public static final String ENCODED = "value";
        public static final String TYPED = "typed_value";

        @Override
        public Type type() {
            return Type.VARIANT;
        }

        /** Whether a struct has the layout of a variant. */
        public static boolean fits(Type stored) {
            return has(stored, METADATA) && holdsValue(stored, 1);
        }

        private static boolean holdsValue(Type group, int others) {
            int typed = group.kind() == Type.Kind.STRUCT ? group.indexOf(TYPED) : -1;
            int known = others + (has(group, ENCODED) ? 1 : 0) + (typed < 0 ? 0 : 1);
            if (known == others || known != group.members().size()) {
                return false;
            }
            return typed < 0 || group.member(typed).memberTypes().stream().allMatch(part -> holdsValue(part, 0));
        }

        private static boolean has(Type group, String blob) {
            return group.indexOf(blob) >= 0 && group.member(group.indexOf(blob)).equals(Type.BLOB);
        }
    }
}
