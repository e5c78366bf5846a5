package dev.basalt.format.storage.local;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.LocalPaths;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The files of this machine. */
public final class LocalStorage implements Storage {
    public static final LocalStorage INSTANCE = new LocalStorage();

    /** The JDK moves heap bytes through a native buffer per thread, which this keeps small and in the cache. */
    static final int LARGEST_TRANSFER = 1 << 17;

    /** As many as Linux follows. */
    static final int MOST_LINKS = 40;

    private static final String UNFINISHED_PREFIX = ".basalt-";
    private static final String UNFINISHED_SUFFIX = ".tmp";

    private LocalStorage() {}

    @Override
    public List<StoredFile> list(String pattern) {
        try {
            Path literal = LocalPaths.of(pattern);
            if (Pipes.isPipe(literal)) {
                return List.of(Pipes.spool(pattern));
            }
            Optional<Path> stored = new LocalView().locate(literal);
            if (!Glob.isPattern(pattern) || stored.filter(Files::isRegularFile).isPresent()) {
                DatabasePaths.requireReadable(literal);
                return List.of(LocalInput.describe(
                        pattern, literal, stored.orElseThrow(() -> new NoSuchFileException(pattern))));
            }
            List<StoredFile> files = Glob.expand(literal);
            if (files.isEmpty()) {
                throw ErrorCode.IO.error("no file matches \"" + pattern + "\"");
            }
            return files;
        } catch (IOException e) {
            throw failure("read", pattern, e);
        }
    }

    @Override
    public List<StoredFile> matching(String pattern) {
        try {
            Path literal = LocalPaths.of(pattern);
            if (Pipes.isPipe(literal)
                    || new LocalView()
                            .locate(literal)
                            .filter(Files::isRegularFile)
                            .isPresent()) {
                return list(pattern);
            }
            return Glob.isPattern(pattern) ? Glob.expand(literal) : List.of();
        } catch (IOException e) {
            throw failure("read", pattern, e);
        }
    }

    @Override
    public Optional<List<StoredFile>> listFolder(String folder) {
        Path root = LocalPaths.of(folder);
        if (folder.isEmpty() || !Files.isDirectory(root)) {
            return Optional.empty();
        }
        try {
            return Optional.of(Glob.below(root, folder.endsWith("/") ? folder : folder + "/"));
        } catch (IOException e) {
            throw failure("list", folder, e);
        }
    }

    @Override
    public Input open(StoredFile file) {
        if (Pipes.isSpooled(file)) {
            return Pipes.open(file);
        }
        try {
            return LocalInput.open(file);
        } catch (IOException e) {
            throw failure("read", file.name(), e);
        }
    }

    @Override
    public boolean exists(String name) {
        try {
            return !StandardOutput.isNamedBy(LocalPaths.of(name))
                    && new LocalView()
                            .locate(LocalPaths.of(name))
                            .filter(Files::exists)
                            .isPresent();
        } catch (IOException e) {
            throw failure("read", name, e);
        }
    }

    @Override
    public Output create(String name) {
        Path target = followLinks(name);
        if (StandardOutput.isNamedBy(target)) {
            return new StandardOutput(System.out, StandardOutput.isTerminal());
        }
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw ErrorCode.IO.error("cannot write \"" + name + "\": it exists and is not a regular file");
        }
        try {
            DatabasePaths.requireReplaceable(target);
            RollbackJournal.recoverAround(
                    Objects.requireNonNull(target.toAbsolutePath().getParent()));
        } catch (IOException e) {
            throw failure("write", name, e);
        }
        return new LocalOutput(name, target.toAbsolutePath(), true);
    }

    @Override
    public Output createNew(String name) {
        Path target = LocalPaths.of(name).toAbsolutePath();
        try {
            FileSteps.createFolders(Objects.requireNonNull(target.getParent()));
        } catch (IOException e) {
            throw failure("write", name, e);
        }
        return new LocalOutput(name, target, false);
    }

    @Override
    public Optional<StoredFile> find(String name) {
        Path path = LocalPaths.of(name);
        try {
            return Files.isDirectory(path)
                            || !Files.isDirectory(
                                    Objects.requireNonNull(path.toAbsolutePath().getParent()))
                    ? Optional.empty()
                    : Optional.of(LocalInput.describe(name, path, path));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("read", name, e);
        }
    }

    @Override
    public Children children(String folder, String after) {
        Path root = LocalPaths.of(folder);
        List<StoredFile> files = new ArrayList<>();
        List<String> folders = new ArrayList<>();
        try (Stream<Path> entries = Files.isDirectory(root) ? Files.list(root) : Stream.empty()) {
            for (Path entry : entries.sorted().toList()) {
                TaskContext.checkpoint();
                String name = String.valueOf(entry.getFileName());
                if (name.compareTo(after) <= 0 || isUnfinished(entry)) {
                    continue;
                }
                if (Files.isDirectory(entry)) {
                    folders.add(name);
                } else {
                    find((folder.endsWith("/") ? folder : folder + "/") + name).ifPresent(files::add);
                }
            }
        } catch (IOException e) {
            throw failure("list", folder, e);
        }
        return new Children(files, folders);
    }

    @Override
    public void delete(String name) {
        try {
            DatabasePaths.requireReplaceable(LocalPaths.of(name));
            FileSteps.delete(LocalPaths.of(name));
        } catch (IOException e) {
            throw failure("remove", name, e);
        }
    }

    @Override
    public Folder createFolder(String name) {
        return new LocalFolder(name, followLinks(name).toAbsolutePath());
    }

    /** Where a path that is to be written leads, which need not exist. A rename onto a link would replace the link. */
    private static Path followLinks(String name) {
        Path path = LocalPaths.of(name);
        try {
            for (int links = 0; !StandardOutput.isNamedBy(path) && Files.isSymbolicLink(path); links++) {
                if (links == MOST_LINKS) {
                    throw new IOException("its links lead in a circle");
                }
                if (Pipes.isDescriptor(path)) {
                    throw new IOException(
                            "it is a stream of this process, and of those only /dev/stdout can be written");
                }
                path = path.resolveSibling(Files.readSymbolicLink(path));
            }
            return path;
        } catch (IOException e) {
            throw failure("write", name, e);
        }
    }

    /** A new name for a file or folder that is being written. No listing includes it. */
    static String unfinishedName() {
        return UNFINISHED_PREFIX + UUID.randomUUID() + UNFINISHED_SUFFIX;
    }

    static boolean isUnfinished(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.startsWith(UNFINISHED_PREFIX) && name.endsWith(UNFINISHED_SUFFIX);
    }

    static BasaltException failure(String verb, String name, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException noSuchFileException -> "no such file or folder";
            case AccessDeniedException accessDeniedException -> "permission denied";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> Objects.requireNonNullElse(cause.getMessage(), "the operation was interrupted");
        };
        return ErrorCode.IO.error("cannot " + verb + " \"" + name + "\": " + reason, cause);
    }
}
