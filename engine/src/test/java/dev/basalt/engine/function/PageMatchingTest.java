package dev.basalt.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Patterns over whole batches whose strings lie in buffers as a scan leaves them, against the JDK's regular expressions. */
class PageMatchingTest {
    @Test
    void likeAgreesWithAReferenceHoweverRowsLie() {
        Random random = new Random(4);
        for (int round = 0; round < 1500; round++) {
            String pattern = text(random, round % 4 == 0 ? "abé%%_" : "abé%%", random.nextInt(9));
            String expression = pattern.replace("%", ".*").replace('_', '.');
            List<String> strings = new ArrayList<>();
            ViewVector vector = page(random, strings);
            for (Kernels kernels : List.of(Kernels.scalar(), Kernels.fastest())) {
                FlatVector result = run("like", vector, strings.size(), kernels, pattern);
                for (int row = 0; row < strings.size(); row++) {
                    Value expected = vector.isNull(row)
                            ? Value.nullOf(Type.BOOLEAN)
                            : Value.of(strings.get(row).matches(expression));
                    assertThat(result.get(Type.BOOLEAN, row))
                            .as("%s LIKE %s", strings.get(row), pattern)
                            .isEqualTo(expected);
                }
            }
        }
    }

    @Test
    void replacingAgreesWithAReferenceWhenRowsRepeat() {
        Random random = new Random(5);
        for (int round = 0; round < 50; round++) {
            List<String> strings = new ArrayList<>();
            ViewVector vector = page(random, strings);
            FlatVector result = run("regexp_replace", vector, strings.size(), Kernels.scalar(), "a(é+)", "[\\1]", "g");
            for (int row = 0; row < strings.size(); row++) {
                Value expected = vector.isNull(row)
                        ? Value.nullOf(Type.VARCHAR)
                        : Value.of(strings.get(row).replaceAll("a(é+)", "[$1]"));
                assertThat(result.get(Type.VARCHAR, row)).isEqualTo(expected);
            }
        }
    }

    /** Mostly in order, with gaps that hold matching bytes, repeats of earlier rows, NULLs and changes of buffer. */
    private static ViewVector page(Random random, List<String> strings) {
        int count = random.nextInt(70);
        ViewVector vector = new ViewVector(new long[0]);
        vector.reset(count);
        byte[] buffer = {};
        int index = 0;
        int offset = 0;
        for (int row = 0; row < count; row++) {
            if (row > 0 && random.nextInt(8) == 0) {
                int earlier = Math.max(0, row - 1 - random.nextInt(3));
                strings.add(vector.isNull(earlier) ? "" : strings.get(earlier));
                vector.setView(row, vector.head(earlier), vector.tail(earlier));
                continue;
            }
            strings.add(text(random, "aaaabé", random.nextInt(30)));
            byte[] bytes = strings.getLast().getBytes(UTF_8);
            offset += random.nextInt(10) == 0 ? 200 : random.nextInt(5);
            if (offset + bytes.length > buffer.length) {
                buffer = text(random, "ab", bytes.length + random.nextInt(900)).getBytes(UTF_8);
                index = vector.addBuffer(buffer);
                offset = 0;
            }
            System.arraycopy(bytes, 0, buffer, offset, bytes.length);
            vector.point(row, buffer, index, offset, bytes.length);
            offset += bytes.length;
            if (random.nextInt(40) == 0) {
                vector.setNull(row);
            }
        }
        return vector;
    }

    private static FlatVector run(String name, ViewVector strings, int count, Kernels kernels, String... constants) {
        List<FlatVector> vectors = new ArrayList<>(List.of(strings));
        List<Optional<Value>> known = new ArrayList<>(List.of(Optional.empty()));
        for (String constant : constants) {
            vectors.add(Evaluation.vector(Type.VARCHAR, Collections.nCopies(count, Value.of(constant))));
            known.add(Optional.of(Value.of(constant)));
        }
        BoundScalar function = Functions.scalar(name, Collections.nCopies(vectors.size(), Argument.of(Type.VARCHAR)));
        FlatVector result = FlatVector.create(function.signature().result());
        result.reset(count);
        result.intersectValidity(strings.validity(), count);
        function.factory().create(known, kernels).apply(vectors.toArray(FlatVector[]::new), count, result);
        return result;
    }

    private static String text(Random random, String alphabet, int length) {
        StringBuilder text = new StringBuilder();
        random.ints(length, 0, alphabet.length()).forEach(index -> text.append(alphabet.charAt(index)));
        return text.toString();
    }
}
