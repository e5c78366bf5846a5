package dev.basalt.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work whose usual batch would be larger than the heap, in a JVM of its own with default settings. */
@Tag("slow")
class SmallHeapTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"expressions", "operators", "files", "wide"})
    void answers(String script) throws IOException, InterruptedException {
        run(SmallHeapScript.class, script);
    }

    @Test
    void theHeapHoldsNoMoreThanTheBudgetCounts() throws IOException, InterruptedException {
        run(HeapComparison.class, "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"databases", "cores"})
    void fitsWithMany(String what) throws IOException, InterruptedException {
        run(CrowdedHost.class, what);
    }

    @Test
    void statementsEndInAHeapThatTheHostHasFilled() throws IOException, InterruptedException {
        run(CrowdedHost.class, "full", "-XX:-ExitOnOutOfMemoryError");
    }

    private void run(Class<?> main, String argument) throws IOException, InterruptedException {
        run(main, argument, "-XX:+ExitOnOutOfMemoryError");
    }

    private void run(Class<?> main, String argument, String onFullHeap) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "-XX:+UseG1GC",
                        onFullHeap,
                        // A full collection then leaves no garbage behind.
                        "-XX:MarkSweepDeadRatio=0",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        argument)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertTrue(process.waitFor(5, TimeUnit.MINUTES), "the JVM hangs");
            assertEquals(0, process.exitValue(), Files.readString(log));
        } finally {
            process.destroyForcibly();
        }
    }
}
