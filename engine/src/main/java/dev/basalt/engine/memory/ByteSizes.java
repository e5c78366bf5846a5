package dev.basalt.engine.memory;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as users write them. */
public final class ByteSizes {
    private static final Pattern SIZE =
            Pattern.compile("(?i)\\s*(\\d+(?:\\.\\d+)?)\\s*(?:([kmgt])(i?)b?|b|bytes?)?\\s*");

    private ByteSizes() {}

    /** The bytes that a text such as {@code 512MB} or {@code 2GiB} stands for, if it is a size. */
    public static OptionalLong parse(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            return OptionalLong.empty();
        }
        int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)) + 1;
        double unit = power == 0 || size.group(3).isEmpty() ? 1000 : 1024;
        return OptionalLong.of((long) (Double.parseDouble(size.group(1)) * Math.pow(unit, power)));
    }
}
