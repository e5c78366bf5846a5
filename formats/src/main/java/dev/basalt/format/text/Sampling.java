package dev.basalt.format.text;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.files.read.Listing;
import dev.basalt.format.storage.StoredFile;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What detection needs of options and of the statement. */
public final class Sampling {
    public static final long ALL = Long.MAX_VALUE;

    public static final int HEAD_BYTES = 1 << 16;
    private static final int LONG_HEAD_BYTES = 1 << 23;

    /**
     * The start of a file that is sniffed, with the objects made from it, must stay well below a thread's share of the memory
     * limit.
     */
    private static final int HEADS_PER_SHARE = 64;

    private Sampling() {}

    /** An option that counts rows or files, where -1 stands for all. */
    public static long limit(FormatOptions options, String name, long absent) {
        long count = options.number(-1, Long.MAX_VALUE, name).orElse(absent);
        if (count == 0) {
            throw options.invalid(name, "at least 1, or -1 for all");
        }
        return count < 0 ? ALL : count;
    }

    /** How much of a file's start is looked at where {@link #HEAD_BYTES} do not show its layout. */
    public static int longHeadBytes(StoredFile file, FileContext fileContext) {
        long affordable = fileContext.memory().limit() / fileContext.threads() / HEADS_PER_SHARE;
        return Math.clamp(Math.min(affordable, TextFile.COMPRESSION_RATIO * file.size()), HEAD_BYTES, LONG_HEAD_BYTES);
    }

    /** The files whose first rows give the types. */
    public static List<StoredFile> files(Listing listing, long count) {
        return listing.files().stream()
                .limit(listing.unionByName() ? ALL : count)
                .toList();
    }

    /** Runs some work on a file with memory of its own. */
    public static <T extends @Nullable Object> T examine(
            StoredFile file, FileContext fileContext, Function<ScanOptions, T> work) {
        try (Reservation memory = fileContext.memory().open(MemoryTag.SCAN, "examining " + file.name())) {
            return fileContext.jobs().over(() -> work.apply(new ScanOptions(memory, Kernels.scalar())));
        }
    }
}
