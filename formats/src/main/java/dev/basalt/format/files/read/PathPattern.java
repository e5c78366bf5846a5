package dev.basalt.format.files.read;

import dev.basalt.format.files.FileNames;
import dev.basalt.format.storage.local.Glob;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A folder or pattern as the user wrote it, which tells the names that it spells out from those that it only matches. */
public final class PathPattern {
    private static final Pattern TOKEN = Pattern.compile("(?s)\\[[^]]+]|.");

    /** How many names come before the first wildcard. */
    private final int fixed;

    /** The later names that are no wildcards. */
    private final List<String> literals;

    /** The later names that ask for hidden files, such as {@code _*.csv}. */
    private final List<Pattern> hidden;

    private PathPattern(int fixed, List<String> rest) {
        this.fixed = fixed;
        this.literals = rest.stream().filter(name -> !Glob.isPattern(name)).toList();
        this.hidden = rest.stream()
                .filter(DataFiles::isHidden)
                .map(PathPattern::compile)
                .toList();
    }

    /** A file or folder, none of whose names is a wildcard. */
    public static PathPattern literal(String path) {
        return new PathPattern(FileNames.parts(path).size(), List.of());
    }

    static PathPattern of(String pattern) {
        // The names of the matches have the home folder in full.
        List<String> names = FileNames.parts(FileNames.withHome(pattern));
        int fixed =
                (int) names.stream().takeWhile(name -> !Glob.isPattern(name)).count();
        return new PathPattern(fixed, names.subList(fixed, names.size()));
    }

    /** The names in a match's path from the first wildcard on, or below the folder. */
    public List<String> matchedNames(String path) {
        List<String> names = FileNames.parts(path);
        return names.subList(Math.min(fixed, names.size()), names.size());
    }

    /** Whether a match is or lies in something hidden that was not asked for. */
    boolean hides(String path) {
        return matchedNames(path).stream()
                .filter(DataFiles::isHidden)
                .anyMatch(name ->
                        hidden.stream().noneMatch(asked -> asked.matcher(name).matches()));
    }

    /** Whether the user wrote the name that a match has at this index. */
    public boolean spells(int index, String name) {
        return index < fixed || literals.contains(name);
    }

    /** A class of characters counts as any one, since the storage has done the exact match. */
    private static Pattern compile(String glob) {
        return Pattern.compile(
                TOKEN.matcher(glob)
                        .results()
                        .map(token -> switch (token.group()) {
                            case "*" -> ".*";
                            case "?" -> ".";
                            default -> token.group().endsWith("]") ? "." : Pattern.quote(token.group());
                        })
                        .collect(Collectors.joining()),
                Pattern.DOTALL);
    }
}
