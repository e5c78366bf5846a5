package dev.basalt.engine.type;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The members of a nested type. It keeps what every expression over the type asks of all of them, so that planning a use of each
 * field of a wide struct does not take quadratic time.
 */
final class Members extends AbstractList<Type.Member> implements RandomAccess, Serializable {
    private static final long serialVersionUID = 1;

    private final Type.Member[] members;
    private final boolean hasInstants;

    /** Zero until it is known. An enum constant's hash differs between JVMs. */
    private transient int hash;

    Members(List<Type.Member> members) {
        this.members = members.toArray(new Type.Member[0]);
        boolean found = false;
        for (Type.Member member : this.members) {
            found |= member.type().hasInstants();
        }
        this.hasInstants = found;
    }

    boolean hasInstants() {
        return hasInstants;
    }

    @Override
    public Type.Member get(int index) {
        return members[index];
    }

    @Override
    public int size() {
        return members.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Members same ? Arrays.equals(members, same.members) : super.equals(other);
    }

    @Override
    public int hashCode() {
        int known = hash;
        if (known == 0) {
            known = Arrays.hashCode(members);
            hash = known;
        }
        return known;
    }
}
