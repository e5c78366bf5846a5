package dev.basalt.bench;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the outermost ORDER BY and LIMIT of a query settle about its answer, and what they leave to the engine. */
record Ties(String sql) {
    private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"|--.*");
    private static final Pattern NESTED = Pattern.compile("[(\\[{][^()\\[\\]{}]*[)\\]}]");
    private static final Pattern ORDER_BY = Pattern.compile("(?i)\\bORDER\\s+BY\\b");
    private static final Pattern LIMIT = Pattern.compile("(?i)\\s+LIMIT\\s+\\d+(\\s+OFFSET\\s+\\d+)?\\s*$");
    private static final Pattern SELECT_LIST =
            Pattern.compile("(?is)\\bSELECT\\b.*?(?=,?\\s*(?<!DISTINCT )\\bFROM\\b)");
    private static final Pattern DIRECTION = Pattern.compile("(?i)(\\s+(ASC|DESC))?(\\s+NULLS\\s+(FIRST|LAST))?$");

    boolean ordered() {
        return ORDER_BY.matcher(outermost()).find();
    }

    boolean possible() {
        return ordered()
                ? !sortKeys().getFirst().equalsIgnoreCase("ALL")
                : LIMIT.matcher(sql).find();
    }

    /** The query, sorted further by each of its columns. */
    String broken(int columns) {
        String keys =
                IntStream.rangeClosed(1, columns).mapToObj(String::valueOf).collect(Collectors.joining(", "));
        String unlimited = withoutLimit(sql);
        return unlimited + (ordered() ? "\n, " : "\nORDER BY ") + keys + sql.substring(unlimited.length());
    }

    /** Names a row of {@code actual} that the query cannot give, or not with the sort keys that DuckDB has in that place. */
    Optional<String> misplacedRow(Answer expected, Answer actual, Engine oracle) throws SQLException {
        List<String> labels = oracle.run("DESCRIBE " + sql).column(0).stream()
                .map(label -> String.valueOf(label).toLowerCase(Locale.ROOT))
                .toList();
        List<Integer> shown = new ArrayList<>();
        List<String> hidden = new ArrayList<>();
        for (String key : sortKeys()) {
            int column = key.matches("\\d+")
                    ? Integer.parseInt(key) - 1
                    : labels.indexOf(key.replace("\"", "").toLowerCase(Locale.ROOT));
            if (column >= 0) {
                shown.add(column);
            } else {
                hidden.add(key);
            }
        }
        Optional<String> wrongKeys = expected.select(shown).differenceFrom(actual.select(shown), true);
        if (wrongKeys.isPresent()) {
            return wrongKeys.map(text -> "sort keys of " + text);
        }
        String keyed = hidden.isEmpty() ? sql : alsoSelecting(hidden);
        Answer claimed = hidden.isEmpty() ? actual : actual.widenedFrom(oracle.run(keyed));
        return oracle.run(candidatesFor(claimed, keyed)).rowMissingFrom(claimed);
    }

    /** The text with whatever is in quotes, brackets or comments masked, each character in its place. */
    private String outermost() {
        String outer = QUOTED.matcher(sql).replaceAll(Ties::mask);
        while (NESTED.matcher(outer).find()) {
            outer = NESTED.matcher(outer).replaceAll(Ties::mask);
        }
        return outer;
    }

    private static String mask(MatchResult match) {
        return "~".repeat(match.group().length());
    }

    private List<String> sortKeys() {
        String outer = withoutLimit(outermost());
        Matcher orderBy = ORDER_BY.matcher(outer);
        if (!orderBy.find()) {
            return List.of();
        }
        return Pattern.compile("[^,]+")
                .matcher(outer)
                .region(orderBy.end(), outer.length())
                .results()
                .map(key -> DIRECTION
                        .matcher(sql.substring(key.start(), key.end()).strip())
                        .replaceFirst(""))
                .toList();
    }

    private String alsoSelecting(List<String> expressions) {
        Matcher list = SELECT_LIST.matcher(outermost());
        int end = list.find() ? list.end() : sql.length();
        return sql.substring(0, end) + "\n, " + String.join("\n, ", expressions) + "\n" + sql.substring(end);
    }

    /** The query without its LIMIT, narrowed to rows whose numbers and strings occur in the answer. */
    private static String candidatesFor(Answer answer, String sql) {
        List<String> names =
                IntStream.range(0, answer.columns()).mapToObj(i -> "c" + i).toList();
        StringBuilder where = new StringBuilder("true");
        for (int i = 0; i < answer.columns(); i++) {
            List<@Nullable Object> values = answer.column(i);
            if (!values.isEmpty()
                    && values.stream().allMatch(value -> value instanceof BigDecimal || value instanceof String)) {
                where.append(values.stream()
                        .map(value -> SqlQuoting.literal(String.valueOf(value)))
                        .collect(Collectors.joining(", ", " AND " + names.get(i) + " IN (", ")")));
            }
        }
        return "FROM (%s\n) AS unlimited(%s) WHERE %s".formatted(withoutLimit(sql), String.join(", ", names), where);
    }

    private static String withoutLimit(String sql) {
        return LIMIT.matcher(sql).replaceFirst("");
    }
}
