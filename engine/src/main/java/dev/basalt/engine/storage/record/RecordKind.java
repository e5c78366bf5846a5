package dev.basalt.engine.storage.record;

import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.storage.catalog.EntryKey;

/** What a record says. Its code is in the file, and so never changes. */
enum RecordKind {
    SCHEMA(1),
    TABLE(2),
    VIEW(3),
    MACRO(4),
    TYPE(5),
    SEQUENCE(6),
    DROP_SCHEMA(7),
    /** Of a table or a view. */
    DROP_RELATION(8),
    DROP_MACRO(9),
    DROP_TYPE(10),
    DROP_SEQUENCE(11),
    /** All rows of a table, by the address of its directory. */
    CONTENTS(12),
    /** Rows that a transaction has inserted, updated and deleted. */
    ROWS(13),
    /** How many numbers a sequence may have given. */
    DRAWN(14);

    /** A later release gives a code from this one on to a record that a reader may pass over. */
    static final int FIRST_OPTIONAL = 128;

    final int code;

    RecordKind(int code) {
        this.code = code;
    }

    static RecordKind of(int code) {
        for (RecordKind kind : values()) {
            if (kind.code == code) {
                return kind;
            }
        }
        throw unknown("the record " + code);
    }

    static RecordKind dropOf(EntryKey key) {
        return key.isSchema()
                ? DROP_SCHEMA
                : switch (Namespace.values()[key.namespace()]) {
                    case RELATION -> DROP_RELATION;
                    case MACRO -> DROP_MACRO;
                    case TYPE -> DROP_TYPE;
                    case SEQUENCE -> DROP_SEQUENCE;
                };
    }

    static BasaltException unknown(String what) {
        return ErrorCode.UNSUPPORTED.error("it has " + what + ", so it is from a newer Basalt");
    }
}
