package dev.basalt.format.files.write;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.files.Hive;
import dev.basalt.format.files.read.DataFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What PARTITION_BY and its companions ask for.
 *
 * @param keys the positions of the columns that name folders; empty for a single file
 * @param stored the positions of the columns that go into the files
 * @param isFolder whether the path names a folder
 * @param perTask whether each task may have files of its own in a folder
 * @param fileBytes the size after which the rows go on in another file, as they do after {@code filePieces} pieces
 * @param pattern a file's name without its extension, in which {@code {i}} and {@code {uuid}} are replaced
 */
public record Partitioning(
        List<Field> fields,
        List<Integer> keys,
        List<Integer> stored,
        boolean isFolder,
        boolean perTask,
        long fileBytes,
        long filePieces,
        Existing existing,
        String pattern,
        Optional<String> extension) {
    private static final String UNIQUE = "{uuid}";
    private static final String NUMBER = "{i}";

    /** What happens to files that are in the folder already. */
    enum Existing {
        REFUSE,
        OVERWRITE,
        /** Those that have a new file's name are replaced, and the others stay. */
        OVERWRITE_OR_IGNORE,
        APPEND
    }

    public static Partitioning of(FormatOptions options, List<Field> fields) {
        Map<String, Integer> indexes = FileNames.indexes(fields);
        List<Integer> keys = new ArrayList<>();
        for (String name : options.texts("partition_by").orElse(List.of())) {
            Integer index = indexes.get(FileNames.key(name));
            if (index == null || keys.contains(index)) {
                throw ErrorCode.BINDING.error(
                        index == null
                                ? "PARTITION_BY names \"%s\", which is not a column.%s"
                                        .formatted(name, NameSuggestions.suggestion(name, indexes.keySet()))
                                : "PARTITION_BY names \"" + name + "\" twice");
            }
            keys.add(index);
        }
        boolean keysToo = options.isSet("write_partition_columns");
        List<Integer> stored = IntStream.range(0, fields.size())
                .filter(index -> keysToo || !keys.contains(index))
                .boxed()
                .toList();
        if (stored.isEmpty()) {
            throw ErrorCode.INVALID_INPUT.error(
                    "no column is left to write; WRITE_PARTITION_COLUMNS keeps those of PARTITION_BY");
        }
        List<Existing> modes = Stream.of(Existing.OVERWRITE, Existing.OVERWRITE_OR_IGNORE, Existing.APPEND)
                .filter(mode -> options.isSet(FileNames.key(mode.name())))
                .toList();
        if (modes.size() > 1) {
            throw ErrorCode.INVALID_INPUT.error("give only one of OVERWRITE, OVERWRITE_OR_IGNORE and APPEND");
        }
        boolean append = modes.contains(Existing.APPEND);
        Optional<Long> fileBytes = options.size("file_size_bytes");
        Optional<Long> filePieces = options.number(1, Long.MAX_VALUE, "row_groups_per_file");
        boolean perThread = options.isSet("per_thread_output");
        boolean isFolder = perThread || !keys.isEmpty() || fileBytes.isPresent() || filePieces.isPresent();
        if (append && !isFolder) {
            throw ErrorCode.UNSUPPORTED.error(
                    "APPEND adds files to a folder, and needs PARTITION_BY or PER_THREAD_OUTPUT");
        }
        String pattern = plainName(options, "filename_pattern")
                .map(given -> given.replace("{uuidv4}", UNIQUE))
                .orElse(append ? UNIQUE : "data_" + NUMBER);
        if (pattern.contains("{uuidv7}")) {
            throw ErrorCode.UNSUPPORTED.error(
                    "FILENAME_PATTERN takes " + UNIQUE + ", which is random, but not {uuidv7}");
        }
        if (isFolder && DataFiles.isHidden(pattern)) {
            throw options.invalid("filename_pattern", "a name that readers do not pass over as hidden");
        }
        if (append && !pattern.contains(UNIQUE)) {
            throw options.invalid("filename_pattern", "a name with " + UNIQUE + " in it, where APPEND is given");
        }
        return new Partitioning(
                fields,
                List.copyOf(keys),
                stored,
                isFolder,
                perThread || (isFolder && keys.isEmpty()),
                fileBytes.orElse(Long.MAX_VALUE),
                filePieces.orElse(Long.MAX_VALUE),
                modes.isEmpty() ? unasked(options, isFolder) : modes.getFirst(),
                pattern.contains(UNIQUE) || pattern.contains(NUMBER) ? pattern : pattern + NUMBER,
                plainName(options, "file_extension"));
    }

    /** A single file is replaced unless the statement says otherwise. */
    private static Existing unasked(FormatOptions options, boolean isFolder) {
        boolean forbidden = options.flag("overwrite").isPresent()
                || options.flag("overwrite_or_ignore").isPresent();
        return isFolder || forbidden ? Existing.REFUSE : Existing.OVERWRITE;
    }

    private static Optional<String> plainName(FormatOptions options, String option) {
        Optional<String> name = options.text(option);
        if (name.isPresent() && !name.get().matches("[^/\\\\]+")) {
            throw options.invalid(option, "a name without folders");
        }
        return name;
    }

    /** The names of the partition columns, each as its {@link FileNames#key}. */
    List<String> keyNames() {
        return keys.stream().map(key -> FileNames.key(fields.get(key).name())).toList();
    }

    public List<Field> storedFields() {
        return stored.stream().map(fields::get).toList();
    }

    /** @param marks see {@link Hive#emptyMarks} */
    String fileName(String number, String marks, String usualExtension) {
        return pattern.replace(NUMBER, number).replace(UNIQUE, UUID.randomUUID().toString()) + marks + "."
                + extension.orElse(usualExtension);
    }

    /** Whether {@link #fileName} can give this name. */
    boolean givesName(String name, String usualExtension) {
        String stem = Pattern.quote(pattern)
                .replace(NUMBER, "\\E\\d+(_\\d+)?\\Q")
                .replace(UNIQUE, "\\E[-\\p{XDigit}]{36}\\Q");
        return name.matches(stem + "(@[^@]+=)*\\." + Pattern.quote(extension.orElse(usualExtension)));
    }
}
