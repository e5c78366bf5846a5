package dev.basalt.format.bytes;

import dev.basalt.engine.vector.LittleEndian;

/**
 * The xxHash functions with a seed of 0, which Parquet's Bloom filters and LZ4's frames use. The Java libraries for them
 * use {@code sun.misc.Unsafe}, about which the JVM warns the user.
 */
public final class XxHash {
    private static final long LONG_1 = 0x9E37_79B1_85EB_CA87L;
    private static final long LONG_2 = 0xC2B2_AE3D_27D4_EB4FL;
    private static final long LONG_3 = 0x1656_67B1_9E37_79F9L;
    private static final long LONG_4 = 0x85EB_CA77_C2B2_AE63L;
    private static final long LONG_5 = 0x27D4_EB2F_1656_67C5L;

    private static final int INT_1 = 0x9E37_79B1;
    private static final int INT_2 = 0x85EB_CA77;
    private static final int INT_3 = 0xC2B2_AE3D;
    private static final int INT_4 = 0x27D4_EB2F;
    private static final int INT_5 = 0x1656_67B1;

    private static final int[] LANE_ROTATIONS = {1, 7, 12, 18};

    private XxHash() {}

    public static long of64(byte[] bytes, int from, int length) {
        int at = from;
        int end = from + length;
        long hash = LONG_5;
        if (length >= 32) {
            long[] lanes = {LONG_1, LONG_2, 0, -LONG_1};
            lanes[0] += LONG_2;
            while (end - at >= 32) {
                for (int lane = 0; lane < lanes.length; lane++, at += Long.BYTES) {
                    lanes[lane] = round(lanes[lane], LittleEndian.getLong(bytes, at));
                }
            }
            hash = 0;
            for (int lane = 0; lane < lanes.length; lane++) {
                hash += Long.rotateLeft(lanes[lane], LANE_ROTATIONS[lane]);
            }
            for (long lane : lanes) {
                hash = (hash ^ round(0, lane)) * LONG_1 + LONG_4;
            }
        }
        hash += length;
        for (; end - at >= Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft(hash ^ round(0, LittleEndian.getLong(bytes, at)), 27) * LONG_1 + LONG_4;
        }
        for (; end - at >= Integer.BYTES; at += Integer.BYTES) {
            hash = Long.rotateLeft(hash ^ (Integer.toUnsignedLong(LittleEndian.getInt(bytes, at)) * LONG_1), 23)
                            * LONG_2
                    + LONG_3;
        }
        for (; at < end; at++) {
            hash = Long.rotateLeft(hash ^ ((bytes[at] & 0xFF) * LONG_5), 11) * LONG_1;
        }
        hash = (hash ^ (hash >>> 33)) * LONG_2;
        hash = (hash ^ (hash >>> 29)) * LONG_3;
        return hash ^ (hash >>> 32);
    }

    public static int of32(byte[] bytes, int from, int length) {
        int at = from;
        int end = from + length;
        int hash = INT_5;
        if (length >= 16) {
            int[] lanes = {INT_1, INT_2, 0, -INT_1};
            lanes[0] += INT_2;
            while (end - at >= 16) {
                for (int lane = 0; lane < lanes.length; lane++, at += Integer.BYTES) {
                    lanes[lane] = Integer.rotateLeft(lanes[lane] + LittleEndian.getInt(bytes, at) * INT_2, 13) * INT_1;
                }
            }
            hash = 0;
            for (int lane = 0; lane < lanes.length; lane++) {
                hash += Integer.rotateLeft(lanes[lane], LANE_ROTATIONS[lane]);
            }
        }
        hash += length;
        for (; end - at >= Integer.BYTES; at += Integer.BYTES) {
            hash = Integer.rotateLeft(hash + LittleEndian.getInt(bytes, at) * INT_3, 17) * INT_4;
        }
        for (; at < end; at++) {
            hash = Integer.rotateLeft(hash + (bytes[at] & 0xFF) * INT_5, 11) * INT_1;
        }
        hash = (hash ^ (hash >>> 15)) * INT_2;
        hash = (hash ^ (hash >>> 13)) * INT_3;
        return hash ^ (hash >>> 16);
    }

    private static long round(long lane, long input) {
        return Long.rotateLeft(lane + input * LONG_2, 31) * LONG_1;
    }
}
