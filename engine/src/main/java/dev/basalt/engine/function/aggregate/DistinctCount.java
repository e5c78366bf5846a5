package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.FrameStatistic;
import dev.basalt.engine.function.States;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.HyperLogLog;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Scratch;
import java.util.Arrays;
import java.util.Optional;

/**
 * The approximate number of distinct values. The buffer lists their hashes while they are few, which counts them exactly, and then
 * becomes the registers of a HyperLogLog sketch, whose standard error is 1.6%.
 */
final class DistinctCount extends Collector {
    private static final int INDEX_BITS = 12;
    private static final int REGISTERS = 1 << INDEX_BITS;
    private static final int MOST_LISTED = 64;

    private final OrderKeys keys;
    private final long[] listed = new long[MOST_LISTED];
    private final HyperLogLog sketch = new HyperLogLog(INDEX_BITS);
    private long[] hashes = {};

    DistinctCount(Type type) {
        keys = new OrderKeys(type);
    }

    @Override
    public Optional<FrameStatistic> asFrameStatistic() {
        return Optional.of(FrameStatistic.OfCounts.DISTINCT_VALUES);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        if (hashes.length < count) {
            hashes = Scratch.replace(hashes, count);
        }
        Hashing.of(keys.of(arguments[0], count), count, hashes);
        for (int i = 0; i < count; i++) {
            // Rows often come in runs of one value.
            if (i == 0 || hashes[i] != hashes[i - 1] || Words.at(states, i) != Words.at(states, i - 1)) {
                buffer.open(states, i, 0);
                add(Hashing.ofWord(hashes[i]));
            }
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            buffer.open(into, i, 0);
            other.open(from, i, 0);
            if (!buffer.exists()) {
                buffer.take(other);
            } else if (other.size() < REGISTERS) {
                for (int at = other.start(); at < other.end(); at += Long.BYTES) {
                    add(LittleEndian.getLong(other.bytes(), at));
                }
            } else {
                makeRegisters();
                sketch.merge(buffer.bytes(), buffer.start(), other.bytes(), other.start());
            }
        }
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        for (int i = first; i < first + count; i++) {
            ((LongVector) result).values()[i] = buffer.open(states, i, 0).size() < REGISTERS
                    ? buffer.size() / Long.BYTES
                    : sketch.estimate(buffer.bytes(), buffer.start());
        }
    }

    private void add(long hash) {
        if (buffer.size() < REGISTERS) {
            if (buffer.exists() && lists(buffer.bytes(), buffer.start(), buffer.end(), hash)) {
                return;
            }
            if (buffer.size() < MOST_LISTED * Long.BYTES) {
                int at = buffer.extend(Long.BYTES);
                LittleEndian.putLong(buffer.bytes(), at, hash);
                return;
            }
            makeRegisters();
        }
        sketch.add(buffer.bytes(), buffer.start(), hash);
    }

    private static boolean lists(byte[] bytes, int start, int end, long hash) {
        for (int at = start; at < end; at += Long.BYTES) {
            if (LittleEndian.getLong(bytes, at) == hash) {
                return true;
            }
        }
        return false;
    }

    private void makeRegisters() {
        if (buffer.size() == REGISTERS) {
            return;
        }
        int size = buffer.size() / Long.BYTES;
        for (int i = 0; i < size; i++) {
            listed[i] = Selection.get(buffer.bytes(), buffer.start(), i);
        }
        buffer.truncate(0);
        int start = buffer.extend(REGISTERS);
        Arrays.fill(buffer.bytes(), start, start + REGISTERS, (byte) 0);
        for (int i = 0; i < size; i++) {
            add(listed[i]);
        }
    }
}
