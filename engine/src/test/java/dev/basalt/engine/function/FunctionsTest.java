package dev.basalt.engine.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.SqlSession;
import dev.basalt.engine.bind.macro.BuiltInMacros;
import dev.basalt.engine.function.aggregate.Aggregates;
import dev.basalt.engine.function.declare.Declaration;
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
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FunctionsTest {
    private static final Path REFERENCE =
            Path.of(Files.isDirectory(Path.of("engine")) ? "" : "..", "docs", "functions.md");
    private static final String MARKER =
            "<!-- The rest is generated from the declarations: run FunctionsTest with -Dbasalt.test.update=true. -->\n";

    @Test
    void theReferenceIsCurrent() throws IOException {
        String written = Files.readString(REFERENCE);
        StringBuilder text = new StringBuilder(written.substring(0, written.indexOf(MARKER))).append(MARKER);
        for (ScalarFamily family : ScalarFamily.values()) {
            describe(text, family.title(), family.declarations(null));
        }
        describe(text, "Aggregates", Aggregates.declarations(null));
        describe(text, "Lambdas, named fields and shorthands", BuiltInMacros.declarations(null));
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
            for (Declaration<?> function : Stream.concat(all().stream(), BuiltInMacros.declarations(null).stream())
                    .toList()) {
                String example = function.example()
                        + (function.example().matches("\\w+\\([xy]\\b.*") || Functions.isAggregate(function.name())
                                ? " FROM (VALUES (1, 30), (2, 10), (6, 20)) AS r(x, y)"
                                : "");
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
        assertThat(all().stream().flatMap(function -> function.names().stream()))
                .doesNotHaveDuplicates()
                .filteredOn(MissingFunctions::contains)
                .isEmpty();
    }

    @Test
    void everyOtherFunctionOfDuckDbIsRefusedByName() throws SQLException {
        try (DuckDbReferee referee = new DuckDbReferee()) {
            String names = referee.ask(
                    "string_agg(DISTINCT lower(function_name), ' ') FROM duckdb_functions() WHERE function_type IN"
                            + " ('scalar', 'aggregate', 'macro') AND regexp_full_match(function_name, '[a-z]\\w*')");
            assertThat(Stream.of(names.split(" ", -1))
                            .skip(1)
                            .filter(name -> !Functions.isScalar(name)
                                    && !Functions.isAggregate(name)
                                    && BuiltInMacros.declarations(name).isEmpty()
                                    && !MissingFunctions.contains(name)))
                    .containsExactlyInAnyOrder("if", "nullif", "typeof");
        }
    }

    @Test
    void errorsSayWhatToDo() {
        List<Argument> date = List.of(Argument.of(Type.DATE));
        assertThatThrownBy(() -> Functions.scalar("lenght", date)).hasMessageContainingAll("Name error", "length");
        assertThatThrownBy(() -> Functions.scalar("setval", date)).hasMessageContainingAll("Not supported", "setval");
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

    private static List<Declaration<?>> all() {
        List<Declaration<?>> all = new ArrayList<>(Aggregates.declarations(null));
        for (ScalarFamily family : ScalarFamily.values()) {
            all.addAll(family.declarations(null));
        }
        return all;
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
