package dev.basalt.engine.execute.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeyValuesTest {
    private static final List<SortKey> KEYS = List.of(SortKey.ascending(new Column(1, "s", Type.VARCHAR)));

    private int reads;

    @Test
    void onlyTheStartOfALongKeyStays() {
        assertThat(cut("abcdefgh").values()).containsExactly(Value.of("abcd"));
    }

    @Test
    void theRestIsReadOnlyIfTheStartsTie() {
        assertThat(cut("abcdefgh").compareTo(cut("abxdefgh"), KEYS)).isNegative();
        assertThat(reads).isZero();
        assertThat(cut("abcdefgz").compareTo(cut("abcdefgh"), KEYS)).isPositive();
        assertThat(cut("abcdefgh").compareTo(cut("abcd"), KEYS)).isPositive();
        assertThat(reads).isEqualTo(3);
    }

    private KeyValues cut(String text) {
        List<Value> whole = List.of(Value.of(text));
        return KeyValues.startOf(whole, 4, () -> {
            reads++;
            return whole;
        });
    }
}
