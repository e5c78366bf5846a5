package dev.basalt.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.format.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;

/**
 * Writes the records of a ZIP archive whose first entry is compressed in segments, on many threads at once. Each segment is a run of
 * deflate blocks that ends on a byte, so they join into one stream. No ZIP library takes an entry in this way.
 */
final class ZipWriter {
    private static final int LOCAL_HEADER = 0x04034B50;
    private static final int DATA_DESCRIPTOR = 0x08074B50;
    private static final int DIRECTORY_ENTRY = 0x02014B50;
    private static final int DIRECTORY_END = 0x06054B50;
    private static final int VERSION = 20;
    private static final int SIZES_FOLLOW = 1 << 3;
    private static final int UTF8_NAME = 1 << 11;

    /** 1 January 1980, so that equal rows give equal files. */
    private static final int DOS_TIME = 0x21 << 16;

    private static final long MAX_SIZE = 0xFFFF_FFFEL;
    private static final int MAX_ENTRIES = 0xFFFE;
    private static final int CRC_POLYNOMIAL = 0xEDB88320;

    /** Level 6 takes three times as long on XML, for a sixth less. */
    private static final int LEVEL = 3;

    private static final int DEFLATE_STEP = 1 << 16;

    private final Bytes into;

    /** Where {@code into} starts in the file. */
    private final long base;

    private final List<Entry> entries = new ArrayList<>();

    /** The checksum and length of some bytes before compression. */
    record Segment(int crc, long length) {
        /** These bytes and then the others. Appending n bits multiplies a CRC by x to the n, modulo its polynomial. */
        Segment then(Segment next) {
            int shifted = crc;
            int power = Integer.MIN_VALUE >>> Byte.SIZE;
            for (long rest = next.length; rest != 0; rest >>>= 1) {
                shifted = (rest & 1) == 0 ? shifted : multiply(shifted, power);
                power = multiply(power, power);
            }
            return new Segment(shifted ^ next.crc, length + next.length);
        }

        static Segment of(byte[] bytes, int length) {
            CRC32 crc = new CRC32();
            crc.update(bytes, 0, length);
            return new Segment((int) crc.getValue(), length);
        }

        /** The highest bit stands for 1, and the lowest for x to the 31. */
        private static int multiply(int left, int right) {
            int product = 0;
            int term = right;
            for (int rest = left; rest != 0; rest <<= 1) {
                product ^= rest < 0 ? term : 0;
                term = term >>> 1 ^ (-(term & 1) & CRC_POLYNOMIAL);
            }
            return product;
        }
    }

    private record Entry(byte[] name, int flags, int method, Segment content, long stored, long offset) {}

    ZipWriter(Bytes into, long base) {
        this.into = into;
        this.base = base - into.size();
    }

    static Segment deflate(byte[] bytes, int length, boolean last, Bytes into) {
        Deflater deflater = new Deflater(LEVEL, true);
        try {
            deflater.setInput(bytes, 0, length);
            if (last) {
                deflater.finish();
            }
            int written;
            do {
                int at = into.extend(DEFLATE_STEP);
                written = deflater.deflate(
                        into.array(), at, DEFLATE_STEP, last ? Deflater.NO_FLUSH : Deflater.SYNC_FLUSH);
                into.truncate(at + written);
            } while (last ? !deflater.finished() : written == DEFLATE_STEP);
        } finally {
            deflater.end();
        }
        return Segment.of(bytes, length);
    }

    /** Starts the file with its first entry, whose segments follow. */
    void startFirst(String name) {
        header(first(name, new Segment(0, 0), 0));
    }

    /** Ends the first entry, after its last segment. */
    void endFirst(String name, Segment content) {
        int headerBytes = 30 + name.getBytes(UTF_8).length;
        Entry entry = first(name, content, position() - headerBytes);
        entries.add(entry);
        into.add(DATA_DESCRIPTOR, 4);
        sizes(entry);
    }

    void add(String name, byte[] bytes, Reservation memory) {
        Bytes packed = new Bytes(memory);
        Segment content = deflate(bytes, bytes.length, true, packed);
        start(name, ZipEntry.DEFLATED, content, packed.size());
        into.add(packed.array(), 0, packed.size());
    }

    /** Starts an entry whose stored bytes the caller then adds. */
    void start(String name, int method, Segment content, long stored) {
        Entry entry = new Entry(name.getBytes(UTF_8), UTF8_NAME, method, content, stored, position());
        entries.add(entry);
        header(entry);
    }

    void finish() {
        if (entries.size() > MAX_ENTRIES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("the workbook would have more than " + MAX_ENTRIES + " parts");
        }
        long start = position();
        for (Entry entry : entries) {
            into.add(DIRECTORY_ENTRY, 4);
            into.add(VERSION, 2);
            describe(entry);
            // No comment, disk or attributes.
            into.add(new byte[10]);
            addSize(entry.offset);
            into.add(entry.name);
        }
        long length = position() - start;
        into.add(DIRECTORY_END, 4);
        into.add(0, 4);
        into.add(entries.size(), 2);
        into.add(entries.size(), 2);
        addSize(length);
        addSize(start);
        into.add(0, 2);
    }

    private static Entry first(String name, Segment content, long stored) {
        return new Entry(name.getBytes(UTF_8), UTF8_NAME | SIZES_FOLLOW, ZipEntry.DEFLATED, content, stored, 0);
    }

    private long position() {
        return base + into.size();
    }

    private void header(Entry entry) {
        into.add(LOCAL_HEADER, 4);
        describe(entry);
        into.add(entry.name);
    }

    private void describe(Entry entry) {
        into.add(VERSION, 2);
        into.add(entry.flags, 2);
        into.add(entry.method, 2);
        into.add(DOS_TIME, 4);
        sizes(entry);
        into.add(entry.name.length, 2);
        into.add(0, 2);
    }

    private void sizes(Entry entry) {
        into.add(entry.content.crc, 4);
        addSize(entry.stored);
        addSize(entry.content.length);
    }

    private void addSize(long size) {
        if (size > MAX_SIZE) {
            throw ErrorCode.LIMIT_EXCEEDED.error("the workbook or its sheet would take more than 4 GiB");
        }
        into.add(size, 4);
    }
}
