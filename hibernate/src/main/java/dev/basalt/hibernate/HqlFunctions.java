package dev.basalt.hibernate;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.dialect.function.CommonFunctionFactory;
import org.hibernate.dialect.function.FormatFunction;
import org.hibernate.query.common.TemporalUnit;

/** HQL's functions in Basalt's SQL. In a pattern, {@code ?2} stands for the second argument. */
final class HqlFunctions {
    /** Quoted text, a run of one letter, or a percent sign. */
    private static final Pattern FORMAT_PART = Pattern.compile("'((?:[^']|'')*+)'|([A-Za-z])\\2*|%");

    private HqlFunctions() {}

    static void register(FunctionContributions contributions) {
        CommonFunctionFactory functions = new CommonFunctionFactory(contributions);
        functions.pi();
        functions.cot();
        functions.cbrt();
        functions.log10();
        functions.radians();
        functions.degrees();
        functions.sinh();
        functions.cosh();
        functions.tanh();
        functions.repeat();
        functions.reverse();
        functions.translate();
        functions.ascii();
        functions.char_chr();
        functions.concat_pipeOperator();
        functions.position();
        functions.locate_positionSubstring();
        functions.everyAny_boolAndOr();
        functions.bitAndOr();
        functions.median();
        functions.stddev();
        functions.stddevPopSamp();
        functions.variance();
        functions.varPopSamp();
        functions.covarPopSamp();
        functions.corr();
        functions.regrLinearRegressionAggregates();
        functions.windowFunctions();
        functions.inverseDistributionOrderedSetAggregates();
        functions.dateTrunc();
        functions.trunc_dateTrunc();
        functions.listagg_stringAgg("varchar");
        functions.octetLength_pattern("strlen(?1)");
        Map.of("bitand", "(?1&?2)", "bitor", "(?1|?2)", "bitxor", "xor(?1,?2)", "bitnot", "(~?1)")
                .forEach(contributions.getFunctionRegistry()::registerPattern);
        contributions
                .getFunctionRegistry()
                .register("format", new FormatFunction("strftime", contributions.getTypeConfiguration()));
    }

    /** Empty where the standard's EXTRACT means the same. */
    static Optional<String> extraction(TemporalUnit unit) {
        return Optional.ofNullable(
                switch (unit) {
                    case DAY_OF_WEEK -> "(dayofweek(?2)+1)";
                    case DAY_OF_MONTH -> "day(?2)";
                    case DAY_OF_YEAR -> "dayofyear(?2)";
                    case SECOND -> "(microsecond(?2)/1e6)";
                    default -> null;
                });
    }

    static String addition(TemporalUnit unit, boolean toDate) {
        String sum = switch (unit) {
            case NANOSECOND, NATIVE -> "?3+to_microseconds(cast((?2)//1000 as bigint))";
            case SECOND -> "?3+to_seconds(?2)";
            case MINUTE -> "?3+to_seconds((?2)*60.0)";
            case HOUR -> "?3+to_seconds((?2)*3600.0)";
            default -> "?3+cast(?2 as bigint)*interval 1 " + unit;
        };
        return toDate && unit.isDateUnit() ? "cast(" + sum + " as date)" : "(" + sum + ")";
    }

    static String difference(TemporalUnit unit) {
        return unit == TemporalUnit.NANOSECOND || unit == TemporalUnit.NATIVE
                ? "(date_sub('microsecond',?2,?3)*1000)"
                : "date_sub('" + unit + "',?2,?3)";
    }

    /** Translates a pattern of {@link java.time.format.DateTimeFormatter}. The result stands between single quotes. */
    static String strftimePattern(String format) {
        return FORMAT_PART
                .matcher(format)
                .replaceAll(part -> Matcher.quoteReplacement(
                        part.group(1) == null
                                ? specifier(part.group())
                                : part.group(1).isEmpty() ? "''" : part.group(1).replace("%", "%%")));
    }

    private static String specifier(String letters) {
        return switch (letters) {
            case "y", "yyy", "yyyy" -> "%Y";
            case "yy" -> "%y";
            case "Y", "YYYY" -> "%G";
            case "M" -> "%-m";
            case "MM" -> "%m";
            case "MMM" -> "%b";
            case "MMMM" -> "%B";
            case "ww" -> "%V";
            case "d" -> "%-d";
            case "dd" -> "%d";
            case "D" -> "%-j";
            case "DDD" -> "%j";
            case "E", "EE", "EEE" -> "%a";
            case "EEEE" -> "%A";
            case "a" -> "%p";
            case "H" -> "%-H";
            case "HH" -> "%H";
            case "h" -> "%-I";
            case "hh" -> "%I";
            case "m" -> "%-M";
            case "mm" -> "%M";
            case "s" -> "%-S";
            case "ss" -> "%S";
            case "SSS" -> "%g";
            case "SSSSSS" -> "%f";
            case "z", "zz", "zzz" -> "%Z";
            case "%" -> "%%";
            default -> throw new IllegalArgumentException("Basalt cannot format a time by the letters " + letters);
        };
    }
}
