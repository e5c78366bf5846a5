package dev.basalt.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.function.value.JsonTape;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.bytes.Utf8Validator;
import java.util.Arrays;
import java.util.List;

/** Finds the values of some of a struct's fields in a batch of objects. */
final class Fields {
    private final JsonType.StructOf type;
    private final String path;
    private final JsonReadState reading;
    private final JsonKeyTable keys = new JsonKeyTable();

    /** For each key, its position among the wanted fields or -1. */
    private final int[] indexes;

    private final int[][] nodes;

    /** An unknown key matters only to a query that wants all fields, since only that would have had it as a column. */
    private final boolean complete;

    /** Whether the keys of the last object were all known, and in the type's order, so that none came twice. */
    private boolean isOrdinary;

    /** For each key of such an object, its entry in {@link #indexes}. */
    private final int[] byPosition;

    Fields(JsonType.StructOf type, List<Integer> wanted, String path, JsonReadState reading) {
        this.type = type;
        this.path = path;
        this.reading = reading;
        this.indexes = new int[type.keys().size()];
        this.byPosition = new int[indexes.length];
        this.nodes = new int[wanted.size()][0];
        this.complete = type.guessed() && wanted.size() == indexes.length;
        type.keys().forEach(key -> keys.add(key.getBytes(UTF_8)));
        Arrays.fill(indexes, -1);
        for (int index = 0; index < wanted.size(); index++) {
            indexes[wanted.get(index)] = index;
        }
    }

    /** The nodes of a wanted field. */
    int[] nodes(int index) {
        return nodes[index];
    }

    /** Takes the objects apart, and replaces any other value among them by {@link Records#ABSENT}. */
    void find(int[] objects, int count) {
        JsonTape tape = reading.tape;
        for (int index = 0; index < nodes.length; index++) {
            nodes[index] = Buffers.ensure(reading.memory, nodes[index], count);
            Arrays.fill(nodes[index], 0, count, Records.ABSENT);
        }
        for (int row = 0; row < count; row++) {
            if (reading.is(JsonTape.OBJECT, objects[row], path, type.type(), type.guessed())) {
                if (isOrdinary
                        && row > 0
                        && objects[row - 1] != Records.ABSENT
                        && tape.repeatsKeys(objects[row])
                        && tape.next(objects[row - 1]) == objects[row]) {
                    takeApartAsBefore(objects[row], row);
                } else {
                    takeApart(objects[row], row);
                }
            } else {
                objects[row] = Records.ABSENT;
            }
        }
    }

    private void takeApart(int object, int row) {
        JsonTape tape = reading.tape;
        byte[] bytes = tape.bytes();
        int likely = 0;
        int position = 0;
        isOrdinary = true;
        for (int child = JsonTape.firstChild(object), end = tape.next(object); child < end; child = tape.next(child)) {
            tape.resolveKey(child);
            int number = keys.find(bytes, tape.keyStart(child), tape.keyEnd(child), likely);
            isOrdinary &= number >= likely;
            if (isOrdinary) {
                byPosition[position++] = indexes[number];
            }
            if (number < 0) {
                if (complete) {
                    unknown(child);
                }
                continue;
            }
            likely = number + 1;
            if (indexes[number] >= 0) {
                int[] values = nodes[indexes[number]];
                if (values[row] == Records.ABSENT) {
                    values[row] = reading.present(child);
                } else {
                    reading.misfit(child, path, "an object has the key " + reading.showKey(child) + " twice");
                }
            }
        }
    }

    private void takeApartAsBefore(int object, int row) {
        JsonTape tape = reading.tape;
        int position = 0;
        for (int child = JsonTape.firstChild(object), end = tape.next(object); child < end; child = tape.next(child)) {
            int index = byPosition[position++];
            if (index >= 0) {
                nodes[index][row] = reading.present(child);
            }
        }
    }

    private void unknown(int child) {
        boolean valid =
                Utf8Validator.isValid(reading.tape.bytes(), reading.tape.keyStart(child), reading.tape.keyEnd(child));
        reading.misfit(
                child,
                path,
                "the key " + reading.showKey(child)
                        + (valid
                                ? " was not in the sample; give sample_size = -1, or declare the columns"
                                : " is not valid UTF-8"));
    }
}
