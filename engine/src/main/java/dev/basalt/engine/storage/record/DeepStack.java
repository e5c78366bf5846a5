package dev.basalt.engine.storage.record;

import dev.basalt.engine.context.DaemonThreads;
import dev.basalt.engine.error.BasaltException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Prints and parses definitions that are nested more deeply than the stack of whichever thread commits, closes or follows the log. */
final class DeepStack {
    private static final DaemonThreads THREADS = new DaemonThreads("basalt-definition", 16 << 20);

    private DeepStack() {}

    /** The work must have no effects, since it is done again on a large stack if it overflows this one. */
    static <T> T call(Supplier<T> work) {
        try {
            return work.get();
        } catch (StackOverflowError overflow) {
            try {
                return CompletableFuture.supplyAsync(
                                work, task -> THREADS.newThread(task).start())
                        .join();
            } catch (CompletionException failed) {
                throw BasaltException.from(failed.getCause() == null ? failed : failed.getCause());
            }
        }
    }
}
