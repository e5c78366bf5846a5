package dev.basalt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's examples, as CONTRIBUTING.md describes, in processes of their own, since they name files by relative paths. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final int TIMEOUT_MINUTES = 3;

    @TempDir
    Path folder;

    static Stream<Page> pages() throws IOException {
        return Stream.of(files(ROOT), files(ROOT.resolve("docs")), files(ROOT.resolve("docs/internals")))
                .flatMap(List::stream)
                .filter(file -> file.toString().endsWith(".md"))
                .map(Page::read);
    }

    @BeforeEach
    void mimicTheCheckout() throws IOException {
        script("java", "exec \"$TEST_JAVA\" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED \"$@\"");
        script(
                "basalt",
                "[ \"$*\" = --classpath ] && exec echo \"$CLASSPATH\"\nexec \"$(dirname \"$0\")/java\" "
                        + Main.class.getName() + " \"$@\"");
        for (String name : List.of("scripts", ".ci", "examples", "target")) {
            Files.createDirectory(folder.resolve(name));
        }
        for (Path file : files(ROOT.resolve("examples"))) {
            Files.copy(file, folder.resolve(ROOT.relativize(file)));
        }
        for (String name : List.of("scripts", ".ci")) {
            for (Path file : files(ROOT.resolve(name))) {
                script(ROOT.relativize(file).toString(), "");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesRunAndPrintWhatIsShown(Page page) throws IOException, InterruptedException {
        run(page, "sh", code -> code, "bash", "-eu", "page.sh");
        run(page, "sql", code -> code, "./basalt", "-f", "page.sql");
        run(page, "java", ManualTest::program, "./java", "page.java");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void excerptsAreFromTheirFiles(Page page) throws IOException {
        for (Page.Block block : page.blocks()) {
            if ("from".equals(block.mark())) {
                assertThat(Files.readString(ROOT.resolve(block.note())))
                        .as(block.note())
                        .containsIgnoringWhitespaces(block.code());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Page page) {
        for (String link : page.links()) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length > 1) {
                assertThat(Page.read(target).anchors()).as(link).contains(parts[1]);
            }
        }
    }

    /** The AOT cache is made from it, and a failure there would only make every start slower. */
    @Test
    void theTrainingScriptRuns() throws IOException, InterruptedException {
        assertThat(output(
                        "./basalt",
                        "-f",
                        ROOT.resolve("scripts/lib/training.sql").toString()))
                .contains("costliest");
    }

    private void run(Page page, String language, UnaryOperator<String> wrap, String... command)
            throws IOException, InterruptedException {
        List<Page.Block> blocks = page.blocks().stream()
                .filter(block -> block.mark() == null && block.language().equals(language))
                .toList();
        if (blocks.isEmpty()) {
            return;
        }
        Files.writeString(
                folder.resolve("page." + language),
                wrap.apply(blocks.stream().map(Page.Block::code).collect(Collectors.joining())));
        String rest = "\n" + output(command);
        for (Page.Block block : blocks) {
            if (block.output() != null) {
                String lines = "\n" + block.output();
                assertThat(rest).as("the output of%n%s", block.code()).contains(lines);
                rest = rest.substring(rest.indexOf(lines) + lines.length() - 1);
            }
        }
    }

    private static String program(String code) {
        Map<Boolean, String> lines = code.lines()
                .collect(Collectors.partitioningBy(line -> line.startsWith("import "), Collectors.joining("\n")));
        String usual = Stream.of(
                        "io", "math", "nio.file", "time", "util", "util.concurrent", "util.function", "util.stream")
                .map(name -> "import java." + name + ".*;\n")
                .collect(Collectors.joining());
        return usual + lines.get(true)
                + "\nclass Page {\npublic static void main(String[] commandLine) throws Exception {\n"
                + lines.get(false)
                + "\n}\n}\n";
    }

    private String output(String... command) throws IOException, InterruptedException {
        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .put(
                        "TEST_JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES))
                    .as("it ends")
                    .isTrue();
            assertThat(process.exitValue()).as(Files.readString(err)).isZero();
            return Files.readString(out);
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private void script(String name, String text) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve(name), "#!/bin/sh\n" + text + "\n"),
                PosixFilePermissions.fromString("rwx------"));
    }

    private static List<Path> files(Path parent) throws IOException {
        try (Stream<Path> entries = Files.list(parent)) {
            return entries.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
