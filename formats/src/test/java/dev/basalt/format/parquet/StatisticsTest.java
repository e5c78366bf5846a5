package dev.basalt.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.plan.source.ColumnFacts;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.parquet.footer.Physical;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatisticsTest {
    @TempDir
    Path folder;

    @Test
    void aFloatingMaximumNeedsNanRuledOut() throws IOException {
        assertBounds(file(Physical.FLOAT, floats(1, 2)), Value.of(1f), null);
        assertBounds(file(Physical.FLOAT, floats(1, 2).setNan_count(1)), Value.of(1f), null);
        assertBounds(file(Physical.FLOAT, floats(1, 2).setNan_count(0)), Value.of(1f), Value.of(2f));
        assertBounds(file(Physical.FLOAT, floats(1, Float.NaN)), null, null);
    }

    @Test
    void eitherZeroStandsForBoth() throws IOException {
        assertBounds(file(Physical.FLOAT, floats(0f, -0f).setNan_count(0)), Value.of(-0f), Value.of(0f));
    }

    @Test
    void oldBoundsHoldOnlyInSignedOrder() throws IOException {
        Statistics old = new Statistics().setMin(CraftedFile.ints(1)).setMax(CraftedFile.ints(5));
        assertBounds(file(Physical.INT32, old), Value.of(1), Value.of(5));
        assertBounds(file(Physical.BYTE_ARRAY, old), null, null);
        CraftedFile unsigned = file(Physical.INT32, old);
        unsigned.element.setConverted_type(ConvertedType.UINT_32);
        assertBounds(unsigned, null, null);
    }

    @Test
    void unsignedBoundsNeedAColumnOrder() throws IOException {
        CraftedFile file = file(Physical.INT32, integers(1, -1));
        file.element.setConverted_type(ConvertedType.UINT_32);
        assertBounds(file, Value.ofBits(Type.UINTEGER, 1), Value.ofBits(Type.UINTEGER, 0xFFFF_FFFFL));
        file.footer.unsetColumn_orders();
        assertBounds(file, null, null);
    }

    @Test
    void impossibleBoundsAreIgnored() throws IOException {
        assertBounds(file(Physical.INT32, integers(5, 1)), null, null);
        assertBounds(file(Physical.INT64, integers(1, 5)), null, null);
        CraftedFile tiny = file(Physical.INT32, integers(1, 300));
        tiny.element.setConverted_type(ConvertedType.INT_8);
        assertBounds(tiny, Value.ofBits(Type.TINYINT, 1), null);
    }

    @Test
    void nullsAreRuledOutOnlyByACount() throws IOException {
        assertThat(statistics(file(Physical.INT32, integers(1, 2))).mayHaveNulls())
                .isTrue();
        assertThat(statistics(file(Physical.INT32, integers(1, 2).setNull_count(0)))
                        .mayHaveNulls())
                .isFalse();
        assertThat(statistics(file(Physical.INT32, new Statistics().setNull_count(1)))
                        .mayHaveValues())
                .isTrue();
        assertThat(statistics(file(Physical.INT32, new Statistics().setNull_count(2)))
                        .mayHaveValues())
                .isFalse();
    }

    private static Statistics integers(int minimum, int maximum) {
        return new Statistics().setMin_value(CraftedFile.ints(minimum)).setMax_value(CraftedFile.ints(maximum));
    }

    private static Statistics floats(float minimum, float maximum) {
        return integers(Float.floatToRawIntBits(minimum), Float.floatToRawIntBits(maximum));
    }

    private static CraftedFile file(Physical physical, Statistics statistics) {
        CraftedFile file = new CraftedFile(physical).page(2, Encoding.PLAIN, new byte[16]);
        file.chunk.setStatistics(statistics);
        return file;
    }

    @Test
    void onlyBoundsCalledExactAndCountedNullsAreFacts() throws IOException {
        assertThat(file(Physical.INT32, integers(1, 5)).open(folder).facts(0)).isEqualTo(ColumnFacts.UNKNOWN);
        Statistics flagged =
                integers(1, 5).setNull_count(1).setIs_min_value_exact(true).setIs_max_value_exact(false);
        assertThat(file(Physical.INT32, flagged).open(folder).facts(0))
                .isEqualTo(new ColumnFacts(1L, Value.of(1), null));
        assertThat(file(Physical.FLOAT, floats(1, 2).setIs_min_value_exact(true))
                        .open(folder)
                        .facts(0)
                        .minimum())
                .isNull();
    }

    private ColumnStatistics statistics(CraftedFile file) throws IOException {
        return file.open(folder).statistics(0, 0);
    }

    private void assertBounds(CraftedFile file, Value minimum, Value maximum) throws IOException {
        ColumnStatistics statistics = statistics(file);
        assertThat(statistics.minimum()).isEqualTo(minimum);
        assertThat(statistics.maximum()).isEqualTo(maximum);
    }
}
