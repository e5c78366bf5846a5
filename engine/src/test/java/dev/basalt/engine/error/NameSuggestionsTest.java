package dev.basalt.engine.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameSuggestionsTest {
    private static final List<String> NAMES = List.of("origin", "Delay", "delays", "l_shipdate", "x");

    @ParameterizedTest
    @CsvSource({"orign,origin", "DELYA,Delay", "delayss,delays", "ship,l_shipdate"})
    void suggestsTheNearestName(String wrong, String meant) {
        assertThat(NameSuggestions.suggestion(wrong, NAMES)).isEqualTo(" Did you mean \"" + meant + "\"?");
    }

    @ParameterizedTest
    @CsvSource({"y", "distance", "''"})
    void suggestsNothingThatIsFar(String wrong) {
        assertThat(NameSuggestions.suggestion(wrong, NAMES)).isEmpty();
    }
}
