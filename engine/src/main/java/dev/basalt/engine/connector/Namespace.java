package dev.basalt.engine.connector;

import dev.basalt.engine.syntax.tree.Statement;

/** The kinds of entries that may have the same name in one schema. */
public enum Namespace {
    /** Tables and views. */
    RELATION,
    MACRO,
    TYPE,
    SEQUENCE;

    /** An index is a part of its table. */
    public static Namespace of(Statement.ObjectKind kind) {
        return switch (kind) {
            case TABLE, VIEW, INDEX -> RELATION;
            case MACRO -> MACRO;
            case TYPE -> TYPE;
            case SEQUENCE -> SEQUENCE;
        };
    }
}
