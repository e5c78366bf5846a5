package dev.basalt.format.files;

import dev.basalt.engine.data.ErrorCode;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The files of a table: at least one.
 *
 * @param unionByName whether the table has the columns of all files, rather than those of the first
 * @param thorough whether a format that guesses must examine every file whole, because a sample has misled it
 */
public record Listing(List<StoredFile> files, boolean unionByName, boolean thorough) {
    static Listing of(ReadRequest request, boolean unionByName, Predicate<String> recognized) {
        if (request.paths().isEmpty()) {
            throw ErrorCode.INVALID_INPUT.error(request.function() + " needs at least one file");
        }
        List<StoredFile> files = Job.map(
                        request.facilities(),
                        request.paths(),
                        path -> list(FileNames.plain(path), request.facilities().access(), recognized))
                .stream()
                .flatMap(List::stream)
                .toList();
        return new Listing(
                files, unionByName, files.stream().map(StoredFile::location).anyMatch(request.misjudged()::contains));
    }

    /** A folder stands for the files below it that have the format's extension or, as Hive writes them, none. */
    private static List<StoredFile> list(String path, FileAccess access, Predicate<String> recognized) {
        Storage storage = Storage.of(path, access);
        Optional<List<StoredFile>> below = storage.listFolder(path);
        if (below.isEmpty()) {
            return storage.list(path);
        }
        int depth = FileNames.parts(path).size();
        List<StoredFile> visible = below.get().stream()
                .filter(file ->
                        FileNames.parts(file.name()).stream().skip(depth).noneMatch(Listing::isBookkeeping))
                .toList();
        List<StoredFile> files =
                visible.stream().filter(file -> recognized.test(file.name())).toList();
        if (files.isEmpty()) {
            files = visible.stream()
                    .filter(file -> !FileNames.parts(file.name()).getLast().contains("."))
                    .toList();
        }
        if (files.isEmpty()) {
            throw ErrorCode.IO.error("the folder \"" + path + "\" holds no file of this format");
        }
        return files;
    }

    /** Such as Spark's {@code _SUCCESS}, {@code _temporary} and checksum files. */
    private static boolean isBookkeeping(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }
}
