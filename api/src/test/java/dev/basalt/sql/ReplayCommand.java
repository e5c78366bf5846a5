package dev.basalt.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What {@code scripts/replay} runs: {@link SqlFilesTest} without a test framework, so that it starts at once. */
final class ReplayCommand {
    private ReplayCommand() {}

    /** The argument is a folder for the files that the statements write. */
    public static void main(String[] arguments) throws IOException {
        List<SqlFile> files = SqlFile.all();
        int failed = 0;
        for (SqlFile file : files) {
            for (Configuration configuration : Configuration.values()) {
                List<String> failures =
                        Replay.failures(file, configuration, Files.createTempDirectory(Path.of(arguments[0]), "sql"));
                if (!failures.isEmpty()) {
                    failures.forEach(System.out::println);
                    failed++;
                    break;
                }
            }
        }
        System.out.println(files.size() - failed + " of " + files.size() + " files pass");
        System.exit(failed == 0 && !files.isEmpty() ? 0 : 1);
    }
}
