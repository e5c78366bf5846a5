package dev.basalt.format.text;

import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FormatOptions;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * What the options say about how values are written, and the choice of types that follows from it. It is made, and asked
 * for types, on the thread that plans.
 *
 * @param candidates the spellings that detection tries
 * @param truncates whether a time of a detected type may lose its digits beyond microseconds
 * @param zone in which a time without an offset becomes an instant
 */
public record Conventions(
        int candidates,
        NumberStyle style,
        boolean truncates,
        Optional<Expression> givenDate,
        Optional<Expression> givenTimestamp,
        Zone zone) {
    private static final int GROUP_DIGITS = 3;

    public static final Conventions PLAIN = ofNumbers(NumberStyle.PLAIN);

    /** Conventions that try no spelling of their own, and say only how numbers are written. They serve to tell whether a value
     * fits a type, which is the same in every zone. */
    public static Conventions ofNumbers(NumberStyle style) {
        return new Conventions(0, style, false, Optional.empty(), Optional.empty(), Zone.UTC);
    }

    /** Takes the options {@code dateformat} and {@code timestampformat}, which replace the guesses at days and months. */
    public static Conventions of(FormatOptions options, int spellings, NumberStyle style) {
        Optional<Expression> date = format(options, "dateformat", "date_format")
                .map(parsed -> Expressions.cast(parsed, Type.DATE, options.zone()));
        Optional<Expression> timestamp = format(options, "timestampformat", "timestamp_format");
        int candidates = spellings;
        if (date.isPresent() && spellings != 0) {
            candidates &= ~Spelling.maskOf(Spelling.DAY_FIRST_DATE, Spelling.MONTH_FIRST_DATE, Spelling.NAMED_DATE);
            candidates |= Spelling.GIVEN_DATE.bit();
        }
        if (timestamp.isPresent() && spellings != 0) {
            candidates &= ~Spelling.maskOf(
                    Spelling.DAY_FIRST_TIMESTAMP, Spelling.MONTH_FIRST_TIMESTAMP, Spelling.NAMED_TIMESTAMP);
            candidates |= Spelling.GIVEN_TIMESTAMP.bit();
        }
        if (date.isPresent()) {
            // A timestamp may have the given order of day and month, but no other.
            String format = options.text("dateformat", "date_format").orElseThrow();
            candidates &= format.matches("%-?[de].%-?m.*") ? -1 : ~Spelling.DAY_FIRST;
            candidates &= format.matches("%-?m.%-?[de].*") ? -1 : ~Spelling.MONTH_FIRST;
            candidates &= ~Spelling.NAMED_MONTH;
        }
        return new Conventions(
                candidates, style, options.isSet("truncate_nanoseconds"), date, timestamp, options.zone());
    }

    private static Optional<Expression> format(FormatOptions options, String... names) {
        return options.text(names)
                .filter(format -> !format.equalsIgnoreCase("auto") && !format.equalsIgnoreCase("iso"))
                .map(format -> Expressions.call(
                        options.zone(), "try_strptime", TextType.INPUT, new Expression.Constant(Value.of(format))));
    }

    /** These conventions, with other spellings to try. */
    public Conventions trying(int spellings) {
        return new Conventions(spellings, style, truncates, givenDate, givenTimestamp, zone);
    }

    Type typeOf(Spelling spelling) {
        return spelling == Spelling.GIVEN_TIMESTAMP
                ? givenTimestamp.orElseThrow().type()
                : spelling.type();
    }

    /** The types that hold all values of a column in all of these files, narrowest first. None if only text does. */
    public List<Type> commonTypes(Collection<ColumnEvidence> files) {
        List<List<Type>> own = files.stream()
                .filter(ColumnEvidence::isSeen)
                .map(file -> Spelling.in(file.spellings()).stream()
                        .map(this::typeOf)
                        .distinct()
                        .toList())
                .toList();
        return own.isEmpty()
                ? List.of()
                : own.getFirst().stream()
                        .filter(type -> own.stream().allMatch(types -> types.contains(type)))
                        .toList();
    }

    /**
     * The type of a column that has been read to its end: the first of the sample's types that holds the later values too,
     * and changes none of the earlier. Without one the sample's type stays, and the value that does not fit is an error.
     */
    public Type widen(List<Type> sampled, Collection<ColumnEvidence> files) {
        if (sampled.isEmpty()) {
            return Type.VARCHAR;
        }
        boolean rounds = sampled.getFirst().isInteger()
                && files.stream().anyMatch(file -> file.has(ColumnEvidence.LONG_INTEGER));
        List<Type> common = commonTypes(files);
        return sampled.stream()
                .filter(type -> common.contains(type) && !(rounds && type.isFloating()))
                .findFirst()
                .orElse(sampled.getFirst());
    }

    /** The candidates that give one of these types. */
    public int spellingsOf(List<Type> types) {
        return Spelling.maskOf(Spelling.in(candidates).stream()
                .filter(spelling -> types.contains(typeOf(spelling)))
                .toArray(Spelling[]::new));
    }

    /** The spellings in which the values of a declared type are looked for. */
    public int spellingsOfDeclared(Type type) {
        if (type.isNumeric()) {
            return style.point() == ','
                    ? Spelling.PLAIN_INTEGERS | Spelling.DECIMAL_COMMA
                    : candidates & Spelling.NUMBERS;
        }
        return type.isTimestamp() || type.equals(Type.DATE)
                ? candidates & Spelling.maskOf(type.isTimestamp() ? Type.TIMESTAMP : type) & ~Spelling.GIVEN
                : 0;
    }

    /** A column of a detected type, in a file whose values show this. */
    public TextType detected(ColumnEvidence settled, Type type, FileConventions habits) {
        int ofType = spellingsOf(List.of(type));
        Spelling spelling = Spelling.first(settled.fits(ofType) ? settled.spellings() & ofType : ofType);
        int possible = spelling == Spelling.TEXT
                ? 0
                : spelling == Spelling.REAL ? habits.presume(settled) : settled.spellings();
        return new TextType(type, spelling, possible, true, truncates, style, cast(spelling, type), zone);
    }

    /** A column of a declared type. Its numbers and dates may still be written in any way that its values show. */
    public TextType declared(Type type, ColumnEvidence settled, FileConventions habits) {
        if (type.isNumeric()) {
            return declaredNumber(type, settled, habits);
        }
        Spelling seen = settled.isSeen() ? Spelling.first(settled.spellings()) : Spelling.TEXT;
        boolean local = seen.isIn(Spelling.DAY_FIRST | Spelling.MONTH_FIRST | Spelling.NAMED_MONTH);
        Spelling spelling = switch (type.kind()) {
            case BOOLEAN -> Spelling.BOOLEAN;
            case TIME -> Spelling.TIME;
            case DATE -> givenDate.isPresent() ? Spelling.GIVEN_DATE : local ? seen : Spelling.YEAR_FIRST_DATE;
            case TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ ->
                givenTimestamp.isPresent() ? Spelling.GIVEN_TIMESTAMP : local ? seen : isoTimestamp(type);
            default -> Spelling.TEXT;
        };
        Type parsed = local && spelling == seen ? spelling.type() : type.isNested() ? type : type.plain();
        return new TextType(
                type,
                spelling,
                spelling == seen || !settled.isSeen() ? settled.spellings() : 0,
                false,
                true,
                NumberStyle.PLAIN,
                Expressions.cast(cast(spelling, parsed), parsed, zone),
                zone);
    }

    private static Spelling isoTimestamp(Type type) {
        return Spelling.first(Spelling.maskOf(type.plain()) & ~Spelling.GIVEN);
    }

    private TextType declaredNumber(Type type, ColumnEvidence settled, FileConventions habits) {
        boolean comma =
                style.point() == ',' || (settled.fits(Spelling.DECIMAL_COMMA) && !settled.fits(Spelling.DECIMAL_POINT));

        Spelling spelling;
        if (type.equals(Type.DOUBLE)) {
            spelling = comma ? Spelling.COMMA_REAL : Spelling.REAL;
        } else if (!type.isExact() || type.layout() == Layout.WIDE || (comma && type.isDecimal())) {
            spelling = Spelling.TEXT;
        } else {
            spelling = type.isDecimal() ? Spelling.DECIMAL : Spelling.INTEGER;
        }
        return new TextType(
                type,
                spelling,
                // Three decimals are just how such a type is written.
                type.scale() == GROUP_DIGITS
                                && !comma
                                && settled.fits(Spelling.REAL.bit())
                                && settled.has(ColumnEvidence.HAS_POINT)
                        ? settled.spellings() & Spelling.DECIMAL_POINT
                        : habits.presume(settled),
                false,
                true,
                style.withPoint(comma ? ',' : '.'),
                cast(spelling, type),
                zone);
    }

    private Expression cast(Spelling spelling, Type type) {
        return switch (spelling) {
            case GIVEN_DATE -> givenDate.orElseThrow();
            case GIVEN_TIMESTAMP -> givenTimestamp.orElseThrow();
            default -> CheckedCast.orNull(TextType.INPUT, type, zone);
        };
    }
}
