package dev.basalt.format.files.write;

/** Where the encoded pieces of one partition go, or those of all rows. */
interface Destination extends AutoCloseable {
    /** Adds bytes to the piece that is being written. */
    void write(byte[] bytes, int length);

    void endPiece(byte[] note);

    default void commit() {}

    @Override
    default void close() {}
}
