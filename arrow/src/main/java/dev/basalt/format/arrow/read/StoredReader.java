package dev.basalt.format.arrow.read;

import dev.basalt.engine.plan.source.ScanOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the splits of a file or stream. */
public final class StoredReader extends RangeReader {
    private final Contents contents;
    private final Messages messages;
    private Iterator<Contents.Piece> pieces = Collections.emptyIterator();
    private int updates;

    public StoredReader(Contents contents, List<Wanted> columns, ScanOptions options, boolean truncateNanoseconds) {
        super(contents.file.name(), columns, options, truncateNanoseconds);
        this.contents = contents;
        this.messages = new Messages(contents.file, options.memory());
    }

    @Override
    protected void open(int split) {
        pieces = contents.splits.get(split).iterator();
    }

    @Override
    protected @Nullable Range nextRange() {
        if (!pieces.hasNext()) {
            return null;
        }
        Contents.Piece piece = pieces.next();
        updates = piece.updates();
        return new Range(
                messages.guarded(() -> messages.records(piece.position())), piece.number(), piece.from(), piece.to());
    }

    /** The number of the last update that concerns the dictionary, or -1. */
    @Override
    public Integer version(long id) {
        int update = updates - 1;
        while (update >= 0 && contents.updates.get(update).id() != id) {
            update--;
        }
        return update;
    }

    @Override
    public List<BatchBlock> parts(long id) {
        List<BatchBlock> parts = new ArrayList<>();
        for (Contents.Update update : contents.updates.subList(0, updates).reversed()) {
            if (update.id() == id) {
                parts.add(messages.guarded(() -> messages.dictionary(update.position())));
                if (!update.adds()) {
                    break;
                }
            }
        }
        return parts.reversed();
    }

    @Override
    public void close() {
        messages.close();
    }
}
