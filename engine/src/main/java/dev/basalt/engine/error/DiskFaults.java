package dev.basalt.engine.error;

import java.io.IOException;

/** Lets a test fail any step of writing or reading a file that Basalt makes. */
public final class DiskFaults {
    private static volatile Fault fault = () -> {};

    /** What happens before each step. */
    public interface Fault {
        void strike() throws IOException;
    }

    private DiskFaults() {}

    public static void inject(Fault next) {
        fault = next;
    }

    public static void beforeStep() throws IOException {
        fault.strike();
    }
}
