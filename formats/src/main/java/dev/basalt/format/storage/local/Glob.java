package dev.basalt.format.storage.local;

import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.format.storage.StoredFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.PatternSyntaxException;

/** Patterns of local paths: {@code *}, {@code ?} and {@code [a-z]} within a name, and {@code **} for any folders. */
public final class Glob {
    private static final String ANY_FOLDERS = "**";

    /** How often folders are listed if they keep changing meanwhile. */
    private static final int MOST_TRIES = 5;

    private final LocalView view = new LocalView();
    private final SortedMap<Path, StoredFile> matches = new TreeMap<>();
    private final Function<Path, String> naming;

    /** The links that lead to the folder that is being listed, as real paths. */
    private final Set<Path> followed = new HashSet<>();

    private Glob(Function<Path, String> naming) {
        this.naming = naming;
    }

    public static boolean isPattern(String text) {
        return text.chars().anyMatch(c -> c == '*' || c == '?' || c == '[');
    }

    /** The regular files that match, in order, without an open database's file and logs. */
    static List<StoredFile> expand(Path pattern) throws IOException {
        List<String> names = new ArrayList<>();
        pattern.forEach(name -> names.add(name.toString()));
        if (names.getLast().equals(ANY_FOLDERS)) {
            names.add("*");
        }
        return expand(Objects.requireNonNullElse(pattern.getRoot(), Path.of("")), names, Path::toString);
    }

    /** All regular files below a folder, whose own name is no pattern. Their names start with the prefix. */
    static List<StoredFile> below(Path folder, String prefix) throws IOException {
        return expand(folder, List.of(ANY_FOLDERS, "*"), file -> prefix + folder.relativize(file));
    }

    /** Folders that are changing are listed until two listings agree, since one may have a part of a COPY's files. */
    private static List<StoredFile> expand(Path root, List<String> names, Function<Path, String> naming)
            throws IOException {
        List<StoredFile> previous = null;
        boolean metJournal = false;
        for (int tries = 1; ; tries++) {
            Glob glob = new Glob(naming);
            try {
                glob.collect(root, names);
            } catch (PatternSyntaxException e) {
                throw new IOException("the pattern is malformed: " + e.getDescription(), e);
            }
            List<StoredFile> files = List.copyOf(glob.matches.values());
            metJournal |= glob.view.metJournal();
            if (files.equals(previous) || glob.view.wasQuiet() || (tries == MOST_TRIES && !metJournal)) {
                return files;
            }
            previous = files;
            if (tries == MOST_TRIES) {
                throw new IOException("another statement is changing its files");
            }
        }
    }

    private void collect(Path at, List<String> names) throws IOException {
        if (names.isEmpty()) {
            add(at);
            return;
        }
        String name = names.getFirst();
        List<String> rest = names.subList(1, names.size());
        if (!isPattern(name)) {
            collect(at.resolve(name), rest);
        } else if (name.equals(ANY_FOLDERS)) {
            collect(at, rest);
            for (Path child : view.children(at, "*")) {
                descend(child, names);
            }
        } else {
            for (Path child : view.children(at, name.replace("{", "\\{").replace("}", "\\}"))) {
                collect(child, rest);
            }
        }
    }

    /** Of links, only a partition is followed. Others, such as "latest", tend to lead to files that are listed anyway. */
    private void descend(Path child, List<String> names) throws IOException {
        if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
            try {
                collect(child, names);
            } catch (AccessDeniedException denied) {
                if (!String.valueOf(child.getFileName()).startsWith(".")) {
                    throw denied;
                }
            }
        } else if (RollbackJournal.isPartition(child) && Files.isDirectory(child)) {
            Path real = child.toRealPath();
            if (!followed.add(real)) {
                throw new IOException("the link \"" + child + "\" leads in a circle");
            }
            collect(child, names);
            followed.remove(real);
        }
    }

    private void add(Path file) throws IOException {
        Path stored = view.locate(file).filter(Files::isRegularFile).orElse(null);
        try {
            if (stored != null && !DatabasePaths.isInUseHere(stored)) {
                matches.put(file, LocalInput.describe(naming.apply(file), file, stored));
            }
        } catch (NoSuchFileException removedMeanwhile) {
            // Its folder is then listed again.
        }
    }
}
