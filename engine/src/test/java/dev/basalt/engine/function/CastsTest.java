package dev.basalt.engine.function;

import static dev.basalt.engine.function.Trait.KEEPS_STORAGE;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CastsTest {
    @Test
    void everyValuePrintsAndConvertsAsInDuckDb() throws SQLException {
        Random random = new Random(1);
        try (DuckDbReferee referee = new DuckDbReferee()) {
            // DuckDB makes 0.1 of true where 1 does not fit.
            referee.exempt("true. AS BOOLEAN. AS DECIMAL.1,1");
            for (Term term : Samples.EVERYTHING) {
                for (Type to : Samples.TYPES) {
                    if (to.kind() == VARCHAR || random.nextInt(3) == 0) {
                        check(referee, term, to);
                    }
                }
            }
        }
    }

    @Test
    void textIsReadAsInDuckDb() throws SQLException {
        try (DuckDbReferee referee = new DuckDbReferee()) {
            for (Type to : List.of(
                    Type.TINYINT, Type.BIGINT, Type.UBIGINT, Type.decimal(4, 1), Type.decimal(38, 10), Type.DOUBLE)) {
                check(
                        referee,
                        to,
                        "| |+|-|.|5.|.5|-.5|+7| 12 |1"
                                + " 2|127|128|-128|-129|1.49|2.5|1e2|1E-2|15e-1|1e|1_000|1__0|_1|1_|-|-.|-0|5.|-5.|1..|1.2.3|--1|1-|99.9|-999.9|1000.0|99999999999999999|999999999999999999|0x1F|0b101|0x|007|12a|999.95|9223372036854775808|0.00000000000000000000000000000000000000000001|123456789012345678901234.56789012345|0000000000000000000000001|inf|-Infinity|NaN|1e400|1d");
            }
            check(referee, Type.BOOLEAN, "t|TRUE|yes|Y|1|f|No|0|2|on| true|");
            check(
                    referee,
                    Type.DATE,
                    "2024-2-9| 2024-02-09 |2024/02/09|2024-02/09|2023-02-29|2024-13-01|24-02-09|2024-02-09x|2024-02-09"
                            + " 10:00:00|2024-02-09T10:00|2024-02-091|epoch|Infinity|-0001-01-01|0000-01-01|5881580-07-10|5881580-07-11|20240209|");
            check(
                    referee,
                    Type.TIME,
                    "1:2:3|10:30|24:00:00|24:00:01|10:60:00|10:30:15.1234567|10:30:15+02|2024-02-09 10:30:00|10|x|");
            check(
                    referee,
                    Type.TIMESTAMP,
                    "2024-02-09|2024-02-09T10:30:00Z|2024-02-09 10:30|2024-02-09 10:30:00+02|2024-02-09"
                            + " 10:30:00-0130|2024-02-09 10:30:00 UTC|2024-02-09 24:00:00|2024-02-09 25:00:00|294247-01-10"
                            + " 04:00:54.775806|294248-01-01|epoch|2024-02-09 x");
            check(
                    referee,
                    Type.INTERVAL,
                    "5|1.5|1 y 2 mon|2 weeks ago|@ 3 DAYS|1.5 years|1.5 months|1.5 weeks|1.25 days|0.5 quarters|1.5"
                            + " hours|2h30m|-01:30:00|100:00:00|1 day 10:00|3 ms|1 century|3 fortnights|day|3000000000"
                            + " days|");
            check(
                    referee,
                    Type.UUID,
                    "{f0e1d2c3-b4a5-4697-8879-6a5b4c3d2e1f}|F0E1D2C3B4A5469788796A5B4C3D2E1F|f0e1|g0e1d2c3-b4a5-4697-8879-6a5b4c3d2e1f");
            check(referee, Type.BLOB, "\\x4|\\xZZ|\\n|ä|\\x41b");
        }
    }

    @Test
    void losslessCastsKeepOrderAndNeverFail() {
        for (Type from : Samples.TYPES) {
            for (Type to : Samples.TYPES) {
                if (Casts.isLossless(from, to)) {
                    assertThat(Casts.resolve(from, to, false, null).has(NEVER_FAILS))
                            .isTrue();
                    for (Term term : Samples.ofType(from)) {
                        assertThat(Evaluation.cast(Evaluation.cast(term.value(), to, false), from, false))
                                .as("%s as %s", term.sql(), to)
                                .isEqualTo(term.value());
                    }
                }
            }
        }
        assertThat(Casts.isLossless(Type.INTEGER, Type.DOUBLE)).isTrue();
        assertThat(Casts.isLossless(Type.BIGINT, Type.DOUBLE)).isFalse();
        assertThat(Casts.resolve(Type.decimal(15, 2), Type.decimal(18, 2), false, null)
                        .has(KEEPS_STORAGE))
                .isTrue();
    }

    @Test
    void commonTypesAreDuckDbs() throws SQLException {
        List<Term> terms = new ArrayList<>(List.of(Term.NULL, Term.literal(1), Term.literal(-300)));
        Samples.TYPES.forEach(type -> terms.add(Term.nullOf(type)));
        try (DuckDbReferee referee = new DuckDbReferee()) {
            for (int i = 0; i < terms.size(); i++) {
                for (Term right : terms.subList(i, terms.size())) {
                    Term left = terms.get(i);
                    String sql = "coalesce(" + left.sql() + ", " + right.sql() + ")";
                    Optional<Type> common = Coercion.common(List.of(left.argument(), right.argument()));
                    assertThat(Coercion.common(List.of(right.argument(), left.argument())))
                            .isEqualTo(common);
                    referee.compare(
                            sql,
                            referee.ask(sql).split(" ", 2)[0],
                            common.map(Type::toString).orElse("error"));
                }
            }
        }
    }

    @Test
    void aFailedCastNamesTheValueAndTheTypes() {
        assertThatThrownBy(() -> Evaluation.cast(Value.of("12x"), Type.INTEGER, false))
                .hasMessage("Conversion error: the VARCHAR '12x' cannot be converted to INTEGER");
    }

    private static void check(DuckDbReferee referee, Type to, String texts) {
        Term.split(Type.VARCHAR, texts).forEach(term -> check(referee, term, to));
    }

    private static void check(DuckDbReferee referee, Term term, Type to) {
        String strict = DuckDbReferee.outcome(() -> Evaluation.cast(term.value(), to, false));
        String sql = "CAST(" + term.sql() + " AS " + to + ")";
        referee.compare(sql, referee.ask(sql), strict);
        assertThat(DuckDbReferee.outcome(() -> Evaluation.cast(term.value(), to, true)))
                .isEqualTo(strict.equals("error") ? to + " NULL" : strict);
    }
}
