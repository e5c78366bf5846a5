package dev.basalt.engine.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.type.Type;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Result types, values and errors against DuckDB's. {@code -Dbasalt.test.calls} sets the size of each sample. */
class ScalarFunctionsTest {
    private static final List<Term> PARTS = Term.split(
            Type.VARCHAR,
            "year|quarter|month|week|day|hour|minute|second|ms|us|decade|century|millennium|dow|isodow|doy|isoyear|yearweek|epoch|YEARS");
    private static final List<Term> INSTANTS = Samples.join(Samples.DATES, Samples.TIMESTAMPS);
    private static final List<Term> NUMBERS = Samples.NUMBERS;
    private static final List<Term> STRINGS = Samples.STRINGS;
    private static final List<Term> COUNTS = Samples.COUNTS;

    @Test
    void arithmetic() throws SQLException {
        List<Term> literals = List.of(Term.literal(1), Term.literal(-2), Term.literal(300));
        try (DuckDbReferee referee = new DuckDbReferee()) {
            // The least integer leaves 0 when divided by -1, where DuckDB reports an overflow.
            referee.exempt("%..CAST..-(128|32768|2147483648|9223372036854775808|\\d{39})'.*'-1'");
            // DuckDB reads a HUGEINT of 39 digits as a DECIMAL of 38.
            referee.exempt("\\d{39}' AS HUGEINT.*DECIMAL|DECIMAL.*\\d{39}' AS HUGEINT");
            for (String name : names("+ - * / // %")) {
                referee.checkCalls(name, NUMBERS, NUMBERS);
                referee.checkCalls(name, Samples.DECIMALS, Samples.DECIMALS);
                referee.checkCalls(name, NUMBERS, literals);
                referee.checkCalls(
                        name, Samples.join(Samples.TEMPORAL, COUNTS), Samples.join(Samples.TEMPORAL, COUNTS));
                referee.checkCalls(name, Samples.INTERVALS, Term.split(Type.DOUBLE, "0.3|-1.5|7|1e30"));
                referee.checkCall(name, List.of(Term.NULL, Term.literal(1)));
                for (Type type : List.of(Type.TINYINT, Type.BIGINT, Type.HUGEINT, Type.UBIGINT)) {
                    referee.checkCalls(name, Samples.ofType(type), Samples.ofType(type));
                }
            }
            for (String name : names("& | xor << >>")) {
                referee.checkCalls(name, Samples.INTEGERS, Samples.INTEGERS);
                referee.checkCalls(name, Samples.INTEGERS, literals);
            }
            referee.checkCalls("-", Samples.INTERVALS);
        }
    }

    @Test
    void numbers() throws SQLException {
        try (DuckDbReferee referee = new DuckDbReferee()) {
            // DuckDB widens the least integer to negate it, but only if it is a constant.
            referee.exempt("^.-..CAST..-(128|32768|2147483648|9223372036854775808)'");
            // DuckDB wraps a count of 128 bits around to -128.
            referee.exempt("bit_count..CAST..-1. AS HUGEINT");
            referee.checkCalls("hex", Samples.INTEGERS);
            referee.checkCalls("bin", Samples.INTEGERS);
            for (String name : names("- + abs sign round trunc floor ceil ~ bit_count")) {
                referee.checkCalls(name, NUMBERS);
            }
            for (String name : names(
                    "sqrt cbrt exp ln log log2 log10 sin cos tan cot asin acos atan sinh cosh tanh asinh acosh atanh degrees radians even isnan isinf isfinite signbit")) {
                referee.checkCalls(name, Samples.DOUBLES);
            }
            for (String name : names("pow atan2 log nextafter")) {
                referee.checkCalls(name, Samples.DOUBLES, Samples.DOUBLES);
            }
            for (String name : names("round trunc")) {
                referee.checkCalls(name, NUMBERS, COUNTS);
            }
            for (String name : names("gcd lcm")) {
                referee.checkCalls(name, Samples.ofType(Type.BIGINT), COUNTS);
            }
            for (String name : names("greatest least")) {
                for (List<Term> terms : List.of(NUMBERS, STRINGS, INSTANTS)) {
                    referee.checkCalls(name, terms, List.of(Term.NULL), terms);
                }
            }
            referee.checkCalls("factorial", COUNTS);
            // DuckDB's greatest does not order intervals as its own comparisons do.
            List<Argument> intervals = Term.split(Type.INTERVAL, "1 month|40 days").stream()
                    .map(Term::argument)
                    .toList();
            assertThat(Casts.toText(Evaluation.call("greatest", intervals, false)))
                    .isEqualTo("40 days");
        }
    }

    @Test
    void text() throws SQLException {
        try (DuckDbReferee referee = new DuckDbReferee()) {
            for (String name : names(
                    "length strlen bit_length lower upper trim ltrim rtrim reverse ascii unicode md5 sha1 sha256 hex encode")) {
                referee.checkCalls(name, STRINGS);
            }
            for (String name : names("octet_length decode to_base64 hex md5")) {
                referee.checkCalls(name, Samples.BLOBS);
            }
            for (String name : names("starts_with ends_with contains instr trim ltrim rtrim")) {
                referee.checkCalls(name, STRINGS, STRINGS);
            }
            for (String name : names("left right substring repeat")) {
                referee.checkCalls(name, STRINGS, COUNTS);
            }
            for (String name : names(
                    "string_split levenshtein damerau_levenshtein hamming jaccard jaro_similarity jaro_winkler_similarity")) {
                referee.checkCalls(name, STRINGS, STRINGS);
            }
            for (String name : names("url_encode strip_accents regexp_escape to_json")) {
                referee.checkCalls(name, STRINGS);
            }
            for (String name : names("parse_path parse_filename parse_dirname parse_dirpath")) {
                referee.checkCalls(name, Term.split(Type.VARCHAR, "|/|a|/a|a/|/a//b\\c/|a/b/c.d.e|.x"));
            }
            referee.checkCalls(
                    "overlay", STRINGS, STRINGS, COUNTS,
                    COUNTS); // DuckDB pads infinities and NaN with zeros on its right.
            referee.exempt("08\\.2f.*(inf|nan)' AS");
            referee.checkCalls("format_bytes", Samples.ofType(Type.BIGINT));
            referee.checkCalls(
                    "format",
                    Term.split(Type.VARCHAR, "{}|{:>12}|{:*^9}|{:08.2f}|{:e}|{:g}|{:.3}|{:#x}"),
                    Samples.join(Samples.DOUBLES, Samples.ofType(Type.BIGINT), STRINGS));
            referee.checkCalls(
                    "printf",
                    Term.split(Type.VARCHAR, "%d|%5s|%-9.2s%%|%,d|%+08.2f|%E|%g|%.3g|%x|%.3d"),
                    Samples.join(Samples.DOUBLES, Samples.ofType(Type.BIGINT), STRINGS));
            referee.checkCalls("substring", STRINGS, COUNTS, COUNTS);
            referee.checkCalls("split_part", STRINGS, STRINGS.subList(0, 4), COUNTS);
            referee.checkCalls("replace", STRINGS, STRINGS.subList(0, 4), STRINGS);
            referee.checkCalls("translate", STRINGS, STRINGS, STRINGS);
            referee.checkCalls("lpad", STRINGS, COUNTS, STRINGS);
            referee.checkCalls("rpad", STRINGS, COUNTS, STRINGS);
            referee.checkCalls("||", Samples.EVERYTHING, STRINGS);
            referee.checkCalls("||", Samples.BLOBS, Samples.BLOBS);
            referee.checkCalls("concat", Samples.EVERYTHING, List.of(Term.NULL), STRINGS);
            referee.checkCalls(
                    "concat_ws",
                    List.of(Term.nullOf(Type.VARCHAR), Term.literal(", ")),
                    STRINGS,
                    List.of(Term.NULL),
                    COUNTS);
            referee.checkCalls("chr", Term.split(Type.INTEGER, "65|228|8364|128512|55296|1114112|-1"));
            referee.checkCalls("unhex", Term.split(Type.VARCHAR, "|a|0aFf|abc|xy"));
            referee.checkCalls("from_base64", Term.split(Type.VARCHAR, "|QQ==|QUI=|QUJD|QQ|Q!=="));
        }
    }

    @Test
    void patterns() throws SQLException {
        List<Term> likes = Term.split(
                Type.VARCHAR,
                "|%|%%|_|a|a%|%b|%l%|h%o|H%l%d|%ab%ab%|ab%ab|_e%|%_ä_g%|%語_テ%|twelve bytes|thirteen b%|%!%%|a!,%");
        List<Term> expressions = Term.all(
                Type.VARCHAR,
                "",
                "l+",
                "^(.)(.*)$",
                "[[:upper:]]\\w*",
                "[^[:alpha:]]",
                "a*",
                "(a)|(b)",
                "[],[]",
                "(?P<first_one>e).",
                "\\p{Han}",
                "\\pL{2}",
                "(?i)ä",
                "{",
                "(",
                "\\s$",
                "\\bb");
        try (DuckDbReferee referee = new DuckDbReferee()) {
            referee.checkCalls("~~", STRINGS, likes);
            referee.checkCalls("~~*", STRINGS, likes);
            referee.checkCalls("like_escape", STRINGS, likes, Term.split(Type.VARCHAR, "|!|!!"));
            referee.checkCalls("ilike_escape", STRINGS, likes, Term.split(Type.VARCHAR, "|!"));
            referee.checkCalls("~~~", STRINGS, Term.split(Type.VARCHAR, "*|?|a*|*[l-p]|[!a-g]*|*\\,*|[a|h?ll*"));
            referee.checkCalls("regexp_matches", STRINGS, expressions);
            referee.checkCalls(
                    "regexp_matches",
                    Term.all(Type.VARCHAR, "a\n", "a\nb", "A.B", "a\rb"),
                    Term.all(Type.VARCHAR, "a$", "(?m)a$", "a.b"),
                    Term.split(Type.VARCHAR, "|i|s|il|m|g|x"));
            referee.checkCalls("regexp_full_match", STRINGS, expressions);
            referee.checkCalls("regexp_extract_all", STRINGS, expressions.subList(0, 14));
            referee.checkCalls("regexp_split_to_array", STRINGS, expressions.subList(0, 14));
            referee.checkCalls("regexp_extract", STRINGS, expressions, Term.split(Type.INTEGER, "0|1|2"));
            referee.checkCalls(
                    "regexp_replace",
                    STRINGS,
                    expressions,
                    Term.split(Type.VARCHAR, "|<\\0>|\\1$1|\\\\"),
                    Term.split(Type.VARCHAR, "|g|gi"));
        }
    }

    @Test
    void datesAndTimes() throws SQLException {
        try (DuckDbReferee referee = new DuckDbReferee()) {
            for (String name : names(
                    "year quarter month day hour minute second millisecond microsecond decade century millennium era dayofweek isodow dayofyear week isoyear yearweek epoch julian epoch_ms epoch_us epoch_ns last_day dayname monthname isfinite")) {
                referee.checkCalls(name, Samples.TEMPORAL);
            }
            for (String unit : names(
                    "millennia centuries decades years quarters months weeks days hours minutes seconds milliseconds microseconds")) {
                referee.checkCalls("to_" + unit, Term.split(Type.BIGINT, "-3|2000000000|9000000000000000000"));
            }
            referee.checkCalls("date_part", PARTS, Samples.TEMPORAL);
            referee.checkCalls("date_trunc", PARTS, INSTANTS);
            referee.checkCalls("date_trunc", Term.split(Type.VARCHAR, "nonsense|era"), Samples.DATES.subList(0, 1));
            // DuckDB counts the quarters before year 0 from the wrong end.
            referee.exempt("date_diff.*quarter.*BC");
            for (String name : names("date_diff date_sub")) {
                referee.checkCalls(name, PARTS, INSTANTS, INSTANTS);
                referee.checkCalls(name, PARTS, Samples.TIMES, Samples.TIMES);
            }
            referee.checkCalls("age", Samples.TIMESTAMPS, Samples.TIMESTAMPS);
            referee.checkCalls("make_date", COUNTS, COUNTS, COUNTS);
            referee.checkCalls("make_time", COUNTS, COUNTS, Term.split(Type.DOUBLE, "0|1.5|59.999|75"));
            referee.checkCalls(
                    "strftime",
                    INSTANTS,
                    Term.split(
                            Type.VARCHAR,
                            "%a %A %b %B %w %u|%d %-d %m %-m %y %Y %j %-j|%U %W %V %G|%H %I %-I %p %M %S %g %f %n|%c ü %x %X %%%z"));
            for (String name : names("strptime try_strptime")) {
                referee.checkCalls(
                        name,
                        Term.split(
                                Type.VARCHAR,
                                "29/02/24|30/02/69|1/2/69|Mon  5 march 2001|12:05:09.25 AM|2024-060|2024-02-29 13:45:30"),
                        Term.split(Type.VARCHAR, "%d/%m/%y|%a %-d %B %Y|%I:%M:%S.%f %p|%Y-%j|%c"));
            }
        }
    }

    private static List<String> names(String names) {
        return List.of(names.split(" ", -1));
    }
}
