package dev.basalt.engine.execute.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** The clock moves only by what each piece of work says that it costs. */
class CriticalPathTest {
    private final AtomicLong clock = new AtomicLong();
    private final CriticalPath path = new CriticalPath(clock::get);
    private final QueryContext context = new QueryContext(
            new ExecutionOptions(3, 64, 3, 1 << 20, "", false), new MemoryBudget(1 << 28), Kernels.scalar(), plan -> 1);
    private final StepGraph steps = context.steps();

    @Test
    void stepWaitsForTheLongestTaskOfTheLongestBranch() {
        Step wide = steps.add(work(1, 10, 30, 20));
        Step narrow = steps.add(work(2, 25));
        Step last = steps.add(work(4, 5, 5));
        last.waitForEndOf(wide);
        last.waitForEndOf(narrow);
        run();
        assertThat(path.workNanos()).isEqualTo(61 + 27 + 14);
        assertThat(path.lengthNanos()).isEqualTo(1 + 30 + 4 + 5);
    }

    @Test
    void waitingForAStartLeavesTheTasksOut() {
        Step first = steps.add(work(3, 10));
        steps.add(work(0, 50)).waitForStartOf(first);
        run();
        assertThat(path.lengthNanos()).isEqualTo(3 + 50);
    }

    @Test
    void sequelTakesItsStepsPlace() {
        StepGraph sequel = new StepGraph();
        sequel.add(work(0, 7, 8));
        sequel.append(work(2));
        steps.add(work(0, 100));
        steps.append(() -> new Step.Launch(List.of(), sequel));
        steps.append(work(0, 1));
        run();
        assertThat(path.workNanos()).isEqualTo(118);
        assertThat(path.lengthNanos()).isEqualTo(100 + 8 + 2 + 1);
    }

    private Step.Work work(long start, long... tasks) {
        return () -> {
            clock.addAndGet(start);
            return new Step.Launch(Arrays.stream(tasks).mapToObj(this::task).toList(), null);
        };
    }

    /** It yields after each unit, so that the slices of different tasks alternate. */
    private Task task(long cost) {
        AtomicLong left = new AtomicLong(cost);
        return (deadline, resume) -> {
            clock.incrementAndGet();
            return left.decrementAndGet() == 0 ? Task.Outcome.FINISHED : Task.Outcome.YIELDED;
        };
    }

    private void run() {
        context.measureIn(path);
        Queue<TimeSlice> slices = new ArrayDeque<>();
        new Scheduler(context, slices::add, failure -> assertThat(failure).isNull()).start();
        for (TimeSlice slice = slices.poll(); slice != null; slice = slices.poll()) {
            if (slice.run(System.nanoTime())) {
                slices.add(slice);
            }
        }
    }
}
