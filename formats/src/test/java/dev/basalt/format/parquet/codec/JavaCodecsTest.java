package dev.basalt.format.parquet.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.format.Sql;
import dev.basalt.format.SqlFixture;
import dev.basalt.format.bytes.NativeCodecs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** In a JVM that cannot unpack the native libraries. */
class JavaCodecsTest extends SqlFixture {
    private static final String ROWS = "SELECT i, 'text ' || i % 1000 AS t FROM range(50000) r(i)";

    @Test
    void javaCodecsTakeOverAndAgreeWithTheNativeOnes() throws IOException, InterruptedException {
        sql.rows("COPY (" + ROWS + ") TO '@/native.parquet' (COMPRESSION zstd)");
        Path unwritable = sql.write("a file", "").resolve("folder");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + unwritable,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Copier.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output).contains("native: false false");
        assertThat(sql.rows("FROM '@/zstd.parquet'"))
                .isEqualTo(sql.rows(ROWS))
                .isEqualTo(sql.rows("FROM '@/snappy.parquet'"));
    }

    static final class Copier {
        private Copier() {}

        public static void main(String[] arguments) {
            try (Sql sql = new Sql(Path.of(arguments[0]))) {
                sql.rows("COPY (FROM '@/native.parquet') TO '@/zstd.parquet' (COMPRESSION zstd)");
                sql.rows("COPY (FROM '@/native.parquet') TO '@/snappy.parquet' (COMPRESSION snappy)");
            }
            System.out.println("native: " + NativeCodecs.hasSnappy() + " " + NativeCodecs.hasZstd());
        }
    }
}
