package dev.basalt.format.files.read;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells by their names which files in a table's folder hold its rows, and which were made by its writers. */
public final class DataFiles {
    /** What writers put after an extension, or in its place: a codec, or the counter of Spark's Hive tables. */
    private static final Pattern SUFFIXES =
            Pattern.compile("(?i)(\\.(gz|gzip|zst|zstd|snappy|deflate|bz2|xz|lz4|lzo|br|c\\d{3}))+$");

    private static final Pattern DOCUMENTS =
            Pattern.compile("(?i)readme|licen[cs]e|notice|copying|changelog|makefile|manifest");

    /** The names that Basalt and DuckDB, Spark and Arrow, Hive, and Trino give to files, with any extension. */
    private static final Pattern GENERATED = Pattern.compile("(?s)data_\\d+(_\\d+)?([.@].*)?"
            + "|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}([.@].*)?"
            + "|part-\\d+(\\..*)?|part-([mr]-)?\\d{5,}([-._].*)?"
            + "|00\\d{4}_\\d+([._].*)?"
            + "|\\d{8}_\\d{6}_\\d{5}_.*");

    private static final Pattern COUNTED = Pattern.compile("(?s)(?:data_(?:\\d+_)?|part-(?!0))(\\d{1,18})\\..*");

    private static final Pattern MARKERS = Pattern.compile("(?s)_SUCCESS|_metadata|_common_metadata"
            + "|_(started|committed)_.*|\\..*\\.crc|.*_\\$folder\\$|\\.DS_Store");

    private DataFiles() {}

    /** Whether Spark passes over a file or folder of this name, or it only marks a folder in an object store. */
    public static boolean isHidden(String name) {
        return name.startsWith(".")
                || (name.startsWith("_") && !name.contains("="))
                || name.endsWith("._COPYING_")
                || name.endsWith("_$folder$");
    }

    /** Whether a file has the format's extension or, as Hive writes them, none. */
    public static boolean holdsRows(String name, Predicate<String> hasExtension) {
        String stem = SUFFIXES.matcher(name).replaceFirst("");
        return hasExtension.test(name)
                || hasExtension.test(stem)
                || (!stem.contains(".") && !DOCUMENTS.matcher(stem).matches());
    }

    public static boolean lacksExtension(String name) {
        return !SUFFIXES.matcher(name).replaceFirst("").contains(".");
    }

    public static boolean isGenerated(String name) {
        return GENERATED.matcher(name).matches();
    }

    /** Writers count their files from 0, so {@code data_01.csv}, or {@code data_2024.csv} among a few, is somebody else's. */
    public static boolean isOutOfSeries(String name, int fileCount) {
        Matcher counted = COUNTED.matcher(name);
        return counted.matches() && (counted.group(1).matches("0.+") || Long.parseLong(counted.group(1)) >= fileCount);
    }

    /**
     * Whether a file is a marker, such as {@code _SUCCESS} or a checksum. It describes the files beside it, and is obsolete once
     * they are replaced.
     */
    public static boolean isMarker(String name) {
        return MARKERS.matcher(name).matches();
    }
}
