package dev.basalt.engine.vector;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ViewsTest {
    @Test
    void longStringsDifferByAnyOneByteAfterThePrefix() {
        for (int length = Views.MAX_INLINE + 1; length < 40; length++) {
            byte[][] buffers = {new byte[length], new byte[length + 1]};
            long head = Views.head(buffers[0], 0, length);
            for (int at = Integer.BYTES; at < length; at++) {
                assertThat(Views.equalTails(head, Views.location(0, 0), buffers, Views.location(1, 1), buffers))
                        .isTrue();
                buffers[0][at] = 1;
                assertThat(Views.equalTails(head, Views.location(0, 0), buffers, Views.location(1, 1), buffers))
                        .isFalse();
                buffers[0][at] = 0;
            }
        }
    }
}
