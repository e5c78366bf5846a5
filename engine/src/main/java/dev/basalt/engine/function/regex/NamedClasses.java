package dev.basalt.engine.function.regex;

import java.lang.Character.UnicodeScript;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The classes of characters that RE2 has names for. Each lookup gives null for an unknown name. */
final class NamedClasses {
    private static final Map<String, String> POSIX = Map.ofEntries(
            Map.entry("alnum", "09AZaz"),
            Map.entry("alpha", "AZaz"),
            Map.entry("ascii", "\0\177"),
            Map.entry("blank", "\t\t  "),
            Map.entry("cntrl", "\0\037\177\177"),
            Map.entry("digit", "09"),
            Map.entry("graph", "!~"),
            Map.entry("lower", "az"),
            Map.entry("print", " ~"),
            Map.entry("punct", "!/:@[`{~"),
            Map.entry("space", "\t\r  "),
            Map.entry("upper", "AZ"),
            Map.entry("word", "09AZaz__"),
            Map.entry("xdigit", "09AFaf"));

    /** The general categories in the order of {@link Character#getType}. RE2 has none for unassigned code points. */
    private static final List<String> CATEGORIES = List.of(
            "", "Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Me", "Mc", "Nd", "Nl", "No", "Zs", "Zl", "Zp", "Cc", "Cf", "",
            "Co", "Cs", "Pd", "Ps", "Pe", "Pc", "Po", "Sm", "Sc", "Sk", "So", "Pi", "Pf");

    private static final Map<String, CodePoints> UNICODE = new ConcurrentHashMap<>();

    private NamedClasses() {}

    /** As in {@code [[:alpha:]]}. */
    static @Nullable CodePoints posix(String name) {
        String ranges = POSIX.get(name);
        return ranges == null ? null : CodePoints.ofRanges(ranges);
    }

    /** As in {@code \d}. Unlike {@code [[:space:]]}, {@code \s} leaves out the vertical tab. */
    static @Nullable CodePoints perl(int letter) {
        return switch (letter) {
            case 'd', 'D' -> posix("digit");
            case 'w', 'W' -> posix("word");
            case 's', 'S' -> CodePoints.ofRanges("\t\n\f\r  ");
            default -> null;
        };
    }

    /** As in {@code \p{Lu}} and {@code \p{Greek}}. */
    static @Nullable CodePoints unicode(String name) {
        if (name.equals("Any")) {
            return CodePoints.range(0, Character.MAX_CODE_POINT);
        }
        if (!name.isEmpty() && CATEGORIES.stream().anyMatch(category -> category.startsWith(name))) {
            return UNICODE.computeIfAbsent(
                    name,
                    prefix -> CodePoints.where(
                            next -> CATEGORIES.get(Character.getType(next)).startsWith(prefix)));
        }
        return Arrays.stream(UnicodeScript.values())
                .filter(script ->
                        script != UnicodeScript.UNKNOWN && script.name().equalsIgnoreCase(name))
                .map(script -> UNICODE.computeIfAbsent(
                        script.name(), key -> CodePoints.where(next -> UnicodeScript.of(next) == script)))
                .findFirst()
                .orElse(null);
    }
}
