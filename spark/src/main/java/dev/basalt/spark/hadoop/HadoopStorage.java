package dev.basalt.spark.hadoop;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.format.storage.KeyPattern;
import dev.basalt.format.storage.NameTaken;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;

/** Any of Hadoop's file systems. Files are written under hidden names, and then renamed. */
record HadoopStorage(FileAccess access) implements Storage {
    /** Those whose rename is atomic, and fails if the name is taken. */
    private static final Set<String> SAFE_RENAMES =
            Set.of("hdfs", "webhdfs", "swebhdfs", "viewfs", "abfs", "abfss", "gs", "ofs", "o3fs");

    static Storage of(FileAccess access) {
        return new HadoopStorage(access);
    }

    /** As on a local disk, a path is a pattern only if no file has that very name. */
    @Override
    public List<StoredFile> list(String url) {
        List<StoredFile> files = matching(url);
        if (files.isEmpty()) {
            throw ErrorCode.IO.error("no file matches \"" + url + "\"");
        }
        return files;
    }

    @Override
    public List<StoredFile> matching(String url) {
        Optional<StoredFile> named = find(url);
        if (named.isPresent()) {
            return List.of(named.get());
        }
        Location location = Location.of(url);
        String path = location.path().toUri().getPath();
        KeyPattern pattern = KeyPattern.of(path);
        String fixed = pattern.prefix().substring(0, pattern.prefix().lastIndexOf('/') + 1);
        int depth = path.contains("**")
                ? Integer.MAX_VALUE
                : path.substring(fixed.length()).split("/", -1).length;
        List<StoredFile> files = !KeyPattern.isPattern(path)
                ? List.of()
                : below(Location.of(location.root() + fixed), depth)
                        .filter(file -> pattern.regex()
                                .matcher(file.location()
                                        .substring(location.root().length()))
                                .matches())
                        .toList();
        return files;
    }

    @Override
    public Optional<List<StoredFile>> listFolder(String url) {
        Location folder = Location.of(url);
        return folder.status()
                .filter(FileStatus::isDirectory)
                .map(status -> below(folder, Integer.MAX_VALUE).toList());
    }

    Stream<StoredFile> below(Location folder, int depth) {
        return folder.children().stream()
                .flatMap(child -> child.isFile()
                        ? Stream.of(describe(folder, child))
                        : depth > 1 ? below(folder.of(child), depth - 1) : Stream.empty());
    }

    @Override
    public boolean exists(String url) {
        return Location.of(url).status().isPresent();
    }

    @Override
    public Optional<StoredFile> find(String url) {
        Location location = Location.of(url);
        return location.status().filter(FileStatus::isFile).map(status -> describe(location, status));
    }

    /** Without a time, its version is not checked. */
    @Override
    public StoredFile immutable(String url, long size) {
        return new StoredFile(url, url, size, 0, "", access);
    }

    @Override
    public Children children(String url, String after) {
        Location folder = Location.of(url);
        List<FileStatus> all = folder.children().stream()
                .filter(child -> child.getPath().getName().compareTo(after) > 0)
                .toList();
        return new Children(
                all.stream()
                        .filter(FileStatus::isFile)
                        .map(child -> describe(folder, child))
                        .toList(),
                all.stream()
                        .filter(FileStatus::isDirectory)
                        .map(child -> child.getPath().getName())
                        .toList());
    }

    private StoredFile describe(Location near, FileStatus status) {
        String url = near.of(status).toString();
        return new StoredFile(
                url, url, status.getLen(), TimeUnit.MILLISECONDS.toNanos(status.getModificationTime()), "", access);
    }

    @Override
    public Input open(StoredFile file) {
        return new HadoopInput(file);
    }

    @Override
    public Output create(String url) {
        Location target = Location.of(url);
        Location temporary = target.parent().unfinished();
        return new HadoopOutput(temporary, () -> temporary.replace(target));
    }

    @Override
    public Output createNew(String url) {
        Location target = Location.of(url);
        String scheme = url.substring(0, url.indexOf(':')).toLowerCase(Locale.ROOT);
        if (!SAFE_RENAMES.contains(scheme)) {
            throw ErrorCode.UNSUPPORTED.error("Hadoop's " + scheme + " cannot commit a table's version atomically"
                    + (scheme.equals("s3a") ? "; with a secret of the type s3, Basalt's own client does" : ""));
        }
        Location temporary = target.parent().unfinished();
        return new HadoopOutput(temporary, () -> {
            if (!target.call("write", files -> files.rename(temporary.path(), target.path()))) {
                throw target.status().isPresent()
                        ? NameTaken.error(url)
                        : ErrorCode.IO.error("cannot write \"" + url + "\": it cannot be renamed");
            }
        });
    }

    @Override
    public void delete(String url) {
        Location location = Location.of(url);
        boolean unused = location.call("remove", files -> files.delete(location.path(), false));
    }

    @Override
    public Folder createFolder(String url) {
        return new HadoopFolder(this, Location.of(url));
    }

    @Override
    public Folder joinFolder(String url, String ticket) {
        return new HadoopFolder(
                this, Location.of(ticket).child(UUID.randomUUID().toString()));
    }
}
