package dev.basalt.spark.filter;

import dev.basalt.engine.context.DaemonThreads;
import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.spark.task.Wire;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An executor's connection to the driver's registry. A thread of its own sends each running task's top-N and min/max bounds, and
 * tightens them by the reply, so that no task ever waits. A bound that is late or lost only prunes less.
 */
public final class LiveBounds implements AutoCloseable {
    private static final long PERIOD_MILLIS = 20;

    private static volatile @Nullable LiveBounds installed;

    private final Driver driver;
    private final ScheduledExecutorService courier =
            Executors.newSingleThreadScheduledExecutor(new DaemonThreads("basalt-bounds"));

    /** Sends a message to {@link FilterRegistry#exchange}, and waits for the reply. */
    public interface Driver {
        byte[] ask(byte[] message) throws Exception;
    }

    record Message(long query, int stage, Map<Integer, KeyFilter> bounds) implements Serializable {}

    private LiveBounds(Driver driver) {
        this.driver = driver;
    }

    public static LiveBounds install(Driver driver) {
        LiveBounds line = new LiveBounds(driver);
        installed = line;
        return line;
    }

    /** Shares a task's bounds, if the plugin is installed, until the returned {@code Runnable} is called. */
    public static Runnable share(long query, int stage, List<Integer> ids, DynamicFilters filters) {
        LiveBounds line = installed;
        if (line == null || ids.isEmpty()) {
            return () -> {};
        }
        Runnable swap = () -> line.swap(query, stage, ids, filters);
        Future<?> repeating = line.courier.scheduleWithFixedDelay(swap, 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
        return () -> {
            repeating.cancel(false);
            line.courier.execute(swap);
        };
    }

    @Override
    public void close() {
        installed = null;
        courier.shutdownNow();
    }

    private void swap(long query, int stage, List<Integer> ids, DynamicFilters filters) {
        Map<Integer, KeyFilter> own = new HashMap<>();
        for (int id : ids) {
            KeyFilter bound = filters.get(id);
            if (bound != null) {
                own.put(id, bound);
            }
        }
        try {
            Wire.read(driver.ask(Wire.write(new Message(query, stage, own))), Message.class)
                    .bounds()
                    .forEach(filters::tighten);
        } catch (Exception unreachable) {
            System.getLogger(LiveBounds.class.getName())
                    .log(System.Logger.Level.DEBUG, "bounds were not exchanged", unreachable);
        }
    }
}
