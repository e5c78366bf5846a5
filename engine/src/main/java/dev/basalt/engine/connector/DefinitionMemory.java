package dev.basalt.engine.connector;

import dev.basalt.engine.memory.HeapSizes;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Counts what a database keeps of definitions against its memory limit: tables' columns, views, macros, types, variables and
 * prepared statements. The labels of an ENUM count once, until the last definition that has them is gone. Safe for any thread.
 */
public final class DefinitionMemory {
    /** This much is not reserved, so that a database that its tables have filled still takes a small view or an ALTER. */
    private static final long FREE_BYTES = 64 << 10;

    private static final int OBJECT_BYTES = 16;
    private static final int FIELD_BYTES = 4;
    private static final int STRING_BYTES = 48;
    private static final long KEY_BYTES = 64;

    /** A label is kept as a string, as UTF-8, and in an index for the casts. */
    private static final int LABEL_BYTES = 80;

    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private final Reservation memory;
    private long total;
    private final IdentityHashMap<Refinement.Labels, Integer> holders = new IdentityHashMap<>();

    /** What one definition has been charged. */
    public final class Charge {
        private final long bytes;
        private final Set<Refinement.Labels> labels;

        private Charge(long bytes, Set<Refinement.Labels> labels) {
            this.bytes = bytes;
            this.labels = labels;
        }

        /** To be called once, when the definition is gone. */
        public void release() {
            synchronized (DefinitionMemory.this) {
                add(-bytes);
                for (Refinement.Labels held : labels) {
                    if (holders.compute(held, (key, count) -> count == null || count == 1 ? null : count - 1) == null) {
                        add(-bytesOf(held));
                    }
                }
            }
        }
    }

    public DefinitionMemory(MemoryBudget budget) {
        this.memory = budget.open(MemoryTag.METADATA, "a definition");
    }

    /** A charge of no bytes, which cannot fail. */
    public Charge nothing() {
        return new Charge(0, Set.of());
    }

    /** Charges a tree of records, lists and strings, or fails if the limit leaves no room for it. */
    public Charge charge(Object definition) {
        Set<Refinement.Labels> labels = Collections.newSetFromMap(new IdentityHashMap<>());
        long bytes = measure(definition, labels);
        synchronized (this) {
            add(bytes
                    + labels.stream()
                            .filter(own -> !holders.containsKey(own))
                            .mapToLong(DefinitionMemory::bytesOf)
                            .sum());
            labels.forEach(own -> holders.merge(own, 1, Integer::sum));
        }
        return new Charge(bytes, labels);
    }

    private synchronized void add(long bytes) {
        long missing = Math.max(total + bytes - FREE_BYTES, 0) - memory.held();
        if (missing > 0) {
            memory.grow(missing);
        } else {
            memory.shrink(-missing);
        }
        total += bytes;
    }

    private static long bytesOf(String label) {
        return LABEL_BYTES + 3L * label.length();
    }

    private static long bytesOf(Refinement.Labels labels) {
        return labels.values().stream().mapToLong(DefinitionMemory::bytesOf).sum();
    }

    /** Leaves out the labels that it finds, and lists them. */
    private static long measure(Object definition, Set<Refinement.Labels> labels) {
        long bytes = 0;
        Set<Type> types = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> rest = new ArrayDeque<>(List.of(definition));
        while (!rest.isEmpty()) {
            switch (rest.pop()) {
                case Refinement.Labels own -> labels.add(own);
                // A type may be a part of another many times over.
                case Type type when !types.add(type) -> {}
                case String text -> bytes += STRING_BYTES + 2L * text.length();
                case Value value -> {
                    bytes += STRING_BYTES + HeapSizes.ofOneOfMany(value.bytes().length);
                    rest.push(value.type());
                }
                case Collection<?> items -> {
                    bytes += items.isEmpty() ? 0 : 2 * OBJECT_BYTES + (long) FIELD_BYTES * items.size();
                    rest.addAll(items);
                }
                case Map<?, ?> map -> rest.addAll(List.of(map.keySet(), map.values()));
                case TableKey key -> bytes += KEY_BYTES * key.values().size();
                case Record node -> bytes += OBJECT_BYTES + (long) FIELD_BYTES * addParts(node, rest);
                default -> {}
            }
        }
        return bytes;
    }

    /** Returns the number of the record's components. */
    private static int addParts(Record node, Deque<Object> parts) {
        RecordComponent[] components = COMPONENTS.get(node.getClass());
        for (RecordComponent component : components) {
            try {
                Object part = component.getAccessor().invoke(node);
                if (part != null) {
                    parts.push(part);
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
        return components.length;
    }
}
