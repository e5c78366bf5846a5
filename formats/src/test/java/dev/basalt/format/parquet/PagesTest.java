package dev.basalt.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.parquet.footer.Physical;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.LogicalType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PagesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "INT32, 4, 1",
        "INT32, 4, 2",
        "BYTE_ARRAY, 0, 1",
        "BYTE_ARRAY, 0, 2",
        "FIXED_LEN_BYTE_ARRAY, 3, 2",
        "FIXED_LEN_BYTE_ARRAY, 16, 1"
    })
    void batchesSpanSmallPagesOfBothKinds(Physical physical, int width, int version) throws IOException {
        Random random = new Random(1);
        CraftedFile file = new CraftedFile(physical);
        file.element.setType_length(width);
        Type type = physical == Physical.INT32 ? Type.INTEGER : Type.BLOB;
        List<Value> entries = new ArrayList<>();
        List<byte[]> plain = new ArrayList<>();
        for (int code = 0; code < 100; code++) {
            byte[] bytes = new byte[width == 0 ? code % 30 : width];
            random.nextBytes(bytes);
            entries.add(
                    physical == Physical.INT32 ? Value.of(LittleEndian.getInt(bytes, 0)) : Value.ofBytes(type, bytes));
            plain.add(width == 0 ? CraftedFile.join(CraftedFile.ints(bytes.length), bytes) : bytes);
        }
        file.dictionary(100, CraftedFile.join(plain.toArray(byte[][]::new)));
        List<Value> expected = new ArrayList<>();
        for (int page = 0; page < 200; page++) {
            double present = new double[] {0, 0.5, 1, 1}[random.nextInt(4)];
            List<Integer> levels = random.doubles(random.nextInt(150))
                    .mapToObj(draw -> draw < present ? 1 : 0)
                    .toList();
            List<Integer> codes = new ArrayList<>();
            for (int level : levels) {
                if (level == 1) {
                    codes.add(random.nextInt(100));
                }
                expected.add(level == 1 ? entries.get(codes.getLast()) : Value.nullOf(type));
            }
            if (page < 60 || page % 9 == 0) {
                file.page(
                        version,
                        levels,
                        Encoding.RLE_DICTIONARY,
                        CraftedFile.join(new byte[] {7}, CraftedFile.runs(codes)),
                        unused -> {});
            } else {
                file.page(
                        version,
                        levels,
                        Encoding.PLAIN,
                        CraftedFile.join(codes.stream().map(plain::get).toArray(byte[][]::new)),
                        unused -> {});
            }
        }
        Path path = file.write(folder);
        Tables.assertReads(path, List.of(expected));
        read(
                Tables.open(path),
                reader -> assertThat(reader.completeDictionary(0)).isNull());
    }

    @Test
    void aChunkOfCodesHasOneCompleteDictionary() throws IOException {
        TableSource source = new CraftedFile(Physical.INT32)
                .dictionary(2, CraftedFile.ints(10, 20))
                .page(1, List.of(1, 0, 1, 1), Encoding.RLE_DICTIONARY, new byte[] {1, 6, 1}, unused -> {})
                .open(folder);
        read(source, reader -> {
            Dictionary dictionary = reader.completeDictionary(0);
            DictionaryVector first = (DictionaryVector) reader.read(0, null, reader.next(2));
            assertThat(first.dictionary()).isSameAs(dictionary);
            assertThat(first.codes()).startsWith(1, 0);
            DictionaryVector second = (DictionaryVector) reader.read(0, null, reader.next(2));
            assertThat(second.dictionary()).isSameAs(dictionary);
            assertThat(second.validity()).isNull();
        });
    }

    @Test
    void aPageWithoutWantedRowsIsNotOpened() throws IOException {
        TableSource source = new CraftedFile(Physical.INT32)
                .page(1, Encoding.PLAIN, CraftedFile.ints(1))
                .page(1, List.of(1), Encoding.PLAIN, CraftedFile.ints(2), header -> header.setCrc(0))
                .page(1, Encoding.PLAIN, CraftedFile.ints(3))
                .open(folder);
        read(source, reader -> {
            reader.next(3);
            assertThat(((IntVector) reader.read(0, new int[] {0, 2}, 2)).values())
                    .startsWith(1, 3);
        });
        assertThatThrownBy(() -> Tables.columns(source))
                .hasMessageContainingAll("crafted", "column \"c\"", "page at byte", "checksum");
    }

    @Test
    void fixedBlobsComeSideBySide() throws IOException {
        CraftedFile file =
                new CraftedFile(Physical.FIXED_LEN_BYTE_ARRAY).page(3, Encoding.PLAIN, CraftedFile.ints(1, 2, 3));
        file.element.setType_length(4);
        TableSource source = file.open(folder);
        for (int[] rows : new int[][] {{1, 2}, {0, 2}}) {
            read(source, reader -> {
                reader.next(3);
                FixedBinaryVector vector = (FixedBinaryVector) reader.read(0, rows, 2);
                assertThat(LittleEndian.getInt(vector.bytes(), vector.offset() + 4))
                        .isEqualTo(3);
            });
        }
    }

    @Test
    void readsTheTypesAndEncodingsOfOtherWriters() throws IOException {
        assertFirst(
                new CraftedFile(Physical.INT96).page(1, Encoding.PLAIN, CraftedFile.ints(5000, 0, 2_440_589)),
                Value.ofBits(Type.TIMESTAMP, 86_400_000_005L));
        assertFirst(new CraftedFile(Physical.BOOLEAN).page(1, Encoding.RLE, new byte[] {2, 0, 0, 0, 2, 1}), Value.TRUE);

        CraftedFile half =
                new CraftedFile(Physical.FIXED_LEN_BYTE_ARRAY).page(1, Encoding.PLAIN, new byte[] {0, (byte) 0xBE});
        half.element.setType_length(2).setLogicalType(LogicalType.FLOAT16(new org.apache.parquet.format.Float16Type()));
        assertFirst(half, Value.of(-1.5f));

        CraftedFile decimal =
                new CraftedFile(Physical.BYTE_ARRAY).page(1, Encoding.PLAIN, new byte[] {2, 0, 0, 0, -1, 0});
        decimal.element
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(30)
                .setScale(2);
        assertFirst(decimal, Value.ofBits(Type.decimal(30, 2), -256));

        CraftedFile time = new CraftedFile(Physical.INT32).page(1, Encoding.PLAIN, CraftedFile.ints(7));
        time.element.setConverted_type(ConvertedType.TIME_MILLIS);
        assertFirst(time, Value.ofBits(Type.TIME, 7000));

        // Prefix lengths 0 and 2, suffix lengths 3 and 1, and the suffixes.
        byte[] deltas = HexFormat.of().parseHex("8001040200" + "0400000000" + "8001040206" + "0300000000" + "61626364");
        CraftedFile prefixes = new CraftedFile(Physical.BYTE_ARRAY).page(2, Encoding.DELTA_BYTE_ARRAY, deltas);
        prefixes.element.setConverted_type(ConvertedType.UTF8);
        assertThat(Tables.columns(prefixes.open(folder)).getFirst()).containsExactly(Value.of("abc"), Value.of("abd"));
    }

    @Test
    void anInt96ThatWrappedInTheWriterIsReadAsMeant() throws IOException {
        long micros = 9_089_380_393_200_000_000L;
        long julian = micros + 2_440_588 * Intervals.MICROS_PER_DAY;
        long nanos = julian % Intervals.MICROS_PER_DAY * 1000;
        byte[] stored = CraftedFile.ints((int) nanos, (int) (nanos >> 32), (int) (julian / Intervals.MICROS_PER_DAY));
        assertFirst(
                new CraftedFile(Physical.INT96).page(1, Encoding.PLAIN, stored), Value.ofBits(Type.TIMESTAMP, micros));
    }

    @Test
    void damagedPagesAreNamed() throws IOException {
        byte[] codeTwo = {2, 2, 2};
        assertRefused(
                new CraftedFile(Physical.INT32)
                        .dictionary(2, CraftedFile.ints(1, 2))
                        .page(1, Encoding.RLE_DICTIONARY, codeTwo),
                "beyond the dictionary");
        assertRefused(new CraftedFile(Physical.INT32).page(1, Encoding.RLE_DICTIONARY, codeTwo), "no dictionary");
        assertRefused(new CraftedFile(Physical.INT32).page(2, Encoding.PLAIN, CraftedFile.ints(1)), "ends too early");
        assertRefused(
                new CraftedFile(Physical.BYTE_ARRAY).page(1, Encoding.PLAIN, CraftedFile.ints(Integer.MAX_VALUE)),
                "ends too early");
        assertRefused(
                new CraftedFile(Physical.INT32)
                        .page(
                                1,
                                List.of(1),
                                Encoding.PLAIN,
                                CraftedFile.ints(1),
                                header -> header.setUncompressed_page_size(1 << 30)),
                "claims");

        // One character, cut in two by the border between two strings.
        CraftedFile halves = new CraftedFile(Physical.BYTE_ARRAY)
                .page(2, Encoding.PLAIN, HexFormat.of().parseHex("01000000c301000000a9"));
        halves.element.setConverted_type(ConvertedType.UTF8);
        assertRefused(halves, "UTF-8");
    }

    private void assertFirst(CraftedFile file, Value expected) throws IOException {
        assertThat(Tables.columns(file.open(folder)).getFirst()).containsExactly(expected);
    }

    private void assertRefused(CraftedFile file, String reason) throws IOException {
        TableSource source = file.open(folder);
        assertThatThrownBy(() -> Tables.columns(source))
                .hasMessageContainingAll("Corrupt file", "crafted", "column \"c\"", "page at byte", reason);
    }

    private static void read(TableSource source, Consumer<SplitReader> test) {
        try (Reservation memory = new MemoryBudget(1 << 24).open("a test");
                SplitReader reader = source.open(List.of(0), new ScanOptions(memory, Kernels.scalar()))) {
            reader.start(0);
            test.accept(reader);
        }
    }
}
