package dev.basalt.engine.execute.join.build;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Where a join table's building steps run: among a query's steps, or at once on one thread for a spilled partition. */
public interface BuildSteps {
    void serial(Runnable work);

    void parallel(IntSupplier pieces, Supplier<IntConsumer> workers);

    /** Steps of the query, which do nothing unless they are still {@code wanted} when their turn comes. */
    static BuildSteps scheduled(QueryContext context, Profile profile, BooleanSupplier wanted) {
        return new BuildSteps() {
            @Override
            public void serial(Runnable work) {
                context.addStep(profile, () -> {
                    if (wanted.getAsBoolean()) {
                        work.run();
                    }
                });
            }

            @Override
            public void parallel(IntSupplier pieces, Supplier<IntConsumer> workers) {
                context.addParallelStep(profile, () -> wanted.getAsBoolean() ? pieces.getAsInt() : 0, workers);
            }
        };
    }

    static BuildSteps immediate() {
        return new BuildSteps() {
            @Override
            public void serial(Runnable work) {
                work.run();
            }

            @Override
            public void parallel(IntSupplier pieces, Supplier<IntConsumer> workers) {
                IntConsumer worker = workers.get();
                for (int piece = 0, count = pieces.getAsInt(); piece < count; piece++) {
                    TaskContext.checkpoint();
                    worker.accept(piece);
                }
            }
        };
    }
}
