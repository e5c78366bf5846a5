package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.UBIGINT;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sizes in bytes that are written with a unit. */
public final class SizeTexts {
    private static final Pattern SIZE = Pattern.compile(
            "(?i)\\s*+((?:\\d++\\.?\\d*+|\\.\\d++)(?:e[+-]?\\d++)?)\\s*+(?:b|bytes?|([kmgt])(b?|ib)|(kilo|mega|giga|tera)bytes?)\\s*+");

    private SizeTexts() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "parse_formatted_bytes",
                "The bytes in a size with a unit, from B to TB or TiB.",
                "parse_formatted_bytes('1.5 KiB')",
                "1536")) {
            functions.add(List.of(VARCHAR), UBIGINT, rows(SizeTexts::parse), COSTLY);
        }
    }

    private static void parse(ArgumentRow row) {
        Matcher size = SIZE.matcher(row.text(0).toString());
        if (!size.matches()) {
            throw ErrorCode.INVALID_INPUT.error("'" + row.text(0) + "' is not a size such as '512 MB' or '2 GiB'");
        }
        String prefix = size.group(2) != null ? size.group(2) : size.group(4);
        int power = prefix == null ? 0 : "kmgt".indexOf(Character.toLowerCase(prefix.charAt(0))) + 1;
        double bytes =
                Double.parseDouble(size.group(1)) * Math.pow("ib".equalsIgnoreCase(size.group(3)) ? 1024 : 1000, power);
        if (bytes >= 0x1p64) {
            row.fail();
        } else {
            row.set(row.scratch().setWhole(Math.floor(bytes)));
        }
    }
}
