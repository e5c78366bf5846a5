package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.Trait.SEES_NULLS;
import static dev.basalt.engine.function.loop.Bodies.lists;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import java.io.File;
import java.util.List;

/** The functions that cut strings, and file paths, into parts. */
public final class Splitting {
    private static final String SEPARATORS =
            "Slashes of both kinds separate, unless a last argument says 'forward_slash' or 'backslash'.";

    private Splitting() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "string_split str_split string_to_array split",
                "The parts between separators. An empty separator cuts into characters, and NULL nowhere.",
                "string_split('a,,b', ',')",
                "[a, '', b]")) {
            functions.addList(
                    List.of(VARCHAR, VARCHAR),
                    Type.VARCHAR,
                    lists(Splitting::split),
                    SEES_NULLS,
                    Trait.NEVER_FAILS,
                    COSTLY);
        }
        if (functions.declares(
                "parse_path", "The parts of a path. " + SEPARATORS, "parse_path('/a/b.csv')", "[/, a, b.csv]")) {
            functions.addList(List.of(VARCHAR), Type.VARCHAR, lists(Splitting::parts));
            functions.addList(List.of(VARCHAR, VARCHAR), Type.VARCHAR, lists(Splitting::parts));
        }
        if (functions.declares(
                "parse_filename",
                "The last part of a path; after true, without its extension.",
                "parse_filename('/a/b.csv', true)",
                "b")) {
            addPathPart(functions, rows(row -> fileName(row, false)));
            Body body = rows(row -> fileName(row, row.bits(1) != 0));
            functions.add(List.of(VARCHAR, BOOLEAN), VARCHAR, body, NEVER_FAILS);
            functions.add(List.of(VARCHAR, BOOLEAN, VARCHAR), VARCHAR, body, NEVER_FAILS);
        }
        if (functions.declares(
                "parse_dirpath", "A path without its last part.", "parse_dirpath('/a/b/c.csv')", "/a/b")) {
            addPathPart(functions, rows(row -> {
                int last = lastSeparator(row);
                row.setPart(0, last == 0 && row.text(0).length() == 1 ? 1 : Math.max(last, 0));
            }));
        }
        if (functions.declares("parse_dirname", "The first folder of a path.", "parse_dirname('a/b/c.csv')", "a")) {
            addPathPart(functions, rows(row -> {
                int first = nextSeparator(row, 0);
                row.setPart(0, first == row.text(0).length() ? 0 : Math.max(first, 1));
            }));
        }
    }

    static void addPart(Slice text, int from, int to, ListBuilder list) {
        list.addText(text.array(), text.offset() + from, to - from);
    }

    private static boolean split(ArgumentRow row, ListBuilder list) {
        if (row.isNull(0)) {
            return false;
        }
        Slice text = row.text(0);
        int copied = 0;
        if (!row.isNull(1)) {
            Slice separator = row.text(1);
            for (int found = next(row, text, 0, separator);
                    found >= 0 && found < text.length();
                    found = next(row, text, copied, separator)) {
                addPart(text, copied, found, list);
                copied = found + separator.length();
            }
        }
        addPart(text, copied, text.length(), list);
        return true;
    }

    private static int next(ArgumentRow row, Slice text, int from, Slice separator) {
        return separator.length() == 0
                ? Utf8.forward(text, from, 1)
                : row.search().indexIn(text, from, separator);
    }

    private static void addPathPart(Declarations<Body> functions, Body body) {
        functions.add(List.of(VARCHAR), VARCHAR, body, NEVER_FAILS);
        functions.add(List.of(VARCHAR, VARCHAR), VARCHAR, body, NEVER_FAILS);
    }

    private static boolean parts(ArgumentRow row, ListBuilder list) {
        Slice path = row.text(0);
        for (int from = 0, end; from < path.length(); from = end + 1) {
            end = nextSeparator(row, from);
            if (end > from || from == 0) {
                addPart(path, from, Math.max(end, 1), list);
            }
        }
        return true;
    }

    private static void fileName(ArgumentRow row, boolean dropsExtension) {
        int start = lastSeparator(row) + 1;
        Slice path = row.text(0);
        int dot = dropsExtension ? path.length() - 1 : -1;
        while (dot >= start && Utf8.byteAt(path, dot) != '.') {
            dot--;
        }
        row.setPart(start, dot < start ? path.length() : dot);
    }

    private static int nextSeparator(ArgumentRow row, int from) {
        String separators = separators(row);
        Slice path = row.text(0);
        int at = from;
        while (at < path.length() && separators.indexOf(Utf8.byteAt(path, at)) < 0) {
            at++;
        }
        return at;
    }

    private static int lastSeparator(ArgumentRow row) {
        String separators = separators(row);
        Slice path = row.text(0);
        int at = path.length() - 1;
        while (at >= 0 && separators.indexOf(Utf8.byteAt(path, at)) < 0) {
            at--;
        }
        return at;
    }

    private static String separators(ArgumentRow row) {
        int last = row.arity() - 1;
        if (last == 0 || row.type(last).kind() != VARCHAR) {
            return "/\\";
        }
        TextCursor option = row.cursor(last);
        return option.skipRest("forward_slash")
                ? "/"
                : option.skipRest("backslash") ? "\\" : option.skipRest("system") ? File.separator : "/\\";
    }
}
