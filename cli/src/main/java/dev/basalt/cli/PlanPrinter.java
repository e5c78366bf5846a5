package dev.basalt.cli;

import dev.basalt.engine.vector.Batch;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints EXPLAIN's lines without a frame. One that is too long goes on below, inside the branches of the tree. */
record PlanPrinter(ResultColumns columns, Writer out, Screen screen) implements Printer {
    private static final Pattern BRANCHES = Pattern.compile("^[ │├└─]*");
    private static final int MIN_TEXT_WIDTH = 20;

    @Override
    public void add(Batch batch) throws IOException {
        @Nullable String[] lines = columns.text(batch)[0];
        for (int index = 0; index < lines.length; index++) {
            String line = TerminalText.escape(String.valueOf(lines[index]));
            String rest = BRANCHES.matcher(line).replaceFirst("");
            String branches = line.substring(0, line.length() - rest.length());
            String next = index + 1 < lines.length ? String.valueOf(lines[index + 1]) : "";
            boolean hasInputs =
                    Stream.of("│", "├", "└").anyMatch(branch -> next.startsWith(branch, line.length() - rest.length()));
            String below =
                    branches.replace('├', '│').replace('└', ' ').replace('─', ' ') + (hasInputs ? "│   " : "    ");
            for (String part : wrap(rest, Math.max(MIN_TEXT_WIDTH, screen.width() - below.length()))) {
                out.append(Ink.FAINT.on(screen, branches))
                        .append(line.endsWith("◀ costliest") ? Ink.ALERT.on(screen, part) : part)
                        .append('\n');
                branches = below;
            }
        }
    }

    /** Breaks at spaces, but not inside an operator's figures. */
    private static List<String> wrap(String text, int width) {
        List<String> parts = new ArrayList<>();
        String rest = text;
        while (TerminalText.width(rest) > width) {
            int figures = rest.lastIndexOf("  [");
            int space = figures > 0 && figures <= width ? figures : rest.lastIndexOf(' ', width);
            if (space <= 0) {
                break;
            }
            parts.add(rest.substring(0, space));
            rest = rest.substring(space).stripLeading();
        }
        parts.add(rest);
        return parts;
    }
}
