package dev.basalt.format.arrow.read;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ScanOptions;
import java.util.List;

/**
 * What the readers of one scan share.
 *
 * @param truncateNanoseconds whether a type that counts microseconds drops further digits, rather than failing on them
 */
public record ArrowReadState(ScanOptions options, boolean truncateNanoseconds, Dictionaries dictionaries) {
    /** The dictionaries as they stand for the current record batch. */
    public interface Dictionaries {
        /** Something that stays equal for as long as the dictionary does not change. */
        Object version(long id);

        /** The dictionary's values, and what has been added to them. */
        List<BatchBlock> parts(long id);
    }

    Reservation memory() {
        return options.memory();
    }
}
