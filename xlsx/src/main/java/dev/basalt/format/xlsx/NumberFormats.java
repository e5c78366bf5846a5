package dev.basalt.format.xlsx;

import dev.basalt.engine.memory.Reservation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells from a cell's style what its number stands for. */
final class NumberFormats {
    /** Literal text, padding, and what stands in brackets: a colour, a condition or a locale. */
    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[[^\\]\\[]*+]|general|am/pm|a/p|e[-+]");

    private static final Pattern ELAPSED = Pattern.compile("\\[(h++|m++|s++)]");
    private static final Pattern TRUTH = Pattern.compile("\"true\";\"true\";\"false\"");
    private static final int FORMAT_BYTES = 64;

    private final List<Cell.Kind> styles = new ArrayList<>();

    NumberFormats(Archive archive, Workbook workbook, Reservation memory) {
        workbook.related("styles").ifPresent(part -> {
            try (XmlPart xml = new XmlPart(archive, part)) {
                read(xml, memory);
            }
        });
    }

    Cell.Kind of(int style) {
        return style < styles.size() ? styles.get(style) : Cell.Kind.NUMBER;
    }

    private void read(XmlPart xml, Reservation memory) {
        Map<Integer, Cell.Kind> custom = new HashMap<>();
        while (xml.next()) {
            String list = xml.name();
            for (int depth = xml.depth();
                    (list.equals("numFmts") || list.equals("cellXfs")) && xml.nextWithin(depth); ) {
                memory.grow(FORMAT_BYTES);
                int id = xml.number("numFmtId", 0);
                if (xml.name().equals("numFmt")) {
                    custom.put(id, ofCode(xml.required("formatCode")));
                } else if (xml.name().equals("xf")) {
                    styles.add(custom.getOrDefault(id, builtIn(id)));
                }
            }
        }
    }

    /** Those from 27 on belong to East Asian and Thai editions. */
    private static Cell.Kind builtIn(int id) {
        return switch (id) {
            case 14,
                    15,
                    16,
                    17,
                    27,
                    28,
                    29,
                    30,
                    31,
                    34,
                    35,
                    36,
                    50,
                    51,
                    52,
                    53,
                    54,
                    55,
                    56,
                    57,
                    58,
                    71,
                    72,
                    73,
                    74,
                    81 -> Cell.Kind.DATE;
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> Cell.Kind.TIME;
            case 22, 77 -> Cell.Kind.TIMESTAMP;
            case 46, 79 -> Cell.Kind.DURATION;
            default -> Cell.Kind.NUMBER;
        };
    }

    private static Cell.Kind ofCode(String written) {
        String code = written.toLowerCase(Locale.ROOT);
        if (TRUTH.matcher(code).matches()) {
            return Cell.Kind.BOOLEAN;
        }
        if (ELAPSED.matcher(code).find()) {
            return Cell.Kind.DURATION;
        }
        String letters = DECORATION.matcher(code).replaceAll("");
        // Some writers leave a unit without quotes, as in "0.0 days".
        if (letters.contains("#") || letters.startsWith("0")) {
            return Cell.Kind.NUMBER;
        }
        boolean time = letters.contains("h") || letters.contains("s");
        boolean date = letters.contains("y") || letters.contains("d") || (!time && letters.contains("m"));
        return date ? (time ? Cell.Kind.TIMESTAMP : Cell.Kind.DATE) : (time ? Cell.Kind.TIME : Cell.Kind.NUMBER);
    }
}
