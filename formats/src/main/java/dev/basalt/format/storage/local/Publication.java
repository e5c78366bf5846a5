package dev.basalt.format.storage.local;

import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.disk.FilePermissions;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Moves staged files into a table's folder under a {@link RollbackJournal}, so that all of them show or none. */
final class Publication {
    private final Path table;
    private final Path stage;
    private final List<Path> files;

    /** The paths that do not exist yet, each folder before its entries. */
    private final SortedSet<Path> added = new TreeSet<>();

    private final SortedSet<Path> oldFiles = new TreeSet<>();
    private final SortedSet<Path> oldPartitions = new TreeSet<>();
    private final Set<Path> folders = new TreeSet<>();

    /** What killed statements have left. */
    private final List<Path> leftovers = new ArrayList<>();

    private Publication(Path table, Path stage, List<Path> files) {
        this.table = table;
        this.stage = stage;
        this.files = files;
    }

    /**
     * @param table a real path
     * @param files paths relative to the stage and the table
     * @param replace whether the table's other files go
     */
    static void run(Path table, Path stage, List<Path> files, boolean replace) throws IOException {
        FileSteps.forEach(files, file -> FileSteps.sync(stage.resolve(file)));
        RollbackJournal.recoverAround(table);
        try (RollbackJournal journal = RollbackJournal.begin(table)) {
            new Publication(table, stage, files).publish(journal, replace);
        }
    }

    private void publish(RollbackJournal journal, boolean replace) throws IOException {
        if (replace) {
            findOldFiles(table);
        }
        for (Path file : files) {
            findIndex(file);
        }
        for (Path path : Stream.concat(oldFiles.stream(), added.stream()).toList()) {
            DatabasePaths.requireReplaceable(path);
        }
        copyAccess();
        try {
            journal.announce(added);
            for (Path old : oldFiles) {
                journal.setAside(old);
            }
            for (Path folder : folders) {
                if (added.contains(folder)) {
                    FileSteps.createFolder(folder);
                }
            }
            for (Path file : files) {
                FileSteps.rename(stage.resolve(file), table.resolve(file));
            }
            FileSteps.forEach(
                    Stream.of(Set.of(table), folders, oldPartitions)
                            .flatMap(Set::stream)
                            .distinct()
                            .toList(),
                    FileSteps::syncFolder);
            journal.commit();
        } catch (IOException failure) {
            try {
                journal.rollBack();
            } catch (IOException again) {
                // The journal stays, so readers still get the old rows, and the next writer tries again.
                failure.addSuppressed(again);
            }
            throw failure;
        }
        tidy(journal);
    }

    private void findOldFiles(Path folder) throws IOException {
        List<Path> entries;
        try (Stream<Path> listed = Files.list(folder)) {
            entries = listed.toList();
        }
        for (Path entry : entries) {
            if (entry.equals(stage) || entry.endsWith(RollbackJournal.NAME)) {
                continue;
            }
            if (LocalStorage.isUnfinished(entry)) {
                leftovers.add(entry);
            } else if (Files.isRegularFile(entry)) {
                oldFiles.add(entry);
            } else if (!Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                throw new IOException("\"" + entry + "\" is a link or a special file, which OVERWRITE does not remove");
            } else if (RollbackJournal.isPartition(entry)) {
                RollbackJournal.recover(entry);
                oldPartitions.add(entry);
                findOldFiles(entry);
            }
        }
    }

    private void findIndex(Path file) throws IOException {
        for (int depth = 1; depth < file.getNameCount(); depth++) {
            Path folder = table.resolve(file.subpath(0, depth));
            if (!folders.add(folder)) {
                continue;
            }
            if (!FileSteps.exists(folder)) {
                added.add(folder);
            } else if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                RollbackJournal.recover(folder);
            } else {
                throw new IOException("\"" + folder + "\" is a file or a link, not a folder");
            }
        }
        Path index = table.resolve(file);
        if (!FileSteps.exists(index)) {
            added.add(index);
        } else if (Files.isRegularFile(index)) {
            oldFiles.add(index);
        } else {
            throw new IOException("\"" + index + "\" exists and is not a regular file");
        }
    }

    /** A new file is as open as the one of its name, or else as an old one of its partition, or else of its table. */
    private void copyAccess() throws IOException {
        Map<Path, Path> models = new HashMap<>();
        for (Path old : oldFiles) {
            String name = String.valueOf(old.getFileName());
            if (!name.startsWith(".") && !name.startsWith("_")) {
                models.putIfAbsent(Objects.requireNonNull(old.getParent()), old);
                models.putIfAbsent(table, old);
            }
        }
        for (Path file : files) {
            Path index = table.resolve(file);
            Path model = oldFiles.contains(index) ? index : models.getOrDefault(index.getParent(), models.get(table));
            if (model != null) {
                FilePermissions.copy(model, stage.resolve(file));
            }
        }
    }

    private void tidy(RollbackJournal journal) {
        try {
            for (Path leftover : leftovers) {
                journal.discard(leftover);
            }
            for (Path partition : oldPartitions.reversed()) {
                try {
                    if (!folders.contains(partition)) {
                        FileSteps.delete(partition);
                    }
                } catch (DirectoryNotEmptyException inUse) {
                    // It holds a folder that is no part of the table.
                }
            }
        } catch (IOException harmless) {
            // The statement has committed, and what is left holds none of the table's rows.
        }
    }
}
