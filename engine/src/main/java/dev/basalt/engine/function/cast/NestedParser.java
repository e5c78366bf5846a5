package dev.basalt.engine.function.cast;

import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Slice;
import org.jspecify.annotations.Nullable;

/** Splits the text that {@link NestedPrinter} writes: {@code [a, b]}, <code>{k=v}</code>, <code>{'name': v}</code> or {@code (a, b)}. */
final class NestedParser implements Assembly.Splitter {
    private final Type type;
    private final FieldNames names;
    private final TextCursor text = new TextCursor();
    private final TextCursor word = new TextCursor();
    private final TextBuilder part = new TextBuilder();
    private final Slice slice = new Slice();
    /** The elements of a list of JSON values stand as they are, so their double quotes and a null in small letters are their own. */
    private final boolean holdsJson;

    private boolean wasQuoted;

    NestedParser(Type type) {
        this.type = type;
        this.holdsJson = type.kind() == Kind.LIST && type.element().kind() == Kind.JSON;
        this.names = new FieldNames(type);
    }

    @Override
    public Assembly.Outcome split(Slice source, Assembly into) {
        text.open(source).trim();
        int opening = text.next();
        boolean byIndex = opening == '(' && type.kind() == Kind.STRUCT;
        if (!byIndex && opening != (type.kind() == Kind.LIST ? '[' : '{')) {
            return Assembly.Outcome.MALFORMED;
        }
        int closing = byIndex ? ')' : opening == '[' ? ']' : '}';
        text.skipSpaces();
        for (int index = 0; !text.skip(closing); index++) {
            if (index > 0 && !text.skip(',')) {
                return Assembly.Outcome.MALFORMED;
            }
            if (byIndex && text.skip(closing)) {
                break;
            }
            int field = byIndex ? index : begin(into);
            if (field < 0 || (byIndex && field == type.members().size()) || !read(',', closing)) {
                return Assembly.Outcome.MALFORMED;
            }
            into.set(field, value());
        }
        return text.atEnd() ? Assembly.Outcome.VALUE : Assembly.Outcome.MALFORMED;
    }

    /** Reads what comes before a value, and returns the part that the value is, or -1. */
    private int begin(Assembly into) {
        if (type.kind() == Kind.STRUCT) {
            return read(':', ':') && text.skip(':') ? names.find(part.toSlice(slice)) : -1;
        }
        into.nextItem();
        if (type.kind() == Kind.LIST) {
            return 0;
        }
        if (!read('=', '=') || !text.skip('=')) {
            return -1;
        }
        into.set(0, value());
        return 1;
    }

    private @Nullable Slice value() {
        boolean isNull = word.open(part.toSlice(slice)).skipRest("null") && !wasQuoted;
        return isNull && !(holdsJson && Utf8.byteAt(slice, 0) == 'n') ? null : slice;
    }

    /** Reads a part, up to a stop outside brackets and quotes. It loses the spaces around it and, outside brackets, its quotes. */
    private boolean read(int stop, int otherStop) {
        part.clear();
        text.skipSpaces();
        wasQuoted = false;
        int kept = 0;
        for (int depth = 0; depth > 0 || (text.peek() != stop && text.peek() != otherStop); ) {
            int next = text.next();
            if (next < 0) {
                return false;
            }
            if (next == '\'' || next == '"') {
                readQuoted(next, depth > 0 || (holdsJson && next == '"'));
            } else if (next == '\\' && (text.peek() == '\'' || text.peek() == '"')) {
                part.appendAscii(depth > 0 ? "\\" : "").appendByte(text.next());
            } else {
                depth += next == '[' || next == '{' || next == '('
                        ? 1
                        : depth > 0 && (next == ']' || next == '}' || next == ')') ? -1 : 0;
                part.appendByte(next);
            }
            kept = TextCursor.isSpace(next) ? kept : part.length();
        }
        part.truncate(kept);
        return true;
    }

    private void readQuoted(int quote, boolean verbatim) {
        wasQuoted = true;
        if (verbatim) {
            part.appendByte(quote);
        }
        while (!text.atEnd() && !text.skip(quote)) {
            if (text.skip('\\') && verbatim) {
                part.appendByte('\\');
            }
            part.appendByte(text.next());
        }
        if (verbatim) {
            part.appendByte(quote);
        }
    }
}
