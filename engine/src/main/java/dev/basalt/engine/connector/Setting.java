package dev.basalt.engine.connector;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.memory.ByteSizes;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/**
 * What SET can change.
 *
 * @param name in lower case
 * @param parser fails on a value that the setting does not take, and says why
 * @param description one sentence for {@code duckdb_settings()}, or empty
 */
public record Setting<T>(String name, T standard, Function<Value, T> parser, Set<Trait> traits, String description) {
    public enum Trait {
        /** Its value is never shown. */
        SECRET,
        /** It decides what files or servers are reached, or how. It is fixed once access is confined, and a {@code FileAccess} has its value. */
        ACCESS
    }

    /** The values that a statement has. */
    public interface Values {
        <T> T get(Setting<T> setting);
    }

    public Setting(String name, T standard, Function<Value, T> parser) {
        this(name, standard, parser, Set.of(), "");
    }

    public Setting<T> with(Trait... all) {
        return new Setting<>(name, standard, parser, Set.of(all), description);
    }

    public Setting<T> described(String sentence) {
        return new Setting<>(name, standard, parser, traits, sentence);
    }

    public static Setting<String> text(String name, String standard) {
        return new Setting<>(name, standard, Setting::text);
    }

    public static Setting<Boolean> flag(String name, boolean standard) {
        return new Setting<>(name, standard, value -> switch (text(value).toLowerCase(Locale.ROOT)) {
            case "on" -> true;
            case "off" -> false;
            default -> convert(value, Type.BOOLEAN).isTrue();
        });
    }

    public static Setting<Integer> integer(String name, int standard, int least, int greatest) {
        return new Setting<>(name, standard, value -> {
            long number = convert(value, Type.BIGINT).bits();
            if (number < least || number > greatest) {
                throw ErrorCode.INVALID_INPUT.error("it must be from " + least + " to " + greatest);
            }
            return (int) number;
        });
    }

    /** A number of bytes, which is written with a unit. */
    public static Setting<Long> size(String name, long standard) {
        return new Setting<>(name, standard, Setting::bytes);
    }

    public static long bytes(Value value) {
        return ByteSizes.parse(text(value))
                .orElseThrow(() ->
                        ErrorCode.INVALID_INPUT.error("a size is a number with a unit, such as '512MB' or '2GiB'"));
    }

    public static String text(Value value) {
        return convert(value, Type.VARCHAR).asString();
    }

    public static Value convert(Value value, Type type) {
        return Constants.evaluate(Expressions.cast(new Expression.Constant(value), type));
    }
}
