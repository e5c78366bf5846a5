package dev.basalt.format.storage;

import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Reads a file for which each request is slow. Expected ranges that lie close together are fetched as one, and several
 * requests are under way at once. A reader that goes straight on is read ahead of.
 */
public final class RemoteInput implements Storage.Input {
    /** A gap of this size takes less time to fetch than another request does to start. */
    private static final int LARGEST_GAP = 1 << 19;

    private static final int SMALLEST_SPAN = 1 << 16;
    private static final int MOST_BYTES = 32 << 20;

    /** The share of the memory limit that the inputs of all cores may hold. */
    private static final int LIMITS_PER_BUFFERS = 8;

    private static final int MOST_REQUESTS = 8;
    private static final int CHECK_MILLIS = 20;

    private final long size;
    private final Fetcher fetcher;
    private final Reservation memory;
    private final int mostBytes;
    private final int largestSpan;
    private final Semaphore requests = new Semaphore(MOST_REQUESTS, true);

    /** The ends of the spans, by their starts. They do not overlap. */
    private final NavigableMap<Long, Long> spans = new TreeMap<>();

    /** The spans that have been asked for, the one that was used longest ago first. */
    private final LinkedHashMap<Storage.Range, Future<byte[]>> fetched = new LinkedHashMap<>(16, 0.75f, true);

    private boolean expectedUnasked;
    private long lastEnd = -1;

    /** Fetches exactly a range, with retries. Threads may call it together. */
    public interface Fetcher {
        byte[] fetch(Storage.Range range);
    }

    public RemoteInput(long size, Fetcher fetcher) {
        this.size = size;
        this.fetcher = fetcher;
        MemoryBudget budget = TaskContext.budget();
        this.memory = budget.open(MemoryTag.SCAN, "reading a remote file");
        this.mostBytes = Math.clamp(
                budget.limit() / LIMITS_PER_BUFFERS / Runtime.getRuntime().availableProcessors(),
                MOST_REQUESTS * SMALLEST_SPAN,
                MOST_BYTES);
        this.largestSpan = mostBytes / MOST_REQUESTS;
    }

    @Override
    public void expect(Supplier<List<Storage.Range>> ranges) {
        close();
        for (Storage.Range range : ranges.get().stream()
                .sorted(Comparator.comparingLong(Storage.Range::start))
                .toList()) {
            Map.Entry<Long, Long> last = spans.lastEntry();
            long start = last == null || range.start() - last.getValue() > LARGEST_GAP ? range.start() : last.getKey();
            for (long end = Math.min(range.end(), size);
                    start < end && (last == null || end > last.getValue());
                    start += largestSpan) {
                spans.put(start, Math.min(end, start + largestSpan));
            }
        }
        expectedUnasked = true;
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        if (position < 0 || length > size - position) {
            throw new IllegalArgumentException("a read past the file's end");
        }
        for (int done = 0; done < length; ) {
            long at = position + done;
            Storage.Range span = spanAt(at, length - done);
            int count = (int) Math.min(length - done, span.end() - at);
            System.arraycopy(await(request(span)), (int) (at - span.start()), into, offset + done, count);
            done += count;
        }
    }

    @Override
    public void close() {
        fetched.values().forEach(request -> request.cancel(true));
        fetched.clear();
        spans.clear();
        memory.close();
        lastEnd = -1;
    }

    private Storage.Range spanAt(long position, int wanted) {
        Map.Entry<Long, Long> known = spans.floorEntry(position);
        if (known == null || known.getValue() <= position) {
            boolean goesOn = position == lastEnd;
            Storage.Range span =
                    addSpan(position, goesOn ? largestSpan : Math.clamp(wanted, SMALLEST_SPAN, largestSpan));
            if (goesOn && span.end() < size && !spans.containsKey(span.end())) {
                Future<byte[]> unused = request(span);
                Future<byte[]> ignored = request(addSpan(span.end(), largestSpan));
            }
            return span;
        }
        if (expectedUnasked && !fetched.containsKey(rangeOf(known))) {
            expectedUnasked = false;
            Future<byte[]> unusedFirst = request(rangeOf(known));
            for (Map.Entry<Long, Long> span : spans.entrySet()) {
                if (memory.held() + span.getValue() - span.getKey() <= mostBytes) {
                    Future<byte[]> unusedNext = request(rangeOf(span));
                }
            }
        }
        return rangeOf(known);
    }

    private Storage.Range addSpan(long start, int length) {
        lastEnd = Math.min(start + length, Objects.requireNonNullElse(spans.higherKey(start), size));
        spans.put(start, lastEnd);
        return new Storage.Range(start, lastEnd);
    }

    private Future<byte[]> request(Storage.Range span) {
        Future<byte[]> known = fetched.get(span);
        if (known != null) {
            return known;
        }
        while (memory.held() + span.end() - span.start() > mostBytes) {
            Map.Entry<Storage.Range, Future<byte[]>> oldest = fetched.pollFirstEntry();
            oldest.getValue().cancel(true);
            memory.shrink(oldest.getKey().end() - oldest.getKey().start());
        }
        memory.grow(span.end() - span.start());
        Supplier<byte[]> fetch = TaskContext.handOver(() -> fetcher.fetch(span));
        FutureTask<byte[]> task = new FutureTask<>(() -> {
            requests.acquire();
            try {
                return fetch.get();
            } finally {
                requests.release();
            }
        });
        fetched.put(span, task);
        Thread.startVirtualThread(task);
        return task;
    }

    /** Makes a slow call on another thread, so that cancelling the statement need not wait for it. */
    public static <T> T patiently(Supplier<T> call) {
        FutureTask<T> task = new FutureTask<>(TaskContext.handOver(call)::get);
        Thread.startVirtualThread(task);
        try {
            return await(task);
        } finally {
            task.cancel(true);
        }
    }

    private static <T> T await(Future<T> request) {
        return request.isDone() ? poll(request) : Blocking.call(() -> poll(request));
    }

    private static <T> T poll(Future<T> request) {
        while (true) {
            try {
                return request.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                TaskContext.checkpoint();
            } catch (ExecutionException e) {
                throw BasaltException.from(Objects.requireNonNullElse(e.getCause(), e));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw ErrorCode.CANCELLED.error("the thread was interrupted", e);
            }
        }
    }

    private static Storage.Range rangeOf(Map.Entry<Long, Long> span) {
        return new Storage.Range(span.getKey(), span.getValue());
    }
}
