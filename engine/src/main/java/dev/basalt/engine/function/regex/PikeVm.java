package dev.basalt.engine.function.regex;

import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Follows all ways through an expression at once, a character at a time, in the order of their preference (Pike, 1987). */
final class PikeVm implements Automaton {
    private final Step[] steps;
    private final int entry;
    private final int[] bounds;
    private final int[] working;

    /** Pairs for the ways yet to follow: a step, or the complement of a group bound and the value to restore it to. */
    private final int[] pending;

    /** For each step, the last round that reached it. */
    private final long[] reached;

    private Threads current;
    private Threads next;
    private Slice text = new Slice();
    private long round;
    private int from;

    private sealed interface Step {}

    private record Read(CodePoints members, int next) implements Step {}

    private record Fork(int preferred, int other) implements Step {}

    private record Save(int bound, int next) implements Step {}

    private record Check(RegexNode.Anchor anchor, int next) implements Step {}

    private record Accept() implements Step {}

    /** The steps that wait for a character, most preferred first, each with its group bounds. */
    private static final class Threads {
        final int[] steps;
        final int[] bounds;
        int size;

        Threads(int capacity, int width) {
            steps = new int[capacity];
            bounds = new int[capacity * width];
        }
    }

    PikeVm(RegexNode tree, int groups) {
        List<Step> program = new ArrayList<>();
        entry = compile(new RegexNode.Group(0, tree), add(program, new Accept()), program);
        steps = program.toArray(Step[]::new);
        bounds = new int[2 * groups + 2];
        working = new int[bounds.length];
        pending = new int[2 * steps.length + 2];
        reached = new long[steps.length];
        int waiting = 1 + (int) program.stream().filter(Read.class::isInstance).count();
        current = new Threads(waiting, bounds.length);
        next = new Threads(waiting, bounds.length);
    }

    /** Adds the steps that match a node and then go on to {@code then}, and gives the first. */
    private static int compile(RegexNode node, int then, List<Step> program) {
        return switch (node) {
            case RegexNode.Literal(int character) ->
                add(program, new Read(CodePoints.range(character, character), then));
            case RegexNode.OneOf set -> add(program, new Read(set.members(), then));
            case RegexNode.Anchor anchor -> add(program, new Check(anchor, then));
            case RegexNode.Group group -> {
                int inner = compile(group.inner(), add(program, new Save(2 * group.number() + 1, then)), program);
                yield add(program, new Save(2 * group.number(), inner));
            }
            case RegexNode.Sequence sequence -> {
                int first = then;
                for (RegexNode part : sequence.parts().reversed()) {
                    first = compile(part, first, program);
                }
                yield first;
            }
            case RegexNode.Choice choice -> {
                int first = compile(choice.parts().getLast(), then, program);
                for (int i = choice.parts().size() - 2; i >= 0; i--) {
                    first = add(program, new Fork(compile(choice.parts().get(i), then, program), first));
                }
                yield first;
            }
            case RegexNode.Repeat repeat -> compileRepeat(repeat, then, program);
        };
    }

    /** As in RE2, {@code x*} is {@code (?:x+)?} where x can be empty, so that one empty round is allowed. */
    private static int compileRepeat(RegexNode.Repeat repeat, int then, List<Step> program) {
        int first = then;
        int required = repeat.least();
        if (repeat.most() == RegexNode.UNBOUNDED) {
            int loop = add(program, new Accept());
            first = compile(repeat.inner(), loop, program);
            program.set(loop, fork(repeat, first, then));
            if (required-- == 0) {
                return repeat.inner().canBeEmpty() ? add(program, fork(repeat, first, then)) : loop;
            }
        }
        for (int i = repeat.least(); i < repeat.most(); i++) {
            first = add(program, fork(repeat, compile(repeat.inner(), first, program), then));
        }
        for (int i = 0; i < required; i++) {
            first = compile(repeat.inner(), first, program);
        }
        return first;
    }

    private static Fork fork(RegexNode.Repeat repeat, int again, int done) {
        return repeat.greedy() ? new Fork(again, done) : new Fork(done, again);
    }

    private static int add(List<Step> program, Step step) {
        program.add(step);
        return program.size() - 1;
    }

    @Override
    public boolean occursIn(Slice input) {
        reset(input);
        return search(false);
    }

    @Override
    public boolean matchesAllOf(Slice input) {
        reset(input);
        return search(true);
    }

    @Override
    public void reset(Slice input) {
        text = input;
        from = 0;
    }

    @Override
    public boolean find() {
        if (from > text.length() || !search(false)) {
            return false;
        }
        int end = end(0);
        from = start(0) < end ? end : end + (end < text.length() ? Utf8.width(Utf8.byteAt(text, end)) : 1);
        return true;
    }

    @Override
    public int start(int group) {
        return bounds[2 * group];
    }

    @Override
    public int end(int group) {
        return bounds[2 * group + 1];
    }

    private boolean search(boolean whole) {
        boolean found = false;
        current.size = 0;
        round++;
        for (int at = from; ; ) {
            if (!found && (!whole || at == from)) {
                Arrays.fill(working, -1);
                follow(entry, at, current);
            }
            boolean atEnd = at == text.length();
            int character = atEnd ? -1 : Utf8.codePointAt(text, at);
            at += atEnd ? 0 : Utf8.width(Utf8.byteAt(text, at));
            next.size = 0;
            round++;
            for (int thread = 0; thread < current.size; thread++) {
                if (steps[current.steps[thread]] instanceof Read read) {
                    if (read.members().contains(character)) {
                        System.arraycopy(current.bounds, thread * bounds.length, working, 0, bounds.length);
                        follow(read.next(), at, next);
                    }
                } else if (atEnd || !whole) {
                    // The threads after this one are less preferred, and end here.
                    System.arraycopy(current.bounds, thread * bounds.length, bounds, 0, bounds.length);
                    found = true;
                    break;
                }
            }
            if (atEnd || (next.size == 0 && (found || whole))) {
                return found;
            }
            Threads spent = current;
            current = next;
            next = spent;
        }
    }

    /** Adds a thread for each waiting step that the first leads to without reading, unless this round has been there. */
    private void follow(int first, int at, Threads into) {
        pending[0] = first;
        for (int depth = 2; depth > 0; ) {
            depth -= 2;
            int index = pending[depth];
            if (index < 0) {
                working[~index] = pending[depth + 1];
            }
            while (index >= 0 && reached[index] != round) {
                reached[index] = round;
                Step step = steps[index];
                if (step instanceof Fork fork) {
                    pending[depth] = fork.other();
                    depth += 2;
                    index = fork.preferred();
                } else if (step instanceof Save save) {
                    pending[depth++] = ~save.bound();
                    pending[depth++] = working[save.bound()];
                    working[save.bound()] = at;
                    index = save.next();
                } else if (step instanceof Check check) {
                    int start = text.offset();
                    index = check.anchor().holds(text.array(), start, start + text.length(), start + at)
                            ? check.next()
                            : -1;
                } else {
                    System.arraycopy(working, 0, into.bounds, into.size * working.length, working.length);
                    into.steps[into.size++] = index;
                }
            }
        }
    }
}
