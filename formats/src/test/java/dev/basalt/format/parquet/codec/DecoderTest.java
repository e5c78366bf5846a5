package dev.basalt.format.parquet.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.lz4.Lz4Compressor;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

/** Our own decoders against the libraries, on valid and on damaged input. */
class DecoderTest {
    private static final int MARGIN = 100;
    private final Random random = new Random(11);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void snappyAgreesWithTheLibraryOnValidAndDamagedInput(boolean text) throws IOException {
        for (int round = 0; round < 1500; round++) {
            byte[] plain = sample(round % 100 == 0 ? 200_000 : random.nextInt(3000));
            byte[] packed = Snappy.compress(plain);
            assertThat(snappy(packed, plain.length, text)).isEqualTo(plain);
            for (int attempt = 0; attempt < 8; attempt++) {
                byte[] damaged = damage(packed);
                boolean valid =
                        Snappy.isValidCompressedBuffer(damaged) && Snappy.uncompressedLength(damaged) == plain.length;
                assertThat(snappy(damaged, plain.length, text)).isEqualTo(valid ? Snappy.uncompress(damaged) : null);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void snappyTakesEveryKindOfCopyAtEveryShortDistance(boolean text) throws IOException {
        for (int round = 0; round < 300; round++) {
            ByteArrayOutputStream elements = new ByteArrayOutputStream();
            int size = 0;
            while (size < 2000) {
                int kind = size == 0 ? 0 : random.nextInt(4);
                int length = kind == 1 ? 4 + random.nextInt(8) : 1 + random.nextInt(kind == 0 ? 20 : 64);
                int distance = 1 + random.nextInt(Math.clamp(size, 1, 70));
                elements.write((length - (kind == 1 ? 4 : 1)) << 2 | kind);
                for (int i = 0; i < (kind == 0 ? length : 1 << (kind - 1)); i++) {
                    elements.write(kind == 0 ? random.nextInt() : distance >>> 8 * i);
                }
                size += length;
            }
            byte[] packed = ByteBuffer.allocate(elements.size() + 2)
                    .put((byte) (size | 0x80))
                    .put((byte) (size >>> 7))
                    .put(elements.toByteArray())
                    .array();
            assertThat(snappy(packed, size, text)).isEqualTo(Snappy.uncompress(packed));
        }
    }

    @Test
    void lz4ReadsWhatTheLibraryWritesAndStaysWithinItsOutput() {
        Lz4Compressor compressor = new Lz4Compressor();
        for (int round = 0; round < 1000; round++) {
            byte[] plain = sample(random.nextInt(3000));
            byte[] room = new byte[compressor.maxCompressedLength(plain.length)];
            byte[] packed = Arrays.copyOf(room, compressor.compress(plain, 0, plain.length, room, 0, room.length));
            byte[] framed = ByteBuffer.allocate(packed.length + 8)
                    .putInt(plain.length)
                    .putInt(packed.length)
                    .put(packed)
                    .array();
            for (byte[] form : List.of(packed, framed)) {
                byte[] output = new byte[plain.length];
                Decompression.decompress(CompressionCodec.LZ4, form, 0, form.length, output, 0, output.length, false);
                assertThat(output).isEqualTo(plain);
            }
            byte[] damaged = damage(packed);
            byte[] output = new byte[plain.length + 2 * MARGIN];
            Lz4Decoder.block(damaged, 0, damaged.length, output, MARGIN, plain.length);
            assertMarginsUntouched(output);
        }
    }

    @Test
    void lz4ReadsAHadoopStretchOfSeveralBlocks() throws IOException {
        byte[] plain = sample(100_000);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        DataOutputStream series = new DataOutputStream(packed);
        series.writeInt(plain.length);
        for (int at = 0; at < plain.length; at += 25_000) {
            byte[] block = new byte[30_000];
            int length = new Lz4Compressor().compress(plain, at, 25_000, block, 0, block.length);
            series.writeInt(length);
            series.write(block, 0, length);
        }
        assertThat(lz4(packed.toByteArray(), plain.length)).isEqualTo(plain);
    }

    /** The frame is from the lz4 program, with the content's size and both kinds of checksum. */
    @Test
    void lz4ReadsFramesAndNoticesAnyChangeInThem() {
        byte[] frame = HexFormat.of()
                .parseHex(
                        "04224d187c406900000000000000ff30000000ff01626173616c7420636f6c756d6e732c2010002df00a616e64207468656e20736f6d65206f7468657220776f7264739ec9cdcb0000000040e1529c");
        byte[] plain =
                "basalt columns, ".repeat(5).concat("and then some other words").getBytes(UTF_8);
        assertThat(lz4(frame, plain.length)).isEqualTo(plain);
        byte[] twice =
                ByteBuffer.allocate(2 * frame.length).put(frame).put(frame).array();
        assertThat(lz4(twice, 2 * plain.length)).startsWith(plain).endsWith(plain);
        for (int at = 0; at < frame.length; at++) {
            byte[] damaged = frame.clone();
            damaged[at] ^= 0x20;
            assertThatThrownBy(() -> lz4(damaged, plain.length)).hasMessageContaining("damaged");
        }
    }

    private static byte[] lz4(byte[] packed, int size) {
        byte[] output = new byte[size];
        Decompression.decompress(CompressionCodec.LZ4, packed, 0, packed.length, output, 0, size, false);
        return output;
    }

    private static byte[] snappy(byte[] packed, int size, boolean text) {
        byte[] output = new byte[size + 2 * MARGIN];
        boolean valid = SnappyDecoder.decode(packed, 0, packed.length, output, MARGIN, size, text);
        assertMarginsUntouched(output);
        return valid ? Arrays.copyOfRange(output, MARGIN, MARGIN + size) : null;
    }

    private static void assertMarginsUntouched(byte[] output) {
        assertThat(Arrays.copyOf(output, MARGIN)).isEqualTo(new byte[MARGIN]);
        assertThat(Arrays.copyOfRange(output, output.length - MARGIN, output.length))
                .isEqualTo(new byte[MARGIN]);
    }

    private byte[] damage(byte[] packed) {
        byte[] damaged =
                Arrays.copyOf(packed, random.nextInt(8) == 0 ? 1 + random.nextInt(packed.length) : packed.length);
        damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
        return damaged;
    }

    /** Stretches of small numbers, repeated values, noise and earlier bytes. */
    private byte[] sample(int size) {
        byte[] bytes = new byte[size];
        for (int at = 0; at < size; ) {
            int kind = random.nextInt(4);
            int period = kind == 1 ? 1 + random.nextInt(17) : 1 + random.nextInt(at + 1);
            int noisy = 1 + random.nextInt(6);
            for (int end = Math.min(size, at + random.nextInt(200)); at < end; at++) {
                boolean noise = kind == 0 || (kind == 2 && at % 8 < noisy);
                bytes[at] = noise ? (byte) random.nextInt() : kind == 2 || at < period ? 0 : bytes[at - period];
            }
        }
        return bytes;
    }
}
