package dev.basalt.engine.syntax.lex;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The backslash escapes of {@code E'...'}. Octal and hexadecimal escapes stand for bytes of UTF-8. */
final class Escapes {
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|(?:u(\\p{XDigit}{4})|U(\\p{XDigit}{8}))|(.))", Pattern.DOTALL);

    private Escapes() {}

    /** The text that {@code body} stands for, or nothing if that is not valid Unicode. */
    static Optional<String> decode(String body) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Matcher escape = ESCAPE.matcher(body);
        int done = 0;
        while (escape.find()) {
            bytes.writeBytes(body.substring(done, escape.start()).getBytes(UTF_8));
            done = escape.end();
            if (escape.group(1) != null) {
                bytes.write(Integer.parseInt(escape.group(1), 8));
            } else if (escape.group(2) != null) {
                bytes.write(Integer.parseInt(escape.group(2), 16));
            } else if (escape.group(5) != null) {
                bytes.writeBytes(named(escape.group(5)).getBytes(UTF_8));
            } else {
                int codePoint = Integer.parseUnsignedInt(escape.group().substring(2), 16);
                if (!Character.isValidCodePoint(codePoint) || Character.getType(codePoint) == Character.SURROGATE) {
                    return Optional.empty();
                }
                bytes.writeBytes(Character.toString(codePoint).getBytes(UTF_8));
            }
        }
        bytes.writeBytes(body.substring(done).getBytes(UTF_8));
        try {
            return Optional.of(UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString());
        } catch (CharacterCodingException malformed) {
            return Optional.empty();
        }
    }

    private static String named(String letter) {
        return switch (letter) {
            case "b" -> "\b";
            case "f" -> "\f";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            default -> letter;
        };
    }
}
