package dev.basalt.engine.session;

/** The version of Basalt. */
public final class Version {
    public static final int MAJOR = 0;
    public static final int MINOR = 1;

    private Version() {}
}
