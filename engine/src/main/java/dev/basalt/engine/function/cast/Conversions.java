package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.Trait.KEEPS_STORAGE;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BLOB;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.FLOAT;
import static dev.basalt.engine.type.Type.Kind.TIME;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.UUID;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.numeric.UnsignedHuge;
import dev.basalt.engine.type.OffsetTimes;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import java.util.List;

/** Chooses the body of a cast. A body fails the rows that it cannot convert, and so serves TRY_CAST too. */
public final class Conversions {
    private static final int FLOAT_DIGITS = 6;
    private static final int DOUBLE_DIGITS = 15;

    private Conversions() {}

    /** See {@link Casts#isLossless}. */
    public static boolean isLossless(Type from, Type to) {
        if (from.equals(to)) {
            return true;
        }
        if (from.isExact() && to.isFloating()) {
            return ImplicitCasts.asDecimal(from).precision() <= (to.kind() == FLOAT ? FLOAT_DIGITS : DOUBLE_DIGITS);
        }
        if (from.isExact() && to.isExact()) {
            return to.scale() >= from.scale() && NumberCasts.alwaysFits(from, to);
        }
        return from.kind() == FLOAT && to.kind() == DOUBLE;
    }

    public static Implementation<Body> between(Type from, Type to) {
        if (from.equals(to)) {
            return cast(from, to, rows(row -> row.setArgument(0)), NEVER_FAILS, KEEPS_STORAGE);
        }
        if (from.kind() == Kind.NULL) {
            return cast(from, to, rows(ArgumentRow::setNull), NEVER_FAILS);
        }
        if (to.kind() == Kind.VARIANT) {
            return ToVariant.of(from);
        }
        if (to.kind() == Kind.UNION) {
            return UnionCasts.to(from, to);
        }
        if (from.refinement() != null || to.refinement() != null) {
            return RefinedCasts.between(from, to);
        }
        if (from.kind() == Kind.VARIANT) {
            return FromVariant.to(to);
        }
        if (from.kind() == Kind.JSON && to.kind() == VARCHAR) {
            return cast(from, to, rows(row -> row.setArgument(0)), NEVER_FAILS, KEEPS_STORAGE);
        }
        if (from.kind() == Kind.JSON && to.kind() != Kind.NULL) {
            return FromJson.to(to);
        }
        if (to.kind() == Kind.JSON && from.kind() != VARCHAR) {
            return ToJson.of(from);
        }
        if (to.kind() == VARCHAR) {
            return cast(from, to, printer(from), NEVER_FAILS);
        }
        if (from.kind() == VARCHAR && to.kind() != Kind.NULL) {
            return cast(from, to, parser(to));
        }
        if (isNumber(from) && isNumber(to)) {
            return NumberCasts.between(from, to);
        }
        if ((from.kind() == Kind.UHUGEINT && isNumber(to)) || (isNumber(from) && to.kind() == Kind.UHUGEINT)) {
            return UnsignedHugeCasts.between(from, to);
        }
        if (BitCasts.exists(from, to)) {
            return BitCasts.between(from, to);
        }
        if (TimeCasts.exists(from, to)) {
            return TimeCasts.between(from, to);
        }
        if (from.isNested() && from.kind() == to.kind()) {
            return NestedCasts.between(from, to);
        }
        if (from.kind() == Kind.STRUCT && !from.isTuple() && to.kind() == Kind.MAP) {
            return NestedCasts.toMap(from, to);
        }
        if ((from.kind() == UUID && to.kind() == Kind.UHUGEINT)
                || (from.kind() == Kind.UHUGEINT && to.kind() == UUID)) {
            return cast(from, to, rows(row -> row.setWide(row.high(0), row.bits(0))), NEVER_FAILS);
        }
        if (from.kind() == UUID && to.kind() == BLOB) {
            return cast(from, to, rows(BinaryText::uuidToBytes), NEVER_FAILS);
        }
        if (from.kind() == BLOB && to.kind() == UUID) {
            return cast(from, to, rows(BinaryText::bytesToUuid));
        }
        // As in DuckDB, types that have nothing in common still convert their NULLs.
        return cast(from, to, rows(ArgumentRow::fail));
    }

    static Implementation<Body> cast(Type from, Type to, Body body, Trait... traits) {
        return Implementation.of(List.of(from), to, body, traits);
    }

    /** One cast after another. */
    static Implementation<Body> chain(Implementation<Body> first, Implementation<Body> second) {
        Body body = site -> {
            Invocation inward = site.step(first);
            Invocation onward = site.step(second);
            return (ColumnarKernel) (arguments, count) -> onward.apply(inward.apply(arguments, count), count);
        };
        Type from = first.parameters().getFirst();
        return first.traits().contains(NEVER_FAILS) && second.traits().contains(NEVER_FAILS)
                ? cast(from, second.result(), body, NEVER_FAILS)
                : cast(from, second.result(), body);
    }

    private static boolean isNumber(Type type) {
        return type.isNumeric() || type.kind() == BOOLEAN;
    }

    private static Body printer(Type from) {
        return switch (from.kind()) {
            case BOOLEAN -> rows(row -> row.set(row.builder().appendAscii(row.bits(0) != 0 ? "true" : "false")));
            case FLOAT -> rows(row -> row.set(NumberPrinter.real(row.builder(), row.real(0), true)));
            case DOUBLE -> rows(row -> row.set(NumberPrinter.real(row.builder(), row.real(0), false)));
            case BLOB -> rows(BinaryText::printBlob);
            case UUID -> rows(BinaryText::printUuid);
            case BIT -> rows(BitCasts::print);
            case UHUGEINT ->
                rows(row -> row.set(
                        NumberPrinter.unsigned(row.builder(), UnsignedHuge.high(row, 0), row.bits(0), row.scratch())));
            case TIMETZ -> rows(row -> row.set(TimePrinter.offsetTime(row.builder(), row.bits(0))));
            case UNION -> site -> UnionCasts.from(site, Type.VARCHAR);
            case DATE -> rows(TimePrinter::date);
            case TIME -> rows(row -> row.set(TimePrinter.time(row.builder(), row.bits(0))));
            case TIMESTAMP -> rows(row -> row.set(TimePrinter.timestamp(row.builder(), row.bits(0))));
            case TIMESTAMP_NS -> rows(row -> row.set(TimePrinter.nanoseconds(row.builder(), row.bits(0))));
            case TIMESTAMPTZ -> rows(row -> row.set(TimePrinter.instant(row.builder(), row.bits(0), row.zone())));
            case LIST, STRUCT, MAP -> site -> new NestedPrinter(site, false);
            case INTERVAL -> rows(row -> row.set(TimePrinter.interval(row.builder(), row.bits(0), row.high(0))));
            default -> NumberPrinter.exact(from);
        };
    }

    private static Body parser(Type to) {
        return switch (to.kind()) {
            case BOOLEAN -> rows(NumberParser::parseBoolean);
            case FLOAT, DOUBLE -> site -> rows(new NumberParser(to)::parseReal).kernel(site);
            case BLOB -> rows(BinaryText::parseBlob);
            case UUID -> rows(BinaryText::parseUuid);
            case BIT -> rows(BitCasts::parse);
            case TIMETZ ->
                site -> {
                    long offset = OffsetTimes.offsetNow(site.zone());
                    return rows(row -> TimeParser.parseOffsetTime(row, offset)).kernel(site);
                };
            case DATE -> rows(TimeParser::parseDate);
            case TIME -> rows(TimeParser::parseTime);
            case TIMESTAMP -> rows(TimeParser::parseTimestamp);
            case TIMESTAMP_NS -> rows(TimeParser::parseNanoseconds);
            case TIMESTAMPTZ -> rows(TimeParser::parseInstant);
            case JSON -> FromJson::validation;
            case LIST, STRUCT, MAP ->
                site -> new Assembly(site, new NestedParser(to), part -> between(Type.VARCHAR, part));
            case INTERVAL -> site -> rows(new IntervalParser()).kernel(site);
            default -> site -> rows(new NumberParser(to)::parseExact).kernel(site);
        };
    }
}
