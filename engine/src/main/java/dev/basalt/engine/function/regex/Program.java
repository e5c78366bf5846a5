package dev.basalt.engine.function.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An expression as instructions. Each goes on with the next one unless it says otherwise, and the last is {@code ACCEPT}. */
final class Program {
    private static final int MOST_INSTRUCTIONS = 1000;
    private static final int LONGEST_LITERAL = 16;
    private static final int BYTES = 256;
    private static final int FIRST_CONTINUATION = 0x80;
    private static final int FIRST_LEAD = 0xC0;
    private static final CodePoints NOTHING = CodePoints.ofRanges("");

    private final List<Instruction> code = new ArrayList<>();

    /** No literal joins the one before this position, where something may jump to. */
    private int label;

    enum Operation {
        LITERAL,
        /** One character whose first byte is a member. */
        ONE,
        /** As many members as there are, and then fewer and fewer. */
        RUN,
        /** Goes on, and failing that goes to the operand. */
        TRY,
        JUMP,
        /** Notes the position as the group bound that the operand numbers. */
        SAVE,
        START,
        END,
        /** Tests another anchor. */
        CHECK,
        ACCEPT
    }

    static final class Instruction {
        final Operation operation;
        int operand;
        byte[] literal = {};
        RegexNode.Anchor anchor = RegexNode.Anchor.START;
        CodePoints set = NOTHING;

        /** The set by first bytes. Those beyond ASCII are members only if the set has every such character. */
        boolean[] members = {};

        /** Whether the set has only some characters beyond ASCII, which must be looked up in it. */
        boolean listsOthers;

        /** For a run: the only byte that is no member, or -1. */
        int stop = -1;

        /** For a run, the bytes that the rest can start with, and whether any member is among them. */
        boolean[] followers = {};

        boolean givesBack;

        Instruction(Operation operation, int operand) {
            this.operation = operation;
            this.operand = operand;
        }

        void read(CodePoints characters) {
            set = characters;
            listsOthers = set.hasAnyBeyondAscii() && !set.hasAllBeyondAscii();
            members = new boolean[BYTES];
            for (int range = 0; range < set.ranges() && set.first(range) < FIRST_CONTINUATION; range++) {
                Arrays.fill(members, set.first(range), Math.min(set.last(range) + 1, FIRST_CONTINUATION), true);
            }
            Arrays.fill(members, FIRST_CONTINUATION, BYTES, set.hasAllBeyondAscii());
        }

        boolean mayStartWith(int value) {
            return members[value] || (listsOthers && value >= FIRST_LEAD);
        }
    }

    /** Null if counted repeats make it too long. */
    static @Nullable Program of(RegexNode tree) {
        Program program = new Program();
        program.emit(tree);
        program.add(Operation.ACCEPT, 0);
        if (program.code.size() > MOST_INSTRUCTIONS) {
            return null;
        }
        for (int index = 0; index < program.code.size(); index++) {
            if (program.code.get(index).operation == Operation.RUN) {
                program.study(program.code.get(index), index);
            }
        }
        return program;
    }

    Instruction[] instructions() {
        return code.toArray(Instruction[]::new);
    }

    /** The bytes at which the instructions from this position on might match. They might at the text's end in any case. */
    boolean[] starters(int index) {
        boolean[] bytes = new boolean[BYTES];
        addStarters(index, bytes, new BitSet());
        Arrays.fill(bytes, FIRST_CONTINUATION, FIRST_LEAD, false);
        return bytes;
    }

    /**
     * The first bytes of every match, up to eight, as far as each has a fixed position. Bit {@code i} of a byte's entry is set if that byte can
     * stand at position {@code i}.
     */
    byte[] prefix() {
        byte[] positions = new byte[BYTES];
        int length = addPrefixes(0, 0, positions, new BitSet());
        for (int value = 0; value < BYTES; value++) {
            positions[value] &= (byte) ((1 << length) - 1);
        }
        return positions;
    }

    /** Adds the bytes of every way on from an instruction that is reached after {@code known} bytes. Returns how many the shortest way has. */
    private int addPrefixes(int start, int known, byte[] positions, BitSet seen) {
        int shortest = Byte.SIZE;
        int length = known;
        for (int index = start; length < Byte.SIZE && !seen.get(index * Byte.SIZE + length); ) {
            seen.set(index * Byte.SIZE + length);
            Instruction next = code.get(index++);
            switch (next.operation) {
                case LITERAL -> {
                    for (int i = 0; i < next.literal.length && length < Byte.SIZE; i++) {
                        positions[next.literal[i] & 0xFF] |= (byte) (1 << length++);
                    }
                }
                case ONE -> {
                    if (next.set.hasAnyBeyondAscii()) {
                        return Math.min(shortest, length);
                    }
                    for (int value = 0; value < FIRST_CONTINUATION; value++) {
                        positions[value] |= (byte) (next.members[value] ? 1 << length : 0);
                    }
                    length++;
                }
                case TRY -> shortest = Math.min(shortest, addPrefixes(next.operand, length, positions, seen));
                case JUMP -> index = next.operand;
                case SAVE, CHECK -> {}
                case RUN, START, END, ACCEPT -> {
                    return Math.min(shortest, length);
                }
            }
        }
        return shortest;
    }

    private void addStarters(int start, boolean[] bytes, BitSet seen) {
        for (int index = start; !seen.get(index); ) {
            seen.set(index);
            Instruction next = code.get(index++);
            switch (next.operation) {
                case LITERAL -> {
                    bytes[next.literal[0] & 0xFF] = true;
                    return;
                }
                case ONE, RUN -> {
                    for (int value = 0; value < BYTES; value++) {
                        bytes[value] |= next.mayStartWith(value);
                    }
                    if (next.operation == Operation.ONE) {
                        return;
                    }
                }
                case TRY -> addStarters(next.operand, bytes, seen);
                case JUMP -> index = next.operand;
                case SAVE, START, CHECK -> {}
                case END -> {
                    return;
                }
                case ACCEPT -> {
                    Arrays.fill(bytes, true);
                    return;
                }
            }
        }
    }

    private void study(Instruction run, int index) {
        run.followers = starters(index + 1);
        run.givesBack = IntStream.range(0, BYTES).anyMatch(value -> run.mayStartWith(value) && run.followers[value]);
        int[] others =
                IntStream.range(0, BYTES).filter(value -> !run.members[value]).toArray();
        run.stop = others.length == 1 ? others[0] : -1;
    }

    private void emit(RegexNode node) {
        if (code.size() > MOST_INSTRUCTIONS) {
            return;
        }
        switch (node) {
            case RegexNode.Literal literal ->
                emitLiteral(Character.toString(literal.codePoint()).getBytes(UTF_8));
            case RegexNode.OneOf set -> add(Operation.ONE, 0).read(set.members());
            case RegexNode.Anchor anchor ->
                add(
                                switch (anchor) {
                                    case START -> Operation.START;
                                    case END -> Operation.END;
                                    default -> Operation.CHECK;
                                },
                                0)
                        .anchor = anchor;
            case RegexNode.Sequence sequence -> sequence.parts().forEach(this::emit);
            case RegexNode.Group group -> {
                add(Operation.SAVE, 2 * group.number());
                emit(group.inner());
                add(Operation.SAVE, 2 * group.number() + 1);
            }
            case RegexNode.Choice choice -> {
                List<Instruction> exits = new ArrayList<>();
                for (int i = 0; i < choice.parts().size() - 1 && code.size() <= MOST_INSTRUCTIONS; i++) {
                    Instruction fork = add(Operation.TRY, 0);
                    emit(choice.parts().get(i));
                    exits.add(add(Operation.JUMP, 0));
                    fork.operand = here();
                }
                emit(choice.parts().getLast());
                exits.forEach(exit -> exit.operand = here());
            }
            case RegexNode.Repeat repeat -> emitRepeat(repeat);
        }
    }

    private void emitLiteral(byte[] bytes) {
        Instruction last = code.size() > label
                        && code.getLast().operation == Operation.LITERAL
                        && code.getLast().literal.length < LONGEST_LITERAL
                ? code.getLast()
                : add(Operation.LITERAL, 0);
        int length = last.literal.length;
        last.literal = Arrays.copyOf(last.literal, length + bytes.length);
        System.arraycopy(bytes, 0, last.literal, length, bytes.length);
    }

    private void emitRepeat(RegexNode.Repeat repeat) {
        for (int i = 0; i < repeat.least(); i++) {
            emit(repeat.inner());
        }
        boolean loops = repeat.most() == RegexNode.UNBOUNDED;
        if (loops && repeat.greedy() && repeat.inner() instanceof RegexNode.OneOf set) {
            add(Operation.RUN, 0).read(set.members());
            return;
        }
        List<Instruction> exits = new ArrayList<>();
        int top = here();
        for (int i = 0; i < (loops ? 1 : repeat.most() - repeat.least()) && code.size() <= MOST_INSTRUCTIONS; i++) {
            Instruction fork = add(Operation.TRY, 0);
            exits.add(repeat.greedy() ? fork : add(Operation.JUMP, 0));
            fork.operand = here();
            emit(repeat.inner());
        }
        if (loops) {
            add(Operation.JUMP, top);
        }
        exits.forEach(exit -> exit.operand = here());
    }

    private Instruction add(Operation operation, int operand) {
        code.add(new Instruction(operation, operand));
        return code.getLast();
    }

    private int here() {
        label = code.size();
        return label;
    }
}
