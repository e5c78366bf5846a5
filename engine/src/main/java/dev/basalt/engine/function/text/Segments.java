package dev.basalt.engine.function.text;

import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.kernel.ScalarSubstringSearch;
import dev.basalt.engine.kernel.SubstringSearch;
import dev.basalt.engine.vector.Slice;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A pattern of fixed parts with anything between them: LIKE without {@code _}.
 *
 * @param exact whether there is no wildcard at all, so that the prefix is the whole string
 */
record Segments(Slice prefix, Slice[] middles, Slice suffix, boolean exact) {
    static final Slice EMPTY = new Slice();

    static Slice slice(byte[] bytes) {
        return new Slice().wrap(bytes, 0, bytes.length);
    }

    /** The segments of a LIKE pattern, unless it needs {@link Wildcards}. */
    static Optional<Segments> ofLike(Slice pattern, int escape) {
        List<Slice> parts = new ArrayList<>();
        ByteArrayOutputStream part = new ByteArrayOutputStream();
        TextCursor cursor = new TextCursor().open(pattern);
        while (!cursor.atEnd()) {
            int next = cursor.next();
            if (next == escape ? cursor.atEnd() : next == '_') {
                return Optional.empty();
            }
            if (next == escape || next != '%') {
                part.write(next == escape ? cursor.next() : next);
            } else if (parts.isEmpty() || part.size() > 0) {
                parts.add(slice(part.toByteArray()));
                part.reset();
            }
        }
        Slice last = slice(part.toByteArray());
        if (parts.isEmpty()) {
            return Optional.of(new Segments(last, new Slice[0], EMPTY, true));
        }
        return Optional.of(new Segments(parts.removeFirst(), parts.toArray(new Slice[0]), last, false));
    }

    int leastLength() {
        int length = prefix.length() + suffix.length();
        for (Slice middle : middles) {
            length += middle.length();
        }
        return length;
    }

    boolean matches(Slice text, SubstringSearch search) {
        byte[] bytes = text.array();
        int from = text.offset() + prefix.length();
        int to = text.offset() + text.length() - suffix.length();
        if ((exact ? from != to : from > to)
                || !ScalarSubstringSearch.occursAt(bytes, text.offset(), prefix)
                || !ScalarSubstringSearch.occursAt(bytes, to, suffix)) {
            return false;
        }
        for (Slice middle : middles) {
            int found = search.indexOf(bytes, from, to, middle);
            if (found < 0) {
                return false;
            }
            from = found + middle.length();
        }
        return true;
    }
}
