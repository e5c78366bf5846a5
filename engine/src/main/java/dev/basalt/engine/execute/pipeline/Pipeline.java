package dev.basalt.engine.execute.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A running pipeline, as its tasks share it.
 *
 * @param firstOrder the position of its first morsel among all that reach the sink
 * @param tasks how many of its tasks still take morsels
 */
record Pipeline(
        Head head,
        List<Stage> stages,
        Sink sink,
        Profile sinkProfile,
        int firstOrder,
        int morsels,
        AtomicInteger nextMorsel,
        AtomicInteger tasks) {
    /**
     * An operator between source and sink.
     *
     * @param turns present if it must see the rows in order
     * @param before the stage whose output it takes, if that is not the source
     */
    record Stage(
            Supplier<Transform> transforms,
            Profile profile,
            @Nullable Turns turns,
            @Nullable Stage before) {}

    /** A step that must end before a pipeline starts, in a list of such. */
    record Wait(Step step, @Nullable Wait others) {}

    /**
     * All but the sink.
     *
     * @param follows how many of the heads just before it in its flow must end before it starts
     */
    record Head(
            Source source,
            Profile profile,
            @Nullable Stage last,
            @Nullable Wait waits,
            int follows) {
        Head then(Supplier<Transform> transforms, Profile of, @Nullable Turns turns) {
            return new Head(source, profile, new Stage(transforms, of, turns, last), waits, follows);
        }

        Head after(Step step) {
            return new Head(source, profile, last, new Wait(step, waits), follows);
        }

        Head following(int heads) {
            return new Head(source, profile, last, waits, heads);
        }

        List<Stage> stages() {
            List<Stage> stages = new ArrayList<>();
            for (Stage stage = last; stage != null; stage = stage.before) {
                stages.add(stage);
            }
            return List.copyOf(stages.reversed());
        }

        /** Whether an operator on the way wants no more rows. */
        boolean isSatisfied() {
            Stage stage = last;
            while (stage != null && (stage.turns == null || !stage.turns.isSatisfied())) {
                stage = stage.before;
            }
            return stage != null;
        }
    }
}
