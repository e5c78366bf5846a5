package dev.basalt.engine.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.SqlSession;
import dev.basalt.engine.bind.expression.FunctionRegistry;
import dev.basalt.engine.function.declare.Declaration;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FunctionsTest {
    /** The functions that DuckDB lacks, with the types of their examples. */
    private static final Map<String, String> NOT_IN_DUCKDB =
            Map.of("variant_from_entries", "VARIANT", "json_follow", "TUPLE(UBIGINT, JSON)");

    private static final Path REFERENCE =
            Path.of(Files.isDirectory(Path.of("engine")) ? "" : "..", "docs", "functions.md");
    private static final String MARKER =
            "<!-- The rest is generated from the declarations: run FunctionsTest with -Dbasalt.test.update=true. -->\n";

    @Test
    void theReferenceIsCurrent() throws IOException {
        String written = Files.readString(REFERENCE);
        StringBuilder text = new StringBuilder(written.substring(0, written.indexOf(MARKER))).append(MARKER);
        FunctionRegistry.families().forEach((title, functions) -> describe(text, title, functions));
        if (Boolean.getBoolean("basalt.test.update")) {
            Files.writeString(REFERENCE, text);
        }
        assertThat(Files.readString(REFERENCE)).isEqualTo(text.toString());
    }

    @Test
    void examplesHoldHereAndInDuckDb() throws SQLException {
        try (DuckDbReferee referee = new DuckDbReferee();
                SqlSession session = new SqlSession()) {
            session.run("SET TimeZone = 'UTC'");
            for (Declaration<?> function : all(FunctionRegistry.families())) {
                String example = query(function);
                String ownType = NOT_IN_DUCKDB.get(function.name());
                if (ownType != null) {
                    assertThat(DuckDbReferee.ask(session, example)).isEqualTo(ownType + " " + function.exampleResult());
                    continue;
                }
                String answer = referee.ask(example);
                String type = answer.endsWith(" " + function.exampleResult())
                        ? answer.substring(
                                0, answer.length() - function.exampleResult().length())
                        : "DOUBLE ";
                referee.compare(example, answer, type + function.exampleResult());
                referee.compare(example, answer, DuckDbReferee.ask(session, example));
            }
        }
    }

    @Test
    void eachNameHasOneMeaning() {
        assertThat(all(Functions.families()).stream().flatMap(function -> function.names().stream()))
                .doesNotHaveDuplicates()
                .filteredOn(MissingFunctions::contains)
                .isEmpty();
    }

    @Test
    void everyOtherFunctionOfDuckDbIsRefusedByName() throws SQLException {
        Set<String> declared = all(FunctionRegistry.families()).stream()
                .flatMap(function -> function.names().stream())
                .collect(Collectors.toSet());
        try (DuckDbReferee referee = new DuckDbReferee()) {
            String names = referee.ask(
                    "string_agg(DISTINCT lower(function_name), ' ') FROM duckdb_functions() WHERE function_type IN"
                            + " ('scalar', 'aggregate', 'macro') AND regexp_full_match(function_name, '[a-z]\\w*')");
            assertThat(Stream.of(names.split(" ", -1))
                            .skip(1)
                            .filter(name -> !declared.contains(name) && !MissingFunctions.contains(name)))
                    .isEmpty();
        }
    }

    @Test
    void eachRoleIsPlayedByAFunctionOfItsKind() {
        List<Declaration<?>> functions = all(FunctionRegistry.families());
        assertThat(functions.stream().flatMap(function -> function.roles().stream()))
                .containsOnly(Role.values());
        for (Declaration<?> function : functions) {
            assertThat(function.roles())
                    .allMatch(role -> FunctionRegistry.plays(function.name(), role), function.name());
        }
    }

    @Test
    void errorsSayWhatToDo() {
        List<Argument> date = List.of(Argument.of(Type.DATE));
        assertThatThrownBy(() -> Functions.scalar("lenght", date)).hasMessageContainingAll("Name error", "length");
        assertThatThrownBy(() -> Functions.scalar("finalize", date))
                .hasMessageContainingAll("Not supported", "finalize");
        assertThatThrownBy(() -> Functions.scalar("lower", date))
                .hasMessageContainingAll("lower does not take (DATE)", "(VARCHAR)");
        List<Argument> large = List.of(Argument.of(Value.of(Integer.MAX_VALUE)), Argument.of(Value.of(1)));
        assertThatThrownBy(() -> Evaluation.call("+", large, false))
                .hasMessageContaining("2147483647 + 1 does not fit INTEGER");
    }

    @Test
    void resolvedFunctionsSurviveSerialization() throws IOException, ClassNotFoundException {
        List<Object> functions = List.of(
                Casts.resolve(Type.VARCHAR, Type.decimal(9, 2), true, null),
                Functions.scalar("pow", List.of(Argument.of(Type.INTEGER), Argument.literal(Value.of(2)))),
                Functions.aggregate("count_star", List.of()));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(functions);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(in.readObject()).isEqualTo(functions);
        }
    }

    @Test
    void equalValuesHashAlike() {
        assertThat(hash(Value.of(0.0))).isEqualTo(hash(Value.of(-0.0))).isNotEqualTo(hash(Value.of(1.0)));
        assertThat(hash(Value.nullOf(Type.VARCHAR)).isNull()).isFalse();
    }

    private static Value hash(Value value) {
        return Evaluation.call("hash", List.of(Argument.of(value), Argument.of(Value.of("and a long string"))), false);
    }

    private static List<Declaration<?>> all(Map<String, List<? extends Declaration<?>>> families) {
        return families.values().stream().<Declaration<?>>flatMap(List::stream).toList();
    }

    /** What follows SELECT to give an example's result. */
    private static String query(Declaration<?> function) {
        String rows = " FROM (VALUES (1, 30), (2, 10), (6, 20)) AS r(x, y)";
        if (function.example().contains(" OVER (")) {
            return "list(v ORDER BY x) FROM (SELECT x, " + function.example() + " AS v" + rows + ")";
        }
        return function.example()
                + (function.example().matches("\\w+\\([xy]\\b.*") || Functions.isAggregate(function.name())
                        ? rows
                        : "");
    }

    private static void describe(StringBuilder text, String title, List<? extends Declaration<?>> functions) {
        text.append("\n## ")
                .append(title)
                .append("\n\n| Name | Takes | Gives | Example |\n| --- | --- | --- | --- |\n");
        for (Declaration<?> function : functions) {
            Stream<String> cells = Stream.of(
                    function.names().stream().map(name -> "`" + name + "`").collect(Collectors.joining(", ")),
                    function.overloads().stream()
                            .map(overload -> overload.describeParameters())
                            .map(form -> function.overloads().size() > 5
                                    ? form.replaceAll("\\b(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER)\\b", "integer")
                                    : form)
                            .distinct()
                            .collect(Collectors.joining(", ")),
                    function.description(),
                    "`" + function.example() + "` is `" + function.exampleResult() + "`");
            text.append(cells.map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |\n")));
        }
    }
}
