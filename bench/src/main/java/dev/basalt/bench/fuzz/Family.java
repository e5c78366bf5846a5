package dev.basalt.bench.fuzz;

import java.util.Arrays;
import java.util.List;

/**
 * Types that mix in an expression, with the forms that give one. In a form, {@code {I}} stands for an expression of the
 * family with that initial, {@code {i}} for a constant, {@code {i*}} for a list of constants, and {@code {a|b}} for either.
 * No form shows the sign of a zero, which is not defined after grouping.
 */
enum Family {
    INTEGER("""
            ({I}::HUGEINT {+|-} {I});  ({I} {%|//} {2|3|7|1000});  (({I} % 1000)::INTEGER * {2|-3|100});  sign({I})
            TRY_CAST({I} AS {TINYINT|SMALLINT|INTEGER|BIGINT|UINTEGER|UBIGINT});  TRY_CAST({N} AS INTEGER)
            TRY_CAST({R} AS BIGINT);  {length|strlen|ascii}({S});  strpos({S}, {S});  {year|month|day|dayofweek}({T})
            {B}::INTEGER;  abs({I}::HUGEINT);  ({I}::HUGEINT & {1|6|255});  date_diff('day', {T}, {T})
            ({I} {+|-|*} {I});  ({I} {+|-} {1|2});  {I}::{SMALLINT|INTEGER|BIGINT};  ({T}::DATE - {T}::DATE)
            ({L})[{1|2|-1}];  {len|list_min|list_count}({L});  list_position({L}, {I});  struct_extract({P}, 'a')
            {year|month|day|hour|minute|dayofweek|week|epoch_ms|timezone}({Z});  date_{diff|sub}('{month|day|hour}', {Z}, {Z})
            json_array_length({J}{|, '$.b'});  TRY_CAST({J} {->|->>} {'a'|'$.b[0]'|0} AS INTEGER)"""),
    STRING("""
            ({S} || {S});  concat({S}, {I});  {lower|upper|trim|reverse}({S});  substring({S}, {1|2|-3|12}, {0|1|12|13})
            {left|right}({S}, {1|4|12|13|-1});  replace({S}, {'a'|'ab'|''}, {s});  {I}::VARCHAR;  {B}::VARCHAR
            split_part({S}, {'b'|'/'}, {1|2});  regexp_replace({S}, '{[a-c]+|^.|l$}', '_');  {U}::VARCHAR
            strftime({T}, '%Y-%m');  lpad({S}, {3|12|13}, '*')
            struct_extract({P}, 's');  {L}::VARCHAR;  to_json({P})::VARCHAR;  string_split({S}, 'b')[{1|-1}]
            {Z}::VARCHAR;  strftime({Z}, '{%Y-%m-%d %H|%j %M %z}');  ({J} ->> {'a'|'$.b[#-1]'|'$.c.d'|'/b/0'|1});  {J}::VARCHAR
            json_type({J}{|, '$.a'|, '$.b'});  json_keys({J})::VARCHAR;  json_extract_string({J}, {'$.*'|'$.b[*]'|['a', 'b']})::VARCHAR"""),
    BOOLEAN("""
            ({B} AND {B});  ({B} OR {B});  (NOT {B});  (({B} AND {B}) OR ({B} AND {B}));  ({B} IS {TRUE|NOT TRUE|FALSE})
            ({S} {LIKE|NOT LIKE|ILIKE} '{a%|%b%|%l|_|%|abcdefghijkl%|%a%c%|A_%}');  {starts_with|contains}({S}, {S})
            regexp_matches({S}, '{^a|b+c|[0-9]}');  isnan({R});  ({I} {<|=|>=} {N});  ({I} {<|=|>=} {R})
            ({I} {IN|NOT IN} ({n*}));  ({I} {<|=|>=|<>} {n})
            ({T} {<|=|>=} '{2024-02-29|1970-01-01}');  ({R} {<|=|>=} {n});  ({I} {+|-} {1|3} {<|=|>=} {i})
            (year({T}) {<|=|>=} {1970|2024});  ({I} = {i} OR {I} = {i} OR {S} = {s});  list_contains({L}, {I});  list_has_{any|all}({L}, {L})
            ({Z} {<|=|>=} {T});  ({Z} {<|=|>=} '{2024-03-10|2024-11-03}');  json_valid({S});  json_contains({J}, {J})
            json_exists({J}, '{$.a|$.b[1]|$.c.d}')"""),
    NUMERIC("""
            ({N} {+|-} {N});  ({N} * {2|-1|0.5});  {abs|floor|ceil|-}({N});  round({N}, {0|1});  ({N} + {I} % 100)
            TRY_CAST({I} AS DECIMAL({4|18|24}, 1));  TRY_CAST({N} AS DECIMAL({5|18}, {0|3}))
            ({N} * {N});  ({N} % {2|0.7});  coalesce({N}, {I})"""),
    REAL("""
            ({R}::DOUBLE {+|-|*} {R});  {abs|floor|ceil|-}({R});  ({I} % 1000 / {2|8});  ({I} % 1000)::FLOAT"""),
    TIME("""
            ({T} {+|-} INTERVAL {1|13|400} {DAY|MONTH|HOUR});  date_trunc('{year|month|week|day}', {T})
            {T}::{DATE|TIMESTAMP};  ({T}::DATE + {1|-366});  last_day({T})
            ({Z} AT TIME ZONE '{UTC|America/New_York|Asia/Kathmandu|Australia/Lord_Howe}');  {Z}::{DATE|TIMESTAMP}"""),
    UUID("{U}::VARCHAR::UUID"),
    LIST("""
            [{I}, {I}];  ({L} || {L});  ({L})[{1|2|-2}:{2|-1}];  list_{sort|reverse|reverse_sort}({L});  list_sort(list_distinct({L}))
            list_transform({L}, lambda e: e % 7 + {I} % 5);  list_filter({L}, lambda e: e {<|=|>=} {I});  list_append({L}, {I})
            list_resize({L}, {0|1|3});  flatten([{L}, {L}]);  range({I}::BIGINT % 4);  struct_extract({P}, 'l');  {L}::VARCHAR::HUGEINT[]"""),
    PAIR("""
            struct_pack(a := {I}, s := {S}, l := {L});  struct_update({P}, s := {S});  [{P}, {P}][{1|2}]
            {P}::JSON::STRUCT(a HUGEINT, s VARCHAR, l HUGEINT[])"""),
    ZONED("""
            ({Z} {+|-} INTERVAL {1|13|400} {DAY|MONTH|HOUR});  ({Z} {+|-} INTERVAL '1 day 30 minutes');  {T}::TIMESTAMPTZ
            date_trunc('{year|quarter|month|week|day}', {Z});  time_bucket(INTERVAL {1|7} {DAY|MONTH|HOUR}, {Z})
            ({T}::TIMESTAMP AT TIME ZONE '{UTC|America/New_York|Europe/Berlin|Australia/Lord_Howe}')
            to_timestamp({I} % 100000 * 20000.0);  {Z}::VARCHAR::TIMESTAMPTZ"""),
    JSON("""
            ({J} -> {'a'|'b'|'$.c'|'$.b[1]'|'/c/d'|0|-1});  to_json({I});  to_json({S});  to_json({L});  to_json({P});  json({J})
            json_object('a', {I}, 'b', {J});  json_array({J}, {S}, {B});  json_merge_patch({J}, json_strip_nulls({J}));  TRY_CAST({S} AS JSON)
            json_extract({J}, '{$.*|$[*]|$..a}')[{1|-1}];  json_merge_patch(json_object('a', {I}, 'c', {S}), {j})""");

    /** Integers and strings are the usual keys, and so come up more often. */
    private static final List<Family> WEIGHTED = List.of(
            INTEGER, INTEGER, INTEGER, INTEGER, STRING, STRING, STRING, BOOLEAN, NUMERIC, REAL, TIME, UUID, LIST, PAIR,
            ZONED, JSON);

    @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
    private final List<String> forms;

    Family(String forms) {
        this.forms = List.of(forms.split(";  |\n", -1));
    }

    static Family any(Choices choices) {
        return choices.of(WEIGHTED);
    }

    static Family withInitial(char initial) {
        return Arrays.stream(values())
                .filter(family -> family.name().charAt(0) == Character.toUpperCase(initial))
                .findFirst()
                .orElseThrow();
    }

    char initial() {
        return name().charAt(0);
    }

    String form(Choices choices) {
        return choices.of(forms);
    }

    /** A type that holds nearly every value of the family. */
    String widestType() {
        return switch (this) {
            case INTEGER -> "HUGEINT";
            case STRING -> "VARCHAR";
            case NUMERIC -> "DECIMAL(30, 4)";
            case REAL -> "DOUBLE";
            case TIME -> "TIMESTAMP";
            case LIST -> "HUGEINT[]";
            case PAIR -> "STRUCT(a HUGEINT, s VARCHAR, l HUGEINT[])";
            case ZONED -> "TIMESTAMPTZ";
            case BOOLEAN, UUID, JSON -> name();
        };
    }
}
