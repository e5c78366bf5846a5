package dev.basalt.format.storage.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.disk.FilePermissions;
import dev.basalt.engine.error.DiskFaults;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A rollback journal, which makes many renames in a table's folder take effect at once. It is a hidden folder there:
 *
 * <pre>
 * .basalt-journal/lock    locked by the process that is publishing, and so free after its death
 * .basalt-journal/added   the files and folders that are new, as relative paths that each end in a zero byte
 * .basalt-journal/old/    the files that are replaced or removed, moved here under their relative paths
 * </pre>
 *
 * <p>Nothing is touched before {@code added} exists, and deleting it is the commit. While it exists, a {@link LocalView}
 * shows the table as it was, without writing. The next writer rolls back. A journal reaches only the files in its
 * folder and in {@code key=value} folders below that, so a reader knows where to look for one.
 */
final class RollbackJournal implements AutoCloseable {
    static final String NAME = ".basalt-journal";

    private static final String LOCK = "lock";
    private static final String ADDED = "added";
    private static final String OLD = "old";
    private static final Pattern ENTRY = Pattern.compile("[^\0]+");
    private static final int MOST_TRIES = 100;
    private static final int STICKY = 1 << 9;

    /** A file lock belongs to the whole process, so its threads take turns here. */
    private static final ReentrantLock TURN = new ReentrantLock();

    private final Path table;
    private final Path folder;
    private final FileChannel lock;

    /** What a publication that has not committed may have changed: the paths in {@code added}, and the files below {@code old}. */
    record Pending(Path table, Set<Path> added, Path old) {}

    private RollbackJournal(Path table, FileChannel lock) {
        this.table = table;
        this.folder = table.resolve(NAME);
        this.lock = lock;
        TURN.lock();
    }

    static boolean isPartition(Path folder) {
        return String.valueOf(folder.getFileName()).indexOf('=') > 0;
    }

    /** The folders whose journals can reach the files in this one, which is a real path. The outermost is first. */
    static List<Path> tablesOf(Path folder) {
        List<Path> tables = new ArrayList<>(List.of(folder));
        while (isPartition(tables.getFirst())) {
            tables.addFirst(Objects.requireNonNull(tables.getFirst().getParent()));
        }
        return tables;
    }

    static Optional<Pending> pending(Path table) throws IOException {
        Path folder = table.resolve(NAME);
        try {
            if (!isPresent(table)) {
                return Optional.empty();
            }
            Set<Path> added = new HashSet<>();
            for (String entry : ENTRY.matcher(Files.readString(folder.resolve(ADDED)))
                    .results()
                    .map(MatchResult::group)
                    .toList()) {
                added.add(checked(table, table.resolve(entry)));
            }
            return Optional.of(new Pending(table, added, folder.resolve(OLD)));
        } catch (NoSuchFileException nothingToUndo) {
            return Optional.empty();
        }
    }

    /** Waits for a publication that is under way in a table, or rolls back one whose process has died. */
    static void recover(Path table) throws IOException {
        if (isPresent(table)) {
            begin(table).close();
        }
    }

    /** Recovers each table that a folder is or is a partition of. */
    static void recoverAround(Path folder) throws IOException {
        for (Path table : tablesOf(folder.toRealPath())) {
            recover(table);
        }
    }

    /** Takes a table's journal once no other writer has it, and undoes what a dead one has left in it. */
    static RollbackJournal begin(Path table) throws IOException {
        TURN.lock();
        try {
            Optional<FileChannel> lock = Optional.empty();
            for (int tries = 0; lock.isEmpty(); tries++) {
                if (tries == MOST_TRIES) {
                    throw new IOException("\"" + table.resolve(NAME) + "\" cannot be locked");
                }
                lock = lock(table);
            }
            RollbackJournal journal = new RollbackJournal(table, lock.get());
            try {
                journal.rollBack();
                journal.clear();
                return journal;
            } catch (IOException | RuntimeException e) {
                journal.close();
                throw e;
            }
        } finally {
            TURN.unlock();
        }
    }

    /** Empty if the writer that had the lock has removed it meanwhile. */
    private static Optional<FileChannel> lock(Path table) throws IOException {
        Path folder = table.resolve(NAME);
        Path file = folder.resolve(LOCK);
        DiskFaults.beforeStep();
        try {
            createShared(table, folder, true);
            if (!isPresent(table)) {
                return Optional.empty();
            }
            createShared(table, file, false);
            String identity = identity(file);
            FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            boolean held = false;
            try {
                held = channel.lock().isValid() && identity.equals(identity(file));
                return held ? Optional.of(channel) : Optional.empty();
            } finally {
                if (!held) {
                    channel.close();
                }
            }
        } catch (NoSuchFileException removed) {
            return Optional.empty();
        }
    }

    /** Whoever may read or write the table may do the same with its journal. */
    private static void createShared(Path table, Path path, boolean isFolder) throws IOException {
        try {
            FilePermissions.copy(table, isFolder ? Files.createDirectory(path) : Files.createFile(path));
        } catch (FileAlreadyExistsException byAnotherWriter) {
            // The lock decides between the two.
        }
    }

    /** Announces the paths that are about to be made. From here until the commit, readers see the table as it is now. */
    void announce(Collection<Path> added) throws IOException {
        Path draft = folder.resolve(LocalStorage.unfinishedName());
        Files.writeString(
                draft, added.stream().map(path -> table.relativize(path) + "\0").collect(Collectors.joining()), UTF_8);
        FileSteps.sync(draft);
        FilePermissions.copy(table, draft);
        FileSteps.rename(draft, folder.resolve(ADDED));
        FileSteps.syncFolder(folder);
        FileSteps.syncFolder(table);
    }

    /** Takes a file out of the table. */
    void setAside(Path file) throws IOException {
        Path old = folder.resolve(OLD);
        for (Path above : tablesOf(Objects.requireNonNull(file.getParent()))) {
            Path mirror = old.resolve(table.relativize(above));
            if (above.startsWith(table) && !FileSteps.exists(mirror)) {
                FileSteps.createFolder(mirror);
                FilePermissions.copy(above, mirror);
            }
        }
        FileSteps.rename(file, old.resolve(table.relativize(file)));
    }

    void commit() throws IOException {
        FileSteps.delete(folder.resolve(ADDED));
        FileSteps.syncFolder(folder);
    }

    /** Has a path deleted with the journal. It goes at once, so nobody finds a part of it. */
    void discard(Path path) throws IOException {
        FileSteps.rename(path, folder.resolve(LocalStorage.unfinishedName()));
    }

    /** Puts the table back as it was. No step changes what readers see, so this can be cut short and repeated. */
    void rollBack() throws IOException {
        Pending pending = pending(table).orElse(null);
        if (pending == null) {
            return;
        }
        Set<Path> touched = new HashSet<>();
        for (Path path : pending.added.stream().sorted().toList().reversed()) {
            touched.add(realFolderOf(path));
            try {
                FileSteps.delete(path);
            } catch (DirectoryNotEmptyException usedByOthers) {
                // Their files stay.
            }
        }
        for (Path kept : FileSteps.exists(pending.old) ? FileSteps.tree(pending.old) : List.<Path>of()) {
            if (!Files.isDirectory(kept, LinkOption.NOFOLLOW_LINKS)) {
                Path file = checked(table, table.resolve(pending.old.relativize(kept)));
                touched.add(Files.createDirectories(realFolderOf(file)));
                FileSteps.rename(kept, file);
            }
        }
        touched.forEach(FileSteps::syncFolder);
        commit();
    }

    /** Removes the journal, unless it still has something to undo. */
    @Override
    public void close() {
        try (lock) {
            if (Files.notExists(folder.resolve(ADDED))) {
                clear();
                Files.delete(folder.resolve(LOCK));
                lock.close();
                Files.delete(folder);
            }
        } catch (IOException harmless) {
            // What is left is hidden and void, as after a killed process.
        } finally {
            TURN.unlock();
        }
    }

    private void clear() throws IOException {
        FileSteps.forEachFromBelow(
                FileSteps.tree(folder).stream()
                        .filter(path -> !path.equals(folder) && !path.equals(folder.resolve(LOCK)))
                        .toList(),
                FileSteps::delete);
    }

    /** In a folder such as /tmp, users cannot replace each other's files, and so neither may their journals. */
    private static boolean isPresent(Path table) throws IOException {
        Path folder = table.resolve(NAME);
        if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        return !FilePermissions.UNIX
                || ((int) Files.getAttribute(table, "unix:mode") & STICKY) == 0
                || Files.getOwner(folder).equals(Files.getOwner(table))
                || Files.getOwner(folder).getName().equals(System.getProperty("user.name"));
    }

    private static String identity(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return attributes.fileKey() + " " + attributes.lastModifiedTime();
    }

    private static Path checked(Path table, Path path) throws IOException {
        Path parent = path.getParent();
        if (parent == null
                || !path.normalize().equals(path)
                || !tablesOf(parent).contains(table)) {
            throw damaged(table);
        }
        return path;
    }

    /** The folder that holds a path, to which no link may lead. */
    private Path realFolderOf(Path path) throws IOException {
        Path parent = Objects.requireNonNull(path.getParent());
        if (tablesOf(parent).stream().anyMatch(Files::isSymbolicLink)) {
            throw damaged(table);
        }
        return parent;
    }

    private static IOException damaged(Path table) {
        return new IOException("the journal \"" + table.resolve(NAME) + "\" of an unfinished COPY is damaged");
    }
}
