package dev.basalt.engine.memory;

/** A test mode, {@code -Dbasalt.scribble=true}, that overwrites recycled buffers so that reading one shows. */
public final class Scribble {
    public static final boolean ENABLED = Boolean.getBoolean("basalt.scribble");
    public static final long PATTERN = 0x7A5A_5A5A_7A5A_5A5AL;

    private Scribble() {}
}
