package dev.basalt.format.storage;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Confinement;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.engine.plan.source.Urls;
import dev.basalt.format.storage.local.LocalFolder;
import dev.basalt.format.storage.local.LocalStorage;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A file system, as far as formats need one. Every failure is a {@link BasaltException} that names the file. */
public interface Storage {
    /** The storage that a path or pattern belongs to, as far as a connection may reach it. */
    static Storage of(String path, FileAccess access) {
        Storage storage = unconfined(path, access);
        return access.confined() ? new ConfinedStorage(storage, new Confinement(access.allowed())) : storage;
    }

    /** Opens a file that has been listed, in this process or another. */
    static Input read(StoredFile file) {
        return unconfined(file.location(), file.access()).open(file);
    }

    /** Starts files for a folder that another process has {@linkplain Folder#share shared}. Empty if this one cannot reach it. */
    static Optional<Folder> join(String path, FileAccess access, String ticket) {
        return Urls.isUrl(path)
                ? Optional.of(unconfined(path, access).joinFolder(path, ticket))
                : LocalFolder.join(path, ticket);
    }

    private static Storage unconfined(String path, FileAccess access) {
        return Urls.isUrl(path) ? StorageProvider.forUrl(path, access).open(access) : LocalStorage.INSTANCE;
    }

    /** The files that a path or glob pattern names, in the order of their paths: at least one. */
    List<StoredFile> list(String pattern);

    /** As {@link #list}, but it gives none where there is no such file. The default is for a storage without patterns. */
    default List<StoredFile> matching(String pattern) {
        return find(pattern).stream().toList();
    }

    /** The files below a folder at any depth, in the order of their paths, which start with the given one. Empty if the path names no folder. */
    Optional<List<StoredFile>> listFolder(String path);

    /** Whether there is a file of this very name, which is no pattern. Asked only of a storage that can be written. */
    default boolean exists(String path) {
        throw ErrorCode.UNSUPPORTED.error("\"" + Urls.shown(path) + "\" cannot be written");
    }

    /** Opens a file, which must stay as it was listed. A read fails rather than give bytes of another version. */
    Input open(StoredFile file);

    /** Starts a file, which replaces any other of that name when it is committed. */
    Output create(String path);

    /** The file of this very name, which is no pattern, if there is one. */
    default Optional<StoredFile> find(String path) {
        throw holdsNoTables(path);
    }

    /** A file that never changes, and whose size is known. A storage for which that is slow does not look whether it is there. */
    default StoredFile immutable(String path, long size) {
        return find(path)
                .orElseThrow(() -> ErrorCode.IO.error("cannot read \"" + Urls.shown(path) + "\": no such file"));
    }

    /**
     * What lies directly in a folder, in the order of its names, which come after {@code after}. A folder that does not exist has nothing.
     * The paths of the files start with the given one.
     */
    default Children children(String folder, String after) {
        throw holdsNoTables(folder);
    }

    /**
     * Starts a file, and any folders that lead to it. Its commit is durable, and never replaces another file: of all that try one name, in
     * any process, one succeeds and the others fail with {@link NameTaken}.
     */
    default Output createNew(String path) {
        throw holdsNoTables(path);
    }

    /** Removes a file, if it is there. */
    default void delete(String path) {
        throw holdsNoTables(path);
    }

    private static BasaltException holdsNoTables(String path) {
        return ErrorCode.UNSUPPORTED.error(
                "\"" + Urls.shown(path) + "\" is on a server that cannot hold a table's folder");
    }

    /** The entries of one folder. {@code folders} are names, not paths. */
    record Children(List<StoredFile> files, List<String> folders) {}

    /** Starts a set of files below a folder, which need not exist. */
    Folder createFolder(String path);

    /** A task's part of a remote folder. The folder that gave the ticket removes whatever of it is not adopted. */
    default Folder joinFolder(String path, String ticket) {
        return createFolder(path);
    }

    /** The bytes from {@code start} up to {@code end}. */
    record Range(long start, long end) {}

    /** One thread's handle on a file. */
    interface Input extends AutoCloseable {
        /** Reads exactly {@code length} bytes. */
        void read(long position, byte[] into, int offset, int length);

        /** As {@link #read}, but the bytes may be another version's until {@link #verify} has passed. One check can then serve many reads. */
        default void readUnverified(long position, byte[] into, int offset, int length) {
            read(position, into, offset, length);
        }

        /** Fails if the file has changed before or during an earlier read. */
        default void verify() {}

        /** Tells what is likely to be read next, in place of anything told before, so that a slow store can fetch it together. */
        default void expect(Supplier<List<Range>> ranges) {}

        @Override
        void close();
    }

    /** A file that is being written, and shows under its name only once it is whole. */
    interface Output extends AutoCloseable {
        void write(byte[] bytes, int offset, int length);

        /** The number of bytes written so far. */
        long position();

        /** Lets go of the handle until the next write, for a writer with many files. */
        default void rest() {}

        void commit();

        /** Without a commit before it, removes what was written. */
        @Override
        void close();
    }

    /** Files that are being written below one folder. None shows before the folder is committed. */
    interface Folder extends AutoCloseable {
        /** Starts a file, given the names of the folders that lead to it and then its own. A name is never taken as a path. */
        Output create(List<String> names);

        /**
         * Shows the files that have been committed. With {@code replace} they take the place of all others below the
         * folder, which the caller has found to be the table's own.
         */
        void commit(boolean replace);

        /** A ticket with which other processes can {@link Storage#join}. */
        String share();

        /** In place of a commit, gives up a joined folder's committed files for a receipt. They show only if that is adopted. */
        List<String> handOver();

        /** Makes the files of a receipt this folder's own. */
        void adopt(List<String> receipt);

        /** Without a commit before it, removes what was written. */
        @Override
        void close();
    }
}
