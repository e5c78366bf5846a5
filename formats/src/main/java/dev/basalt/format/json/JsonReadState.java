package dev.basalt.format.json;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.JsonTape;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import dev.basalt.format.text.Conventions;
import dev.basalt.format.text.TypeDetector;

/** What the assemblers of one reader share: the parsed records, scratch memory, and the handling of values that do not fit. */
final class JsonReadState {
    final JsonTape tape;
    final ScanOptions options;
    final Reservation memory;
    final TypeDetector detector;
    private final Records records;
    private final JsonSource source;

    JsonReadState(JsonSource source, Records records, ScanOptions options) {
        this.source = source;
        this.records = records;
        this.tape = records.tape();
        this.options = options;
        this.memory = options.memory();
        this.detector = new TypeDetector(Conventions.PLAIN, memory);
    }

    boolean ignoresErrors() {
        return source.rules().ignoreErrors();
    }

    /** The node, or {@link Records#ABSENT} for a null. */
    int present(int node) {
        return tape.kind(node) == JsonTape.NULL ? Records.ABSENT : node;
    }

    /** Whether a node is there and of the wanted kind. Another kind is a misfit. */
    boolean is(int kind, int node, String path, Type type, boolean guessed) {
        if (node == Records.ABSENT) {
            return false;
        }
        boolean fits = tape.kind(node) == kind;
        if (!fits) {
            notOfType(node, path, type, guessed, kind == JsonTape.NULL);
        }
        return fits;
    }

    /** {@code widens} tells whether a wider type would hold the value, which is then no error to ignore. */
    void notOfType(int node, String path, Type type, boolean guessed, boolean widens) {
        if ((widens && source.provisional()) || !ignoresErrors()) {
            String wanted = type.isNested() && guessed ? type.kind().name() : type.toString();
            fail(
                    node,
                    path,
                    show(node)
                            + (guessed
                                    ? " is not of the type " + wanted
                                            + " that the first records have; declare the types with the option"
                                            + " columns, or give sample_size = -1 to let all records decide"
                                    : " is not of the type " + wanted));
        }
    }

    /** Fails unless errors are ignored, in which case the value is to be NULL. */
    void misfit(int node, String path, String reason) {
        if (!ignoresErrors()) {
            fail(node, path, reason);
        }
    }

    void fail(int node, String path, String reason) {
        throw records.window()
                .error(
                        ErrorCode.CONVERSION,
                        tape.start(node),
                        (path.isEmpty() ? "" : ", column \"" + path + "\"") + ": " + reason,
                        source.provisional());
    }

    String show(int node) {
        Slice text = tape.source(node);
        return records.window().show(text.offset(), text.offset() + text.length());
    }

    String showKey(int node) {
        return records.window().show(tape.keyStart(node), tape.keyEnd(node));
    }
}
