package dev.basalt.format.parquet.footer;

import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The program that wrote a file, and the faults that it is known to have had. */
record CreatedBy(String program, String version) {
    private static final Pattern SIGNATURE = Pattern.compile("(\\S*)(?: version (\\S*))?");
    private static final Pattern NUMBERS = Pattern.compile("(\\d{0,9})\\.?(\\d{0,9})\\.?(\\d{0,9})");

    /** From a text such as {@code parquet-mr version 1.8.0 (build 0fda28a)}. */
    static CreatedBy of(@Nullable String signature) {
        Matcher parts = SIGNATURE.matcher(Objects.requireNonNullElse(signature, ""));
        return parts.lookingAt()
                ? new CreatedBy(parts.group(1), Objects.requireNonNullElse(parts.group(2), ""))
                : new CreatedBy("", "");
    }

    /** PARQUET-1655: it compared the bytes of decimals as signed ones. The name changed with the fix. */
    boolean misordersBinaryDecimals() {
        return program.equals("parquet-cpp") || (program.equals("parquet-cpp-arrow") && isBefore(version, 4, 0, 0));
    }

    /** PARQUET-816: a chunk's size leaves out the header of its dictionary page. */
    boolean omitsDictionaryHeader() {
        return program.equals("parquet-mr") && isBefore(version, 1, 2, 9);
    }

    /** A number that is missing counts as 0. */
    static boolean isBefore(String version, int major, int minor, int patch) {
        Matcher numbers = NUMBERS.matcher(version);
        int[] own = new int[3];
        for (int index = 0; index < own.length && numbers.lookingAt(); index++) {
            own[index] = Integer.parseInt("0" + numbers.group(index + 1));
        }
        return Arrays.compare(own, new int[] {major, minor, patch}) < 0;
    }
}
