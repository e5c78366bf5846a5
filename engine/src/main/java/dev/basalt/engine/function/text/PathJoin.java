package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** {@code path_join}. A path's root is a leading slash, or a URL's scheme and host, and no {@code ..} climbs above it. */
public final class PathJoin implements RowFunction {
    private final TextBuilder joined = new TextBuilder();
    private final TextBuilder next = new TextBuilder();

    private PathJoin() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "path_join",
                "Joins paths by slashes, and resolves . and .. in them. A later absolute path must lie under what comes before it.",
                "path_join('s3://b/x', '../y', 'z')",
                "s3://b/y/z")) {
            functions.addVariadic(
                    List.of(VARCHAR),
                    VARCHAR,
                    arguments -> Implementation.of(
                            Collections.nCopies(arguments.size(), Type.VARCHAR),
                            Type.VARCHAR,
                            site -> rows(new PathJoin()).kernel(site)));
        }
    }

    /** While the path is built, each of its names ends in a slash. */
    @Override
    public void apply(ArgumentRow row) {
        joined.clear();
        int root = 0;
        boolean endsInSlash = false;
        for (int argument = 0; argument < row.arity(); argument++) {
            Slice path = row.text(argument);
            int ownRoot = rootLength(path);
            if (ownRoot == 0) {
                appendNames(path, 0, root, joined);
            } else {
                root = startAnew(path, ownRoot);
            }
            endsInSlash = path.length() == 0 ? endsInSlash : Utf8.byteAt(path, path.length() - 1) == '/';
        }
        if (joined.length() > root && !endsInSlash) {
            joined.truncate(joined.length() - 1);
        }
        row.set(joined.length() == 0 ? joined.appendByte('.') : joined);
    }

    /** Takes an absolute path in the place of all before it, and returns the length of its root with the slash. */
    private int startAnew(Slice path, int ownRoot) {
        next.clear().appendPart(path, 0, ownRoot).appendAscii(Utf8.byteAt(path, ownRoot - 1) == '/' ? "" : "/");
        int root = next.length();
        appendNames(path, ownRoot, root, next);
        if (next.length() < joined.length()
                || !Arrays.equals(joined.array(), 0, joined.length(), next.array(), 0, joined.length())) {
            throw ErrorCode.INVALID_INPUT.error(
                    "path_join cannot put the absolute path '" + path + "' under '" + joined + "'");
        }
        joined.clear().append(next.array(), 0, next.length());
        return root;
    }

    private static void appendNames(Slice path, int from, int root, TextBuilder into) {
        for (int start = from, end; start < path.length(); start = end + 1) {
            end = nextSlash(path, start);
            int dots = end > start && Utf8.byteAt(path, start) == '.' && Utf8.byteAt(path, end - 1) == '.'
                    ? end - start
                    : 0;
            if (dots == 2) {
                climb(root, into);
            } else if (end > start && dots != 1) {
                into.appendPart(path, start, end).appendByte('/');
            }
        }
    }

    private static void climb(int root, TextBuilder path) {
        byte[] bytes = path.array();
        int last = Math.max(path.length() - 1, root);
        while (last > root && bytes[last - 1] != '/') {
            last--;
        }
        boolean endsInParent = path.length() - last == "../".length() && bytes[last] == '.' && bytes[last + 1] == '.';
        if (root == 0 && (path.length() == 0 || endsInParent)) {
            path.appendAscii("../");
        } else {
            path.truncate(last);
        }
    }

    private static int rootLength(Slice path) {
        int slash = nextSlash(path, 0);
        if (slash == 0 && path.length() > 0) {
            return 1;
        }
        boolean isUrl = slash > 1
                && slash + 1 < path.length()
                && Utf8.byteAt(path, slash - 1) == ':'
                && Utf8.byteAt(path, slash + 1) == '/';
        return isUrl ? Math.min(nextSlash(path, slash + 2) + 1, path.length()) : 0;
    }

    private static int nextSlash(Slice path, int from) {
        int at = from;
        while (at < path.length() && Utf8.byteAt(path, at) != '/') {
            at++;
        }
        return at;
    }
}
