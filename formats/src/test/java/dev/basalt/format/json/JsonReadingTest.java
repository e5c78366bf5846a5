package dev.basalt.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.format.Requests;
import dev.basalt.format.SqlFixture;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import dev.basalt.format.text.Codec;
import dev.basalt.format.text.TextBuffer;
import dev.basalt.format.text.TextFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReadingTest extends SqlFixture {
    private static final String MANY_ROWS = "{\"a\":1,\"s\":{\"x\":null}}\n".repeat(50_000);

    static List<String> cases() throws IOException {
        return cases(JsonReadingTest.class, "cases.txt");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void readsOrRefuses(String line) {
        check("read_json", line);
    }

    @Test
    void objectsAreReadAsTheyAreWritten() {
        check("read_json_objects", "[{\"a\": 1.50},  2] ==> json JSON / {\"a\": 1.50} / 2");
        check("read_ndjson_objects", "[1, 2] ==> json JSON / [1, 2]");
        check("read_json_objects", "1 ==> sample_size = 1 ==> ! \"sample_size\" is not an option");
    }

    @Test
    void lateValuesAndKeysWidenTheTable() {
        sql.write("f.json", MANY_ROWS + "{\"a\":2.5,\"s\":{\"x\":\"t\",\"y\":[1]},\"b\":true}\n");
        assertThat(sql.rows("SELECT sum(a) FROM '@/f.json'")).containsExactly("50002.5");
        assertThat(sql.rows("SELECT s FROM '@/f.json' WHERE s.x IS NOT NULL")).containsExactly("{'x': t, 'y': [1]}");
        sql.write("f.json", MANY_ROWS + "{\"b\":true}\n");
        assertThat(sql.rows("FROM '@/f.json' WHERE a IS NULL")).containsExactly("null|null|true");
    }

    @Test
    void aLateValueOfManyLinesIsNeverSplit() {
        sql.write("f.json", MANY_ROWS + "{\"a\":1,\"l\":[\n" + "{\"a\":1}\n,".repeat(200_000) + "]}\n" + MANY_ROWS);
        assertThat(sql.rows("SELECT count(*), sum(a) FROM '@/f.json'")).containsExactly("100001|100001");
        assertThat(sql.rows("SELECT count(*) FROM read_json_objects('@/f.json')"))
                .containsExactly("100001");
    }

    @Test
    void aLateFaultHasItsLine() {
        sql.write("f.json", MANY_ROWS + "{\"a\":1,,}\n" + MANY_ROWS);
        assertThatThrownBy(() -> sql.rows("SELECT count(*) FROM '@/f.json'"))
                .hasMessageContainingAll("f.json\", line 50001", "a key in double quotes");
    }

    @Test
    void recordsMayEndAnywhereInAWindow() {
        String record = "{\"k\\u00e9\": [true, false, null, -12.5e1, \"\\ud83d\\ude00\\n\"], \"n\": 12345678901}";
        sql.write("f.json", (record + "\n").repeat(7));
        for (int bytes = 1; bytes < 200; bytes++) {
            assertThat(sql.rows(
                            "SELECT n, len(\"ké\"), \"ké\"[5] FROM read_json('@/f.json', buffer_size = " + bytes + ")"))
                    .hasSize(7)
                    .containsOnly("12345678901|5|\"😀\\n\"");
        }
    }

    /** The parser compares a record with the text of an earlier one. The same records among spaces that vary never match that. */
    @Test
    void recordsThatAlmostRepeatAreReadLikeAnyOthers() {
        List<String> shapes = List.of(
                "{\"id\":1,\"name\":\"a\"}",
                "{\"id\":2,\"name\": \"b\"}",
                "{\"id\":3 ,\"name\":null }",
                "{\"id\":4}",
                "{}",
                "{\"id\":5,\"name\":\"c\",\"more\":{\"id\":6,\"name\":\"d\"}}",
                "{\"name\":\"e\",\"id\":7}",
                "{\"id\":8,\"names\":\"f\"}",
                "{\"id\":9,\"n\\u0061me\":\"g\\n\"}",
                "{\"id\":-10,\"a key of more than sixteen bytes\":true}");
        Random random = new Random(5);
        StringBuilder alike = new StringBuilder();
        StringBuilder varied = new StringBuilder();
        int records = 0;
        for (int run = 0; run < 300; run++) {
            String record = shapes.get(random.nextInt(shapes.size()));
            for (int left = 1 + random.nextInt(40); left > 0; left--) {
                alike.append(record).append('\n');
                varied.append('{')
                        .repeat(' ', 1 + records++ % 37)
                        .append(record.substring(1))
                        .append('\n');
            }
        }
        sql.write("alike.json", alike.toString());
        sql.write("varied.json", varied.toString());
        assertThat(sql.rows("FROM '@/alike.json'")).hasSize(records).isEqualTo(sql.rows("FROM '@/varied.json'"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":,\"s\":1}",
                "{\"a\":1\"s\":1}",
                "{\"a\":1,\"s\":}",
                "{\"a\":1,\"s\":1",
                "{\"a\":1,\"s\"",
                "{\"a\":1x,\"s\":1}"
            })
    void aFaultInARecordThatStartsLikeTheOthersIsFound(String record) {
        sql.write("f.json", MANY_ROWS + record);
        assertThatThrownBy(() -> sql.rows("SELECT count(a) FROM '@/f.json'")).hasMessageContaining("line 50001");
    }

    @Test
    void nestingIsLimited() {
        sql.write("f.json", "{\"a\":".repeat(400) + "1" + "}".repeat(400));
        assertThat(sql.rows("SELECT count(a.a.a) FROM '@/f.json'")).containsExactly("1");
        sql.write("f.json", "[".repeat(1_000_000));
        assertThatThrownBy(() -> sql.rows("FROM '@/f.json'"))
                .hasMessageContainingAll("line 1", "nested more than 500 deep");
    }

    @Test
    void objectsWithEverNewKeysAreMaps() {
        sql.write(
                "f.json",
                IntStream.range(0, 30_000)
                        .mapToObj("{\"m\":{\"k%1$d\":%1$d}}\n"::formatted)
                        .collect(Collectors.joining()));
        assertThat(sql.rows("SELECT typeof(m), m FROM '@/f.json' OFFSET 29999"))
                .containsExactly("MAP(VARCHAR, BIGINT)|{k29999=29999}");
    }

    @Test
    void otherEncodingsAreReadOrRefused() {
        sql.write("f.json", "{\"a\":\"é\"}".getBytes(StandardCharsets.UTF_16));
        assertThat(sql.rows("FROM '@/f.json'")).containsExactly("é");
        sql.write("f.json", "{\"a\":\"é\"}".getBytes(ISO_8859_1));
        assertThatThrownBy(() -> sql.rows("FROM '@/f.json'"))
                .hasMessageContainingAll("line 1, column \"a\"", "not valid UTF-8");
    }

    @Test
    void aNewWindowEndsInAZeroWhateverItsArrayHeld() {
        StoredFile file = Storage.of("", FileAccess.OPEN)
                .list(sql.write("f.json", " ".repeat(9000)).toString())
                .getFirst();
        for (int round = 0; round < 2; round++) {
            try (Reservation memory = Requests.fileContext().memory().open("a test");
                    TextBuffer window = new TextBuffer(new TextFile(file, Codec.NONE, "UTF-8"), 0, 8000, memory)) {
                assertThat(window.bytes()[window.limit()]).isZero();
                window.refill();
            }
        }
    }
}
