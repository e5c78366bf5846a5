package dev.basalt.engine.function.regex;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.regex.Program.Instruction;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Program} on one text after another, and gives up on a text once it has cost more than linear time. */
final class Backtracker {
    private static final int STEPS_PER_BYTE = 8;
    private static final int SPARE_STEPS = 256;
    private static final int MOST_STACK = 3 << 12;
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private final Instruction[] code;
    private final boolean[] starters;

    /** For each byte, the positions of {@link Program#prefix} at which it cannot stand, and how many positions there are. */
    private final int[] misfits;

    private final int prefixLength;

    private final Slice slice = new Slice();
    private final int[] bounds;
    private final @Nullable Instruction leadingRun;

    /**
     * Three numbers for each way not yet tried: the instruction, its position, and for a run the least position. A negative
     * instruction names a group bound to be restored.
     */
    private int[] stack = new int[3 << 4];

    private byte[] text = {};
    private int start;
    private int end;
    private long steps;

    enum Verdict {
        MATCH,
        NONE,
        UNKNOWN
    }

    private Backtracker(Program program, int groups) {
        this.code = program.instructions();
        this.starters = program.starters(0);
        byte[] prefix = program.prefix();
        int positions = 0;
        for (byte entry : prefix) {
            positions |= entry & 0xFF;
        }
        this.prefixLength = Integer.SIZE - Integer.numberOfLeadingZeros(positions);
        this.misfits = new int[prefix.length];
        Arrays.setAll(misfits, value -> ~prefix[value] & ((1 << prefixLength) - 1));
        this.leadingRun = leadingRun(code);
        this.bounds = new int[2 * groups + 2];
    }

    /** Null if the expression is too long, or has a loop that can go round without reading. */
    static @Nullable Backtracker of(RegexNode tree, int groups) {
        Program program = tree.contains(RegexNode::isEmptyLoop) ? null : Program.of(tree);
        return program == null ? null : new Backtracker(program, groups);
    }

    void reset(Slice next) {
        slice.wrap(next.array(), next.offset(), next.length());
        text = next.array();
        start = next.offset();
        end = start + next.length();
        steps = (long) STEPS_PER_BYTE * next.length() + SPARE_STEPS;
    }

    /** Looks for the first match that starts at this offset or later. */
    Verdict search(int from) {
        if (steps < 0) {
            return Verdict.UNKNOWN;
        }
        int last = code[0].operation == Program.Operation.START ? start : end;
        for (int i = 0; i < bounds.length; i++) {
            bounds[i] = -1;
        }
        for (int at = start + from; at <= last; at++) {
            if (prefixLength > 1 && (at = nextPrefix(at)) < 0) {
                break;
            }
            while (at < last && !starters[text[at] & 0xFF]) {
                at++;
            }
            Verdict verdict = run(at);
            if (verdict != Verdict.NONE) {
                return verdict;
            }
            if (leadingRun != null) {
                at = Math.max(at, afterRun(leadingRun, at) - 1);
            }
        }
        return Verdict.NONE;
    }

    /** The first position from this one on at which the prefix stands, or -1. It tracks all partial matches as bits (Baeza-Yates and Gonnet, 1992). */
    @Inlined
    private int nextPrefix(int from) {
        // A clear bit is a partial match, which takes one operation less for each byte.
        int failed = -1;
        int[] table = misfits;
        // The table has no bits above the prefix, so a whole match stays clear as it moves up.
        for (int at = from; at < end; at += Long.BYTES) {
            long eight = Views.load(text, at, Math.min(end - at, Long.BYTES));
            failed = failed << Long.BYTES
                    | (misfitsOf((int) eight, table) << Integer.BYTES
                            | misfitsOf((int) (eight >>> Integer.SIZE), table));
            int found = ~failed >>> (prefixLength - 1) & 0xFF;
            if (found != 0) {
                int after = at + Integer.numberOfLeadingZeros(found) - (Integer.SIZE - Long.BYTES) + 1;
                return after <= end ? after - prefixLength : -1;
            }
        }
        return -1;
    }

    /** What four bytes, the first one lowest, add to the failed matches. */
    private static int misfitsOf(int four, int[] table) {
        return table[four & 0xFF] << 3
                | table[four >>> 8 & 0xFF] << 2
                | table[four >>> 16 & 0xFF] << 1
                | table[four >>> 24];
    }

    /** The run that a pattern such as {@code \w+@} starts with. A start within a run that has failed tries nothing new. */
    private static @Nullable Instruction leadingRun(Instruction[] code) {
        int ordinal = 0;
        while (code[ordinal].operation == Program.Operation.SAVE) {
            ordinal++;
        }
        Instruction first = code[ordinal];
        Instruction run = first.operation == Program.Operation.ONE ? code[ordinal + 1] : first;
        return run.operation == Program.Operation.RUN && first.set == run.set ? run : null;
    }

    int bound(int index) {
        return bounds[index] < 0 ? -1 : bounds[index] - start;
    }

    private Verdict run(int first) {
        int depth = 0;
        int ordinal = 0;
        int at = first;
        while (--steps >= 0 && depth < MOST_STACK) {
            Instruction next = code[ordinal++];
            switch (next.operation) {
                case LITERAL -> at = afterLiteral(next.literal, at);
                case ONE -> at = at < end && next.members[text[at] & 0xFF] ? afterCharacter(at) : afterListed(next, at);
                case RUN -> {
                    int least = at;
                    at = afterRun(next, at);
                    steps -= at - least >> 2;
                    if (next.givesBack && at > least) {
                        depth = push(depth, ordinal, at, least);
                    }
                }
                case TRY -> depth = push(depth, next.operand, at, -1);
                case JUMP -> ordinal = next.operand;
                case SAVE -> {
                    depth = push(depth, ~next.operand, bounds[next.operand], -1);
                    bounds[next.operand] = at;
                }
                case START -> at = at == start ? at : -1;
                case END -> at = at == end ? at : -1;
                case CHECK -> at = next.anchor.holds(text, start, end, at) ? at : -1;
                case ACCEPT -> {
                    bounds[0] = first;
                    bounds[1] = at;
                    return Verdict.MATCH;
                }
            }
            while (at < 0) {
                if (depth == 0) {
                    return Verdict.NONE;
                }
                depth -= 3;
                ordinal = stack[depth];
                if (ordinal < 0) {
                    bounds[~ordinal] = stack[depth + 1];
                } else if (stack[depth + 2] < 0) {
                    at = stack[depth + 1];
                } else {
                    at = shorterRun(code[ordinal - 1].followers, stack[depth + 1], stack[depth + 2]);
                    stack[depth + 1] = at;
                    depth += at > stack[depth + 2] ? 3 : 0;
                }
            }
        }
        steps = -1;
        return Verdict.UNKNOWN;
    }

    private int push(int depth, int ordinal, int position, int least) {
        if (depth == stack.length) {
            stack = Scratch.extend(stack, 2 * depth);
        }
        stack[depth] = ordinal;
        stack[depth + 1] = position;
        stack[depth + 2] = least;
        return depth + 3;
    }

    private int afterLiteral(byte[] literal, int at) {
        if (literal.length > end - at) {
            return -1;
        }
        for (int i = 0; i < literal.length; i++) {
            if (text[at + i] != literal[i]) {
                return -1;
            }
        }
        return at + literal.length;
    }

    private int afterCharacter(int at) {
        return text[at] >= 0 ? at + 1 : Math.min(end, at + Integer.numberOfLeadingZeros(~text[at] << 24));
    }

    /** The position after a character beyond ASCII that the set lists, or -1. */
    private int afterListed(Instruction one, int at) {
        return one.listsOthers && at < end && text[at] < 0 && one.set.contains(Utf8.codePointAt(slice, at - start))
                ? afterCharacter(at)
                : -1;
    }

    private int afterRun(Instruction run, int from) {
        int at = afterMemberBytes(run, from);
        for (int next; (next = afterListed(run, at)) >= 0; ) {
            at = afterMemberBytes(run, next);
        }
        return at;
    }

    private int afterMemberBytes(Instruction run, int from) {
        int at = from;
        for (long stops = run.stop * ONES; run.stop >= 0 && at <= end - Long.BYTES; at += Long.BYTES) {
            long word = LittleEndian.getLong(text, at) ^ stops;
            long zeros = (word - ONES) & ~word & HIGH_BITS;
            if (zeros != 0) {
                return at + (Long.numberOfTrailingZeros(zeros) >>> 3);
            }
        }
        boolean[] members = run.members;
        while (at < end && members[text[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    /** The last position before {@code tried} at which the rest might match, or -1. Scanning was paid for with the run. */
    private int shorterRun(boolean[] followers, int tried, int least) {
        int at = tried - 1;
        while (at >= least && !followers[text[at] & 0xFF]) {
            at--;
        }
        return at < least ? -1 : at;
    }

    /** An instruction may have tables of all 256 bytes. */
    long estimatedBytes() {
        return 512L * code.length + (long) Integer.BYTES * (stack.length + misfits.length);
    }
}
