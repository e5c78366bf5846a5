package dev.basalt.engine.storage.catalog;

import dev.basalt.engine.memory.RefCounted;
import org.jspecify.annotations.Nullable;

/** An immutable AVL tree of a catalog's slots, so that a change copies only a path. Null is the empty tree. */
final class EntryTree extends RefCounted {
    private final EntryKey key;
    private final EntrySlot slot;
    private final @Nullable EntryTree left;
    private final @Nullable EntryTree right;
    private final int height;

    private EntryTree(EntryKey key, EntrySlot slot, @Nullable EntryTree left, @Nullable EntryTree right) {
        this.key = key;
        this.slot = slot;
        this.left = left;
        this.right = right;
        this.height = 1 + Math.max(height(left), height(right));
    }

    static @Nullable EntrySlot get(@Nullable EntryTree tree, EntryKey key) {
        for (EntryTree node = tree; node != null; ) {
            int order = key.compareTo(node.key);
            if (order == 0) {
                return node.slot;
            }
            node = order < 0 ? node.left : node.right;
        }
        return null;
    }

    /** The tree with this slot under the key, or without the key if the slot is null. */
    static @Nullable EntryTree with(@Nullable EntryTree tree, EntryKey key, @Nullable EntrySlot slot) {
        if (tree == null) {
            return slot == null ? null : new EntryTree(key, slot, null, null);
        }
        int order = key.compareTo(tree.key);
        if (order != 0) {
            return order < 0
                    ? tree.balanced(with(tree.left, key, slot), tree.right)
                    : tree.balanced(tree.left, with(tree.right, key, slot));
        }
        if (slot != null) {
            return new EntryTree(key, slot, tree.left, tree.right);
        }
        if (tree.right == null) {
            return tree.left;
        }
        EntryTree next = tree.right;
        while (next.left != null) {
            next = next.left;
        }
        return next.balanced(tree.left, with(tree.right, next.key, null));
    }

    /** The least key after this one, if there is any. */
    static @Nullable EntryKey after(@Nullable EntryTree tree, EntryKey key) {
        EntryKey found = null;
        for (EntryTree node = tree; node != null; ) {
            boolean isAfter = node.key.compareTo(key) > 0;
            found = isAfter ? node.key : found;
            node = isAfter ? node.left : node.right;
        }
        return found;
    }

    /** This node's entry over two subtrees, whose heights differ by 2 at most. */
    private EntryTree balanced(@Nullable EntryTree low, @Nullable EntryTree high) {
        if (low != null && low.height > height(high) + 1) {
            EntryTree inner = low.right;
            return inner == null || height(low.left) >= inner.height
                    ? low.over(low.left, over(inner, high))
                    : inner.over(low.over(low.left, inner.left), over(inner.right, high));
        }
        if (high != null && high.height > height(low) + 1) {
            EntryTree inner = high.left;
            return inner == null || height(high.right) >= inner.height
                    ? high.over(over(low, inner), high.right)
                    : inner.over(over(low, inner.left), high.over(inner.right, high.right));
        }
        return over(low, high);
    }

    private EntryTree over(@Nullable EntryTree low, @Nullable EntryTree high) {
        return new EntryTree(key, slot, low, high);
    }

    private static int height(@Nullable EntryTree tree) {
        return tree == null ? 0 : tree.height;
    }

    @Override
    protected long countParts(int change) {
        return slot.count(change) + (left == null ? 0 : left.count(change)) + (right == null ? 0 : right.count(change));
    }
}
