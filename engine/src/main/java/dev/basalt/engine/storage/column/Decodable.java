package dev.basalt.engine.storage.column;

import dev.basalt.engine.storage.encoding.VectorDecoder;

/** A segment whose values a decoder reads from blocks. */
interface Decodable {
    void openValues(VectorDecoder decoder);

    /** The bytes that a reader keeps alive, beyond what the pool counts. A block that is only in memory is counted there. */
    long heldBytes();
}
