package dev.basalt.engine.execute.window.range;

import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.execute.window.function.RankingFunctions;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/** A ranking function, with the counts that it needs of rows that are not loaded. */
final class CarriedRanking implements CarriedCall {
    private final WindowCall call;
    private final Carry<Long> before;
    private final @Nullable Carry<Long> peers;
    private final @Nullable Carry<Long> after;

    private interface Count extends Carry.Sum<Long> {
        @Override
        default Long nothing() {
            return 0L;
        }

        @Override
        default Long add(Long earlier, Long later) {
            return earlier + later;
        }
    }

    CarriedRanking(WindowCall call, Carry.Maker carries) {
        Count rows = (workspace, from, to) -> (long) to - from;
        Count peerGroups = (space, from, to) ->
                (long) space.peers.ofRow()[to] - space.peers.ofRow()[from];
        WindowFunction function = call.function();
        this.call = call;
        this.before = carries.make(
                Carry.Side.BEFORE,
                space -> space.partitions,
                function == WindowFunction.DENSE_RANK ? peerGroups : rows);
        this.peers = switch (function) {
            case RANK, PERCENT_RANK -> carries.make(Carry.Side.BEFORE, space -> space.peers, rows);
            case CUME_DIST -> carries.make(Carry.Side.AFTER, space -> space.peers, rows);
            default -> null;
        };
        this.after = switch (function) {
            case PERCENT_RANK, CUME_DIST, NTILE -> carries.make(Carry.Side.AFTER, space -> space.partitions, rows);
            default -> null;
        };
    }

    @Override
    public FlatVector compute(WindowWorkArea space, LoadedRange span) {
        return RankingFunctions.compute(
                call,
                space,
                new RankingFunctions.Outside(
                        before.beyond(span),
                        peers == null ? 0 : peers.beyond(span),
                        after == null ? 0 : after.beyond(span)));
    }
}
