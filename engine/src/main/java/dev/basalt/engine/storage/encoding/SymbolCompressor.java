package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.vector.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Learns a {@link SymbolTable} from a sample of strings, and compresses with it. */
final class SymbolCompressor {
    private static final int ROUNDS = 5;
    private static final int SAMPLE_BYTES = 16 << 10;
    private static final int SAMPLE_PIECE = 256;
    private static final int SLOT_BITS = 12;

    /** While learning, a byte without a symbol has its value plus this as its code. */
    private static final int LITERAL = 256;

    private static final int CODES = 2 * LITERAL;

    /** A match is a code, and above that the number of bytes that it covers. */
    private static final int CODE_BITS = 9;

    private final List<Symbol> symbols = new ArrayList<>();

    /** The best match of one or two bytes, by the next two. */
    private final char[] shortMatches = new char[1 << Short.SIZE];

    private final char[] byteMatches = new char[LITERAL];

    /** The longer symbols, by a hash of their first three bytes. A slot holds only one, so that a match takes one comparison. */
    private final long[] slotBytes = new long[1 << SLOT_BITS];

    private final char[] slotMatches = new char[1 << SLOT_BITS];

    private record Symbol(long bytes, int length) {
        Symbol followedBy(Symbol next) {
            return new Symbol(bytes | next.bytes << (Byte.SIZE * length), Math.min(length + next.length, Long.BYTES));
        }
    }

    /** String {@code i} of the text ends at {@code ends[i]}. The array goes on for eight bytes after the last. */
    SymbolCompressor(byte[] text, int[] ends, int count) {
        choose(Map.of());
        char[] pairs = new char[CODES * CODES];
        for (int round = 1; round <= ROUNDS; round++) {
            choose(gains(text, ends, count, pairs, round < ROUNDS));
        }
    }

    void writeTable(ByteWriter out) {
        out.putByte(symbols.size());
        for (Symbol symbol : symbols) {
            out.putByte(symbol.length);
            out.putLong(symbol.bytes);
        }
    }

    /** Writes at most two bytes for each of the string's, and returns where they end. */
    int compress(byte[] text, int from, int to, byte[] into, int start) {
        int out = start;
        for (int at = from; at < to; ) {
            long next = LittleEndian.getLong(text, at);
            int match = match(next, to - at);
            int code = match & (CODES - 1);
            into[out] = (byte) Math.min(code, SymbolTable.ESCAPE);
            into[out + 1] = (byte) next;
            out += 1 + code / LITERAL;
            at += match >>> CODE_BITS;
        }
        return out;
    }

    private int match(long next, int left) {
        int slot = slotOf(next);
        int match = slotMatches[slot];
        int length = match >>> CODE_BITS;
        if (match != 0 && length <= left && (next ^ slotBytes[slot]) << (Long.SIZE - Byte.SIZE * length) == 0) {
            return match;
        }
        return left > 1 ? shortMatches[(char) next] : byteMatches[(int) next & 0xFF];
    }

    /** Compresses the sample, and gives the bytes that each symbol covered. If asked, it adds those of each pair of neighbours. */
    private Map<Symbol, Long> gains(byte[] text, int[] ends, int count, char[] pairs, boolean joins) {
        int[] singles = new int[CODES];
        int[] seenPairs = new int[SAMPLE_BYTES + SAMPLE_PIECE];
        int seen = 0;
        SplittableRandom random = new SplittableRandom(count + symbols.size());
        int total = ends[count - 1];
        for (int sampled = 0; sampled < Math.min(SAMPLE_BYTES, total); ) {
            int place = random.nextInt(total);
            int string = firstAfter(ends, count, place);
            int start = string == 0 ? 0 : ends[string - 1];
            int at = place - (place - start) % SAMPLE_PIECE;
            int to = Math.min(ends[string], at + SAMPLE_PIECE);
            sampled += to - at;
            for (int before = -1; at < to; ) {
                int match = match(LittleEndian.getLong(text, at), to - at);
                int code = match & (CODES - 1);
                singles[code]++;
                singles[LITERAL + (text[at] & 0xFF)] += match >>> CODE_BITS > 1 ? 1 : 0;
                if (joins && before >= 0 && pairs[before * CODES + code]++ == 0) {
                    seenPairs[seen++] = before * CODES + code;
                }
                before = code;
                at += match >>> CODE_BITS;
            }
        }
        Map<Symbol, Long> gains = new HashMap<>();
        for (int code = 0; code < CODES; code++) {
            if (singles[code] > 0) {
                // An escape takes two bytes and is slow to decode, so single bytes count for more than they cover.
                int length = symbolOf(code).length;
                gains.merge(symbolOf(code), (long) singles[code] * (length == 1 ? Long.BYTES : length), Long::sum);
            }
        }
        for (int i = 0; i < seen; i++) {
            Symbol first = symbolOf(seenPairs[i] / CODES);
            if (pairs[seenPairs[i]] > 2 && first.length < Long.BYTES) {
                Symbol both = first.followedBy(symbolOf(seenPairs[i] % CODES));
                gains.merge(both, (long) pairs[seenPairs[i]] * both.length, Long::sum);
            }
            pairs[seenPairs[i]] = 0;
        }
        return gains;
    }

    private void choose(Map<Symbol, Long> gains) {
        List<Map.Entry<Symbol, Long>> best = new ArrayList<>(gains.entrySet());
        best.sort(Map.Entry.<Symbol, Long>comparingByValue().reversed());
        symbols.clear();
        Arrays.fill(slotMatches, (char) 0);
        for (int value = 0; value < LITERAL; value++) {
            byteMatches[value] = matchOf(LITERAL + value, 1);
        }
        for (int i = 0; i < best.size() && symbols.size() < SymbolTable.ESCAPE; i++) {
            Symbol symbol = best.get(i).getKey();
            if (symbol.length == 1) {
                byteMatches[(int) symbol.bytes] = matchOf(symbols.size(), 1);
            } else if (symbol.length > 2) {
                int slot = slotOf(symbol.bytes);
                if (slotMatches[slot] != 0) {
                    continue;
                }
                slotBytes[slot] = symbol.bytes;
                slotMatches[slot] = matchOf(symbols.size(), symbol.length);
            }
            symbols.add(symbol);
        }
        for (int second = 0; second < LITERAL; second++) {
            System.arraycopy(byteMatches, 0, shortMatches, second * LITERAL, LITERAL);
        }
        for (int code = 0; code < symbols.size(); code++) {
            if (symbols.get(code).length == 2) {
                shortMatches[(int) symbols.get(code).bytes] = matchOf(code, 2);
            }
        }
    }

    private Symbol symbolOf(int code) {
        return code < LITERAL ? symbols.get(code) : new Symbol(code - LITERAL, 1);
    }

    private static char matchOf(int code, int length) {
        return (char) (length << CODE_BITS | code);
    }

    private static int slotOf(long bytes) {
        return ((int) bytes & 0xFF_FFFF) * 0x9E37_79B1 >>> -SLOT_BITS;
    }

    private static int firstAfter(int[] ends, int count, int position) {
        int low = 0;
        for (int high = count - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (ends[middle] <= position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
