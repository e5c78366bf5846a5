package dev.basalt.engine.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.type.Layout;
import org.junit.jupiter.api.Test;

class ValidityTest {
    @Test
    void rowsThatAreAddedAfterAGatherAreNotNull() {
        FlatVector source = FlatVector.create(Layout.LONG, 8);
        source.setNull(0);
        FlatVector target = FlatVector.create(Layout.LONG, 8);
        target.gather(source, new int[] {1, 0}, 2);
        target.copy(source, 2, 2, 3);
        assertThat(target.isNull(1)).isTrue();
        assertThat(Validity.countValid(target.validity(), 5)).isEqualTo(4);
    }
}
