package dev.basalt.engine.syntax.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A name of one or more dotted parts, such as {@code main.orders}. */
public record Name(List<String> parts, int position) {
    /** A name that is given as a string. Its parts need double quotes only if they hold a dot or a quote. */
    public static Name of(String text, int position) {
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        boolean quoted = false;
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next == '"') {
                quoted = !quoted;
                if (quoted && index > 0 && text.charAt(index - 1) == '"') {
                    part.append(next);
                }
            } else if (next == '.' && !quoted) {
                parts.add(part.toString());
                part.setLength(0);
            } else {
                part.append(next);
            }
        }
        parts.add(part.toString());
        return new Name(List.copyOf(parts), position);
    }

    public static Name of(List<String> qualifier, String last, int position) {
        return new Name(Stream.concat(qualifier.stream(), Stream.of(last)).toList(), position);
    }

    /** The name without its qualifiers. */
    public String last() {
        return parts.getLast();
    }

    public List<String> qualifier() {
        return parts.subList(0, parts.size() - 1);
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
