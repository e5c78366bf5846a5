package dev.basalt.engine.storage.file;

import dev.basalt.engine.disk.TemporaryFile;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.TemporaryFiles;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Takes the blocks that neither fit in memory nor belong in a database file. It is in {@code temp_directory}, for as long as it has any. */
public final class OverflowFile implements BlockFile {
    private final TemporaryFiles files;
    private final FreeSpace space = new FreeSpace(0);
    private @Nullable TemporaryFile file;

    public OverflowFile(TemporaryFiles files) {
        this.files = files;
    }

    @Override
    public BlockAddress write(byte[] bytes) {
        long offset = allocate(bytes.length);
        try {
            file().write(offset, bytes);
            return BlockAddress.of(offset, bytes);
        } catch (RuntimeException | Error e) {
            free(offset, bytes.length);
            throw e;
        }
    }

    @Override
    public byte[] read(BlockAddress address) {
        byte[] bytes = file().read(address.offset(), address.length());
        if (!address.holds(bytes)) {
            throw ErrorCode.CORRUPT_FILE.error("a part of a table has been damaged in temp_directory");
        }
        return bytes;
    }

    @Override
    public void free(BlockAddress address) {
        free(address.offset(), address.length());
    }

    private synchronized long allocate(int length) {
        if (file == null) {
            if (files.directory().isEmpty()) {
                throw ErrorCode.OUT_OF_MEMORY.error("there is no temp_directory to move them to");
            }
            file = new TemporaryFile(Path.of(files.directory()), files, MemoryTag.BASE_TABLE);
        }
        long offset = space.allocate(length);
        try {
            if (space.end() > file.size()) {
                file.extend(space.end() - file.size());
            }
            return offset;
        } catch (BasaltException full) {
            free(offset, length);
            throw full;
        }
    }

    private synchronized void free(long offset, int length) {
        space.free(offset, length);
        if (space.end() == 0) {
            file().close();
            file = null;
        }
    }

    private synchronized TemporaryFile file() {
        if (file == null) {
            throw ErrorCode.CANCELLED.error("the transaction has ended");
        }
        return file;
    }
}
