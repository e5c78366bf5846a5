package dev.basalt.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.format.SqlFixture;
import dev.basalt.format.parquet.footer.Footer;
import dev.basalt.format.parquet.footer.Physical;
import dev.basalt.format.parquet.footer.Thrift;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files with the faults and habits of old writers, made by changing the footers of sound ones. */
class OldWritersTest extends SqlFixture {
    private static final String LEGACY = "'org.apache.spark.version': '3.5.1', 'org.apache.spark.legacyDateTime': ''";

    @ParameterizedTest
    @CsvSource({
        "parquet-cpp version 1.5.1-SNAPSHOT, 1",
        "parquet-cpp-arrow version 3.0.0, 1",
        "parquet-cpp-arrow version 4.0.0, 0",
        "parquet-cpp-arrow version 14.0.2, 0"
    })
    void theDecimalBoundsOfOldParquetCppAreIgnored(String writer, String found) throws IOException {
        sql.rows("COPY (SELECT unnest([1.00, 2.00, 3.00])::DECIMAL(25, 2) AS v) TO '@/f.parquet'");
        changeFooter(footer -> {
            footer.setCreated_by(writer);
            // As signed bytes, 200 is less than 100.
            byte[] least = chunk(footer).getStatistics().getMin_value();
            least[least.length - 1] = (byte) 200;
            chunk(footer).getStatistics().setMin_value(least);
        });
        assertThat(sql.rows("SELECT count(*) FROM '@/f.parquet' WHERE v = 1.00"))
                .containsExactly(found);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet-mr", "parquet-mr version 1.2.8 (build 1f)", "parquet-mr version 1.2.5-cdh4"})
    void aSizeMayLeaveOutTheDictionaryHeader(String writer) throws IOException {
        sql.rows("COPY (SELECT i % 3 AS v, [i % 2] AS l FROM range(1000) t(i)) TO '@/f.parquet'");
        changeFooter(footer -> footer.getRow_groups().getFirst().getColumns().forEach(column -> {
            column.getMeta_data().setTotal_compressed_size(column.getMeta_data().getTotal_compressed_size() - 13);
        }));
        String query = "SELECT sum(v), sum(l[1]) FROM '@/f.parquet'";
        assertThatThrownBy(() -> sql.rows(query)).hasMessageContaining("f.parquet");
        changeFooter(footer -> footer.setCreated_by(writer));
        assertThat(sql.rows(query)).containsExactly("999|500");
    }

    @Test
    void everyOldDayIsRebased() {
        Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
        sql.rows("COPY (SELECT DATE '1970-01-01' + i::INTEGER AS d FROM range(-900000, -140000) t(i)) TO '@/f.parquet'"
                + " (KV_METADATA {" + LEGACY + "})");
        List<String> days = sql.rows("SELECT d - DATE '1970-01-01' FROM '@/f.parquet'");
        List<String> expected = new ArrayList<>();
        for (long day = -900_000; day < -140_000; day++) {
            hybrid.setTimeInMillis(day * 86_400_000);
            expected.add(Long.toString(local(hybrid).toLocalDate().toEpochDay()));
        }
        assertThat(days).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/Los_Angeles", "Europe/Paris", "Asia/Kolkata", "Asia/Manila", "GMT+08:00"})
    void aTimestampKeepsItsLocalTime(String zone) {
        Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(zone));
        Random random = new Random(1);
        List<Long> stored = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int row = 0; row < 600; row++) {
            hybrid.setTimeInMillis(
                    1000 * random.nextLong(row % 2 == 0 ? -70_000_000_000L : -4_000_000_000L, -2_209_000_000L));
            stored.add(hybrid.getTimeInMillis() * 1000 + 7);
            long second = local(hybrid)
                    .atZone(ZoneId.of(zone))
                    .withLaterOffsetAtOverlap()
                    .toEpochSecond();
            expected.add(Long.toString(second * 1_000_000 + 7));
        }
        sql.rows("SET TimeZone = 'UTC'");
        sql.rows(
                "COPY (SELECT make_timestamp(unnest(" + stored + "))::TIMESTAMPTZ AS t) TO '@/f.parquet' (KV_METADATA {"
                        + LEGACY + ", 'org.apache.spark.timeZone': '" + zone + "'})");
        assertThat(sql.rows("SELECT epoch_us(t) FROM '@/f.parquet'")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "2.4.8, '', 1500-06-01",
        "3.0.3, '', 1500-06-01",
        "3.1.0, '', 1500-06-11",
        "4.0.0, legacyDateTime, 1500-06-11",
        "4.0.0, legacyINT96, 1500-06-01"
    })
    void int96HasAMarkOfItsOwn(String version, String mark, String day) throws IOException {
        byte[] value = ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(8, (int) LocalDate.of(1500, 6, 11).toEpochDay() + 2_440_588)
                .array();
        CraftedFile file = new CraftedFile(Physical.INT96).page(1, Encoding.PLAIN, value);
        file.footer.setKey_value_metadata(List.of(
                new KeyValue("org.apache.spark.version").setValue(version),
                new KeyValue("org.apache.spark.timeZone").setValue("UTC"),
                new KeyValue("org.apache.spark." + mark)));
        file.open(folder);
        assertThat(sql.rows("FROM '@/*.parquet'")).containsExactly(day + " 00:00:00");
    }

    @Test
    void conditionsAndNestedValuesSeeTheRebasedDates() {
        sql.rows("""
                COPY (SELECT d, {d: d} AS s, [d, NULL] AS l, d::TIMESTAMP AS local
                FROM (SELECT unnest([DATE '1500-06-11', NULL, DATE '2000-01-01']) AS d FROM range(50)))
                TO '@/f.parquet' (KV_METADATA {'org.apache.spark.version': '2.4.8'})""");
        assertThat(sql.rows("SELECT DISTINCT * FROM '@/f.parquet' WHERE d = '1500-06-01' AND s.d < '1500-06-02'"))
                .containsExactly("1500-06-01|{'d': 1500-06-01}|[1500-06-01, NULL]|1500-06-11 00:00:00");
        assertThat(sql.rows("SELECT min(d), max(d), count(d) FROM '@/f.parquet'"))
                .containsExactly("1500-06-01|2000-01-01|100");
    }

    @Test
    void modernDatesKeepTheirBounds() throws IOException {
        sql.rows("COPY (SELECT DATE '2000-01-01' AS d) TO '@/f.parquet' (KV_METADATA {" + LEGACY + "})");
        assertThat(Tables.open(folder.resolve("f.parquet"))
                        .statistics(0)
                        .minimum()
                        .bits())
                .isEqualTo(LocalDate.of(2000, 1, 1).toEpochDay());
    }

    /** A Julian 29 February that the Gregorian calendar lacks becomes 1 March. */
    private static LocalDateTime local(Calendar hybrid) {
        int year = hybrid.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - hybrid.get(Calendar.YEAR)
                : hybrid.get(Calendar.YEAR);
        return LocalDate.of(year, hybrid.get(Calendar.MONTH) + 1, 1)
                .plusDays(hybrid.get(Calendar.DAY_OF_MONTH) - 1)
                .atTime(hybrid.get(Calendar.HOUR_OF_DAY), hybrid.get(Calendar.MINUTE), hybrid.get(Calendar.SECOND));
    }

    private static ColumnMetaData chunk(FileMetaData footer) {
        return footer.getRow_groups().getFirst().getColumns().getFirst().getMeta_data();
    }

    private void changeFooter(Consumer<FileMetaData> change) throws IOException {
        Path file = folder.resolve("f.parquet");
        byte[] bytes = Files.readAllBytes(file);
        int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
        int start = bytes.length - 8 - length;
        FileMetaData footer = new FileMetaData();
        Thrift.decode(Arrays.copyOfRange(bytes, start, bytes.length), length, footer);
        change.accept(footer);
        byte[] encoded = Thrift.encode(footer);
        Files.write(
                file,
                CraftedFile.join(Arrays.copyOf(bytes, start), encoded, CraftedFile.ints(encoded.length, Footer.MAGIC)));
    }
}
