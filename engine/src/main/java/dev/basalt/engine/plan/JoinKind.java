package dev.basalt.engine.plan;

/** Which rows a join gives. The right input is the one that a hash join builds its table from. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** Left rows that have a match. */
    SEMI,
    /** Left rows that have none. */
    ANTI,
    RIGHT_SEMI,
    RIGHT_ANTI,
    /** Every left row, with a BOOLEAN that tells whether it has a match: see {@link Plan.Mark}. */
    MARK,
    /** As LEFT, but a second match is an error: a scalar subquery. */
    SINGLE;

    public boolean outputsLeft() {
        return this != RIGHT_SEMI && this != RIGHT_ANTI;
    }

    public boolean outputsRight() {
        return this != SEMI && this != ANTI && this != MARK;
    }

    public boolean keepsUnmatchedLeft() {
        return this == LEFT || this == FULL || this == ANTI || this == MARK || this == SINGLE;
    }

    public boolean keepsUnmatchedRight() {
        return this == RIGHT || this == FULL || this == RIGHT_ANTI;
    }

    /** Whether right rows come out after all left ones, depending on whether they found a match. */
    public boolean tracksRight() {
        return keepsUnmatchedRight() || this == RIGHT_SEMI;
    }

    /** Whether the left columns can come out as NULL padding. */
    public boolean padsLeft() {
        return this == RIGHT || this == FULL;
    }

    public boolean padsRight() {
        return this == LEFT || this == FULL || this == SINGLE;
    }

    public boolean canMirror() {
        return this != MARK && this != SINGLE;
    }

    /** The kind that gives the same rows with the inputs exchanged. */
    public JoinKind mirrored() {
        return switch (this) {
            case INNER, FULL -> this;
            case LEFT -> RIGHT;
            case RIGHT -> LEFT;
            case SEMI -> RIGHT_SEMI;
            case ANTI -> RIGHT_ANTI;
            case RIGHT_SEMI -> SEMI;
            case RIGHT_ANTI -> ANTI;
            case MARK, SINGLE -> throw new IllegalStateException(this + " has no mirror");
        };
    }
}
