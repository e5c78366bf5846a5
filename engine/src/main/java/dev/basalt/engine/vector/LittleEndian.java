package dev.basalt.engine.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Integers at any offset of a byte array; each access compiles to one checked load or store. */
public final class LittleEndian {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    /** For templates, which name a load by its type. */
    public static byte getByte(byte[] bytes, int offset) {
        return bytes[offset];
    }

    public static short getShort(byte[] bytes, int offset) {
        return (short) SHORT.get(bytes, offset);
    }

    public static int getInt(byte[] bytes, int offset) {
        return loadInt(bytes, offset);
    }

    public static long getLong(byte[] bytes, int offset) {
        return loadLong(bytes, offset);
    }

    public static void putInt(byte[] bytes, int offset, int value) {
        INT.set(bytes, offset, value);
    }

    public static void putLong(byte[] bytes, int offset, long value) {
        LONG.set(bytes, offset, value);
    }

    // The public loads are six bytes of bytecode, the most that HotSpot inlines wherever it is called. A longer method
    // stays a call in any branch that was rare while the caller warmed up, however hot that branch is afterwards.

    private static int loadInt(byte[] bytes, int offset) {
        return (int) INT.get(bytes, offset);
    }

    private static long loadLong(byte[] bytes, int offset) {
        return (long) LONG.get(bytes, offset);
    }
}
