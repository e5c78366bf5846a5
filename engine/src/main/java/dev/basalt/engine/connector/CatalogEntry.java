package dev.basalt.engine.connector;

import dev.basalt.engine.syntax.tree.Statement;

/** What a name in a {@link Schema} stands for. */
public sealed interface CatalogEntry permits Table, View, Macro, NamedType, Sequence {
    String name();

    Comments comments();

    default Statement.ObjectKind kind() {
        return switch (this) {
            case Table table -> Statement.ObjectKind.TABLE;
            case View view -> Statement.ObjectKind.VIEW;
            case Macro macro -> Statement.ObjectKind.MACRO;
            case NamedType type -> Statement.ObjectKind.TYPE;
            case Sequence sequence -> Statement.ObjectKind.SEQUENCE;
        };
    }

    default Namespace namespace() {
        return Namespace.of(kind());
    }
}
