package dev.basalt.format.storage.local;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The local files as one listing sees them. A table with an open {@link RollbackJournal} is seen as it was before that, whether
 * its writer is alive or dead. Nothing is written.
 */
final class LocalView {
    /** The coarsest clock of a file system. A change within one tick of the last may leave the time as it was. */
    private static final Duration TICK = Duration.ofSeconds(2);

    private final Instant start = Instant.now();
    private final Map<Path, Optional<RollbackJournal.Pending>> journals = new HashMap<>();
    private final Map<Path, Folder> folders = new HashMap<>();

    /** When each folder was last modified, as noted before anything was learned from it. */
    private final Map<Path, Instant> stamps = new HashMap<>();

    private boolean metJournal;

    private record Folder(Path real, List<RollbackJournal.Pending> journals) {
        Path oldFilesIn(RollbackJournal.Pending journal) {
            return journal.old().resolve(journal.table().relativize(real));
        }
    }

    /** Where the bytes of a file are, whether or not it exists. Empty for one that has not been committed. */
    Optional<Path> locate(Path file) throws IOException {
        return locate(file, LocalStorage.MOST_LINKS);
    }

    private Optional<Path> locate(Path file, int links) throws IOException {
        Path parent = file.toAbsolutePath().getParent();
        Folder folder = parent == null ? null : folder(parent);
        if (folder == null) {
            return Optional.of(file);
        }
        for (RollbackJournal.Pending journal : folder.journals) {
            Path old = folder.oldFilesIn(journal).resolve(file.getFileName());
            if (Files.isSymbolicLink(old)) {
                // It is relative to where it was, and may lead to a file that has been set aside too.
                return links == 0
                        ? Optional.empty()
                        : locate(folder.real.resolve(Files.readSymbolicLink(old)), links - 1);
            }
            if (Files.isRegularFile(old)) {
                return Optional.of(old);
            }
            if (journal.added().contains(folder.real.resolve(file.getFileName()))) {
                return Optional.empty();
            }
        }
        return Optional.of(file);
    }

    /** The entries of a folder whose names match a glob, some of which {@link #locate} may then hide. */
    Set<Path> children(Path path, String glob) throws IOException {
        Set<Path> children = new HashSet<>();
        if (Files.isDirectory(path)) {
            Folder folder = folder(path.toAbsolutePath());
            addNames(path, glob, path, children);
            for (RollbackJournal.Pending journal : folder.journals) {
                addNames(folder.oldFilesIn(journal), glob, path, children);
            }
        }
        return children;
    }

    /** Whether it is certain that no folder has gained or lost an entry meanwhile, so that all were seen at one moment. */
    boolean wasQuiet() throws IOException {
        for (Map.Entry<Path, Instant> seen : stamps.entrySet()) {
            if (seen.getValue().isAfter(start.minus(TICK))
                    || !stamp(seen.getKey()).equals(seen.getValue())) {
                return false;
            }
        }
        return true;
    }

    boolean metJournal() {
        return metJournal;
    }

    private Folder folder(Path path) throws IOException {
        Folder known = folders.get(path);
        if (known == null) {
            known = Files.isDirectory(path) ? examine(path.toRealPath()) : new Folder(path, List.of());
            folders.put(path, known);
        }
        return known;
    }

    private Folder examine(Path real) throws IOException {
        List<RollbackJournal.Pending> pending = new ArrayList<>();
        for (Path table : RollbackJournal.tablesOf(real)) {
            if (!journals.containsKey(table)) {
                stamps.put(table, stamp(table));
                Path journal = table.resolve(RollbackJournal.NAME);
                boolean present = Files.exists(journal);
                if (present) {
                    metJournal = true;
                    stamps.put(journal, stamp(journal));
                }
                journals.put(table, present ? RollbackJournal.pending(table) : Optional.empty());
            }
            Objects.requireNonNull(journals.get(table)).ifPresent(pending::add);
        }
        return new Folder(real, pending);
    }

    private static void addNames(Path folder, String glob, Path parent, Set<Path> children) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            for (Path entry : entries) {
                if (!LocalStorage.isUnfinished(entry) && !entry.endsWith(RollbackJournal.NAME)) {
                    children.add(parent.resolve(entry.getFileName()));
                }
            }
        } catch (NoSuchFileException absent) {
            // It has no entries.
        } catch (DirectoryIteratorException e) {
            throw new IOException("a folder cannot be listed", e);
        }
    }

    private static Instant stamp(Path folder) throws IOException {
        try {
            return Files.getLastModifiedTime(folder).toInstant();
        } catch (NoSuchFileException gone) {
            return Instant.MAX;
        }
    }
}
