package dev.basalt.engine.context;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class DaemonThreadsTest {
    private static final InheritableThreadLocal<String> USER = new InheritableThreadLocal<>();

    @Test
    void aThreadHasNoneOfItsCallersThreadLocals() throws InterruptedException {
        AtomicReference<String> seen = new AtomicReference<>("not run");
        USER.set("caller");
        Thread thread = new DaemonThreads("basalt-test").newThread(() -> seen.set(USER.get()));
        USER.remove();
        thread.start();
        thread.join();
        assertThat(seen).hasNullValue();
        assertThat(thread.isDaemon()).isTrue();
        assertThat(thread.getName()).isEqualTo("basalt-test");
        assertThat(thread.getContextClassLoader()).isSameAs(DaemonThreads.class.getClassLoader());
    }
}
