package dev.basalt.engine.storage.file;

/** A file that blocks are put in and taken from, by any thread. */
public interface BlockFile {
    BlockAddress write(byte[] bytes);

    /** Fails unless the bytes are those that were written. */
    byte[] read(BlockAddress address);

    void free(BlockAddress address);
}
