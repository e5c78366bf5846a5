package dev.basalt.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;

/** Shows on standard error how far a long statement has come, and leaves no trace. Only a smart screen gets one. */
final class ProgressBar implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final Duration FRAME = Duration.ofMillis(100);
    private static final int MAX_CELLS = 40;
    private static final String EIGHTHS = " ▏▎▍▌▋▊▉█";
    private static final String ERASE_REST = "\033[K";

    private final Screen screen;
    private final PrintWriter err;
    private final DoubleSupplier progress;
    private final long start = System.nanoTime();
    private final CountDownLatch closed = new CountDownLatch(1);
    private boolean shown;

    ProgressBar(Screen screen, PrintWriter err, DoubleSupplier progress) {
        this.screen = screen;
        this.err = err;
        this.progress = progress;
        if (screen.smart()) {
            Thread.ofPlatform().daemon().name("basalt-progress").start(this::animate);
        }
    }

    /** A line that is shorter than the screen, since one that wraps could not be drawn over. */
    static String line(double fraction, Duration elapsed, int width) {
        String figures = String.format(Locale.ROOT, " %3d%%  %.1f s", (int) (fraction * 100), elapsed.toMillis() / 1e3);
        int cells = Math.min(MAX_CELLS, width - figures.length() - 3);
        if (cells < 1) {
            return "";
        }
        int eighths = (int) (fraction * cells * 8);
        StringBuilder bar = new StringBuilder("▕");
        for (int cell = 0; cell < cells; cell++) {
            bar.append(EIGHTHS.charAt(Math.clamp(eighths - 8L * cell, 0, 8)));
        }
        return bar.append('▏').append(figures).toString();
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        if (shown) {
            shown = false;
            err.append("\r" + ERASE_REST).flush();
        }
    }

    private void animate() {
        try {
            for (Duration pause = PATIENCE; !closed.await(pause.toMillis(), TimeUnit.MILLISECONDS); pause = FRAME) {
                draw();
            }
        } catch (InterruptedException ignored) {
            close();
        }
    }

    private synchronized void draw() {
        if (closed.getCount() > 0) {
            shown = true;
            String line = line(progress.getAsDouble(), Duration.ofNanos(System.nanoTime() - start), screen.width());
            err.append("\r" + line + ERASE_REST).flush();
        }
    }
}
