package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.vector.Batch;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The start of a pipeline. Its rows come in numbered morsels, each read by one thread; their order is the rows' order. */
public interface Source {
    /** Asked once, when all the steps before this pipeline have run. */
    int morsels();

    Reader open();

    /** A source whose pipeline runs again and again, for as long as it has more rows and the sink has use for them. */
    interface Instalments extends Source {
        boolean hasMore();

        /** Plans the steps that make the next instalment. */
        StepGraph prepareMore();
    }

    /** One task's view of the source. */
    interface Reader extends AutoCloseable {
        void start(int morsel);

        /** The morsel's next batch, which may be empty, or null at its end. */
        @Nullable
        Batch next();

        @Override
        default void close() {}
    }

    /** The source that is chosen when the steps before its pipeline have run; null stands for one without rows. */
    static Source later(Supplier<@Nullable Source> choice) {
        return new Source() {
            private @Nullable Source chosen;

            @Override
            public int morsels() {
                chosen = choice.get();
                return chosen == null ? 0 : chosen.morsels();
            }

            @Override
            public Reader open() {
                return Objects.requireNonNull(chosen).open();
            }
        };
    }
}
