package dev.basalt.format.files.read;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.files.Job;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import dev.basalt.format.storage.local.Glob;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The files of a table: at least one. A file that is named is taken as it is. A folder or pattern gives those that Spark
 * would read, in whatever storage.
 *
 * @param unionByName whether the table has the columns of all files, rather than those of the first
 * @param thorough whether a format that guesses must examine every file whole, because the types detected from a sample turned
 *     out wrong
 */
public record Listing(List<StoredFile> files, boolean unionByName, boolean thorough) {
    /** A file, and the path by which it was found. */
    public record Match(StoredFile file, PathPattern pattern) {}

    public static Listing of(List<Match> matches, ReadRequest request, boolean unionByName) {
        List<StoredFile> files = matches.stream().map(Match::file).toList();
        return new Listing(
                files, unionByName, files.stream().map(StoredFile::location).anyMatch(request.misjudged()::contains));
    }

    /** @param asRows whether the files are to be read as a table's rows, and not only described */
    public static List<Match> find(ReadRequest request, Predicate<String> hasExtension, boolean asRows) {
        if (request.paths().isEmpty()) {
            throw ErrorCode.INVALID_INPUT.error(request.function() + " needs at least one file");
        }
        return Job.map(
                        request.fileContext(),
                        request.paths(),
                        path -> find(FileNames.plain(path), request.fileContext(), hasExtension, asRows))
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static List<Match> find(
            String path, FileContext fileContext, Predicate<String> hasExtension, boolean asRows) {
        Storage storage = Storage.of(path, fileContext.access());
        Optional<List<StoredFile>> below = storage.listFolder(path);
        List<StoredFile> all = below.orElseGet(() -> storage.list(path));
        if (below.isEmpty() && isNamedFile(path, all)) {
            return List.of(new Match(all.getFirst(), PathPattern.literal(path)));
        }
        PathPattern pattern = below.isPresent() ? PathPattern.literal(path) : PathPattern.of(path);
        List<StoredFile> files = all.stream()
                .filter(file -> !pattern.hides(file.name()))
                .filter(file -> below.isEmpty()
                        || DataFiles.holdsRows(FileNames.parts(file.name()).getLast(), hasExtension))
                .toList();
        if (files.isEmpty()) {
            throw ErrorCode.IO.error(
                    below.isPresent()
                            ? "the folder \"" + path + "\" holds no file of this format"
                            : "no file matches \"%s\" but hidden ones, such as \"%s\""
                                    .formatted(path, all.getFirst().name()));
        }
        if (asRows) {
            TableLogs logs = below.isPresent()
                    ? TableLogs.ofFolder(pattern, all, storage, fileContext)
                    : TableLogs.ofMatches(pattern, files, storage, fileContext);
            files = logs.committed(files);
            if (files.isEmpty()) {
                throw ErrorCode.IO.error("no file of \"" + path + "\" is committed in " + StreamingLog.FOLDER);
            }
        }
        // If all are empty, the format decides whether that is a table.
        boolean anyBytes = files.stream().anyMatch(file -> file.size() > 0);
        return files.stream()
                .filter(file -> file.size() > 0 || !anyBytes)
                .map(file -> new Match(file, pattern))
                .toList();
    }

    /** A web address, or a file's own name, may have characters that are wildcards elsewhere. */
    private static boolean isNamedFile(String path, List<StoredFile> found) {
        StoredFile first = found.getFirst();
        return found.size() == 1
                && (!Glob.isPattern(path)
                        || first.name().equals(path)
                        || path.regionMatches(true, 0, "http:", 0, "http:".length())
                        || path.regionMatches(true, 0, "https:", 0, "https:".length()));
    }
}
