package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Overload;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One call of {@code format} or {@code printf}. It reads its format again only where that changes. */
final class Template implements RowFunction {
    /** Each matches a doubled marker, a placeholder, or a marker that begins neither. */
    private static final Pattern BRACES = Pattern.compile(
            "\\{\\{|}}|\\{(?<place>\\d{1,4})?(?::(?:(?<fill>[^{}])?(?<align>[<>^=]))?(?<flags>[-+ ]?#?0?)(?<width>\\d{1,6})?(?<group>[,_']|t.)?(?:\\.(?<precision>\\d{1,4}))?(?<code>[a-zA-Z])?)?}|[{}]");

    private static final Pattern PERCENTS = Pattern.compile(
            "%%|%(?:(?<place>[1-9]\\d{0,3})\\$)?(?<flags>[-+ #0]*)(?<group>[,_'])?(?<width>\\d{1,6})?(?:\\.(?<precision>\\d{1,4}))?[hlLjzt]{0,2}(?<code>[a-zA-Z])|%");

    private final boolean isPrintf;
    private final TextBuilder format = new TextBuilder();
    private final TextBuilder value = new TextBuilder();
    private final List<byte[]> literals = new ArrayList<>();
    private final List<Placeholder> placeholders = new ArrayList<>();
    private boolean isRead;

    private Template(boolean isPrintf) {
        this.isPrintf = isPrintf;
    }

    static void add(Declarations<Body> functions, boolean isPrintf) {
        Overload.Binder<Body> binder = arguments -> {
            List<Type> types = Stream.concat(
                            Stream.of(Type.VARCHAR),
                            arguments.stream().skip(1).map(argument -> parameter(argument.type())))
                    .toList();
            return Implementation.of(
                    types, Type.VARCHAR, site -> rows(new Template(isPrintf)).kernel(site), COSTLY);
        };
        functions.addGeneric(List.of(VARCHAR), VARCHAR, binder);
        functions.addVariadic(List.of(VARCHAR, ANY), VARCHAR, binder);
    }

    @Override
    public void apply(ArgumentRow row) {
        if (!isRead || !format.matches(row.text(0))) {
            isRead = false;
            read(format.clear().append(row.text(0)).toString(), row.arity());
            isRead = true;
        }
        TextBuilder text = row.builder();
        for (int i = 0; i < literals.size(); i++) {
            text.append(literals.get(i), 0, literals.get(i).length);
            if (i < placeholders.size()) {
                placeholders.get(i).write(row, value.clear(), text);
            }
        }
        row.set(text);
    }

    private static Type parameter(Type type) {
        return type.isInteger() || type.equals(Type.UHUGEINT) || type.equals(Type.BOOLEAN)
                ? type
                : type.isNumeric() ? Type.DOUBLE : Type.VARCHAR;
    }

    private void read(String text, int arity) {
        literals.clear();
        placeholders.clear();
        Matcher matcher = (isPrintf ? PERCENTS : BRACES).matcher(text);
        StringBuilder literal = new StringBuilder();
        int copied = 0;
        int numbered = 0;
        for (; matcher.find(); copied = matcher.end()) {
            String found = matcher.group();
            literal.append(text, copied, matcher.start());
            if (found.length() == 1) {
                throw ErrorCode.INVALID_INPUT.error(
                        "the format '" + text + "' has a malformed placeholder at character " + matcher.end());
            }
            if (found.charAt(0) == found.charAt(1)) {
                literal.append(found.charAt(0));
                continue;
            }
            String index = matcher.group("place");
            numbered += index == null ? 0 : 1;
            int argument = index == null ? placeholders.size() + 1 : Integer.parseInt(index) + (isPrintf ? 0 : 1);
            if (argument >= arity || (numbered > 0 && numbered <= placeholders.size())) {
                throw ErrorCode.INVALID_INPUT.error("the format '" + text + "' "
                        + (argument >= arity ? "needs more arguments" : "must number all its placeholders or none"));
            }
            literals.add(literal.toString().getBytes(UTF_8));
            literal.setLength(0);
            placeholders.add(new Placeholder(argument, matcher, isPrintf));
        }
        literals.add(literal.append(text, copied, text.length()).toString().getBytes(UTF_8));
    }
}
