package dev.basalt.spark.filter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.vector.Value;
import dev.basalt.spark.filter.FilterRegistry.Party;
import dev.basalt.spark.task.Wire;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FilterRegistryTest {
    private static final Party BUILD = new Party(1, 2);
    private static final Party SCAN = new Party(2, 3);

    @Test
    void aTaskThatReportsTwiceDoesNotStandInForAnother() {
        try (FilterRegistry registry = FilterRegistry.open()) {
            registry.expectParts(7, BUILD);
            registry.report(7, 0, keys(1));
            registry.report(7, 0, keys(1));
            assertThat(registry.consume(7, SCAN)).isNull();
            registry.report(7, 1, keys(5));
            assertThat(registry.consume(7, SCAN)).isEqualTo(keys(1).merge(keys(5)));
        }
    }

    @Test
    void eachTaskGetsTheTightestBoundOfItsOwnQueryAndStage() {
        try (FilterRegistry registry = FilterRegistry.open();
                FilterRegistry other = FilterRegistry.open()) {
            registry.expectBounds(7, SCAN);
            other.expectBounds(7, SCAN);
            assertThat(send(registry, SCAN, Map.of(7, upTo(10)))).isEqualTo(Map.of(7, upTo(10)));
            assertThat(send(registry, SCAN, Map.of(7, upTo(30)))).isEqualTo(Map.of(7, upTo(10)));
            assertThat(send(registry, BUILD, Map.of(7, upTo(2)))).isEmpty();
            assertThat(send(registry, SCAN, Map.of())).isEqualTo(Map.of(7, upTo(10)));
            assertThat(send(other, SCAN, Map.of())).isEmpty();
        }
    }

    private static Map<Integer, KeyFilter> send(FilterRegistry registry, Party from, Map<Integer, KeyFilter> bounds) {
        return Wire.read(
                        FilterRegistry.exchange(
                                Wire.write(new LiveBounds.Message(registry.query(), from.stage(), bounds))),
                        LiveBounds.Message.class)
                .bounds();
    }

    private static KeyFilter keys(long key) {
        return KeyFilter.of(List.of(Value.of(key)), false);
    }

    private static KeyFilter upTo(long bound) {
        return KeyFilter.bounded(Value.of(bound), true, false);
    }
}
