package dev.basalt.format.files;

import dev.basalt.engine.plan.source.Field;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Paths and column names as text. */
public final class FileNames {
    private static final Pattern SEPARATOR = Pattern.compile(File.separatorChar == '/' ? "/" : "[/\\\\]");

    private static final Pattern FILE_SCHEME = Pattern.compile("(?i)^file:(//(localhost)?(?=/)|(?=/[^/]))");

    private static final Pattern URL = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+://");

    private FileNames() {}

    /** The path in a {@code file:} URL of this machine. Any other text stays as it is. */
    public static String plain(String path) {
        return FILE_SCHEME.matcher(path).replaceFirst("");
    }

    public static boolean isUrl(String path) {
        return URL.matcher(path).lookingAt();
    }

    /** The path with the user's home folder in place of a leading tilde. */
    public static String withHome(String path) {
        return path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
    }

    /** The names of a path's folders, and then its own. */
    public static List<String> parts(String path) {
        return SEPARATOR.splitAsStream(path).filter(name -> !name.isEmpty()).toList();
    }

    /** What column names are compared by. */
    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** The first position of each name, by its {@link #key}. */
    public static Map<String, Integer> indexes(List<Field> fields) {
        Map<String, Integer> indexes = new HashMap<>();
        for (int index = 0; index < fields.size(); index++) {
            indexes.putIfAbsent(key(fields.get(index).name()), index);
        }
        return indexes;
    }

    /** The names, with a number after each that repeats. */
    public static List<String> unique(List<String> names) {
        List<String> unique = new ArrayList<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (String wanted : names) {
            String name = wanted;
            while (repeats.putIfAbsent(key(name), 0) != null) {
                name = wanted + "_" + repeats.merge(key(wanted), 1, Integer::sum);
            }
            unique.add(name);
        }
        return List.copyOf(unique);
    }
}
