package dev.basalt.cli;

import dev.basalt.engine.session.Metadata;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.parse.Vocabulary;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jspecify.annotations.Nullable;

/** Completes keywords, functions, settings, tables, the columns of the tables and files in the statement, and paths. */
record SqlCompleter(Metadata schema) implements Completer {
    private static final Set<String> BEFORE_TABLE =
            Set.of("FROM", "JOIN", "INTO", "TABLE", "VIEW", "DESCRIBE", "SUMMARIZE", "COPY");
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        candidates.addAll(candidates(InputLine.at(line.line(), line.cursor())));
    }

    List<Candidate> candidates(InputLine input) {
        String word = input.word();
        if (input.step().isCommand()) {
            return ofCommand(input);
        }
        if (input.inString()) {
            return paths(word.replace("''", "'"), true, input.line().startsWith("'", input.cursor()));
        }
        String previous = input.previous();
        if (previous.equals("SET") || previous.equals("RESET")) {
            return words(word, Session.settingNames().stream());
        }
        Stream<String> tables =
                schema.relations().stream().map(relation -> relation.name().name());
        if (BEFORE_TABLE.contains(previous)) {
            return names(word, tables, "tables");
        }
        List<Candidate> found = new ArrayList<>(names(word, columns(input.step().text()), "columns"));
        if (!previous.equals(".") && !word.isEmpty()) {
            found.addAll(names(word, tables, "tables"));
            boolean lower = Character.isLowerCase(word.charAt(0));
            starting(word, Vocabulary.keywords().stream())
                    .map(keyword -> lower ? keyword.toLowerCase(Locale.ROOT) : keyword)
                    .forEach(keyword -> found.add(candidate(keyword, keyword, "keywords", true)));
            if (!previous.isEmpty()) {
                starting(word, schema.functions().stream())
                        .forEach(function -> found.add(candidate(function + "(", function, "functions", false)));
            }
        }
        return found;
    }

    private static List<Candidate> ofCommand(InputLine input) {
        String word = input.word();
        return switch (input.line()
                .substring(input.step().offset(), input.start())
                .strip()) {
            case "" -> words(word, Command.words().stream());
            case ".mode" ->
                words(
                        word,
                        Arrays.stream(Format.values())
                                .map(format -> format.name().toLowerCase(Locale.ROOT)));
            case ".timer", ".headers", ".changes" -> words(word, Stream.of("on", "off"));
            case ".read", ".open", ".output", ".once" -> paths(word, false, false);
            default -> List.of();
        };
    }

    /** A table may be named anywhere in the statement. A file follows FROM or JOIN, alone or as a function's first argument. */
    private Stream<String> columns(String statement) {
        List<String> tokens = Vocabulary.spans(statement).stream()
                .map(span -> statement.substring(span.start(), span.end()))
                .toList();
        List<Metadata.ColumnInfo> columns = new ArrayList<>();
        for (Metadata.Relation entry : schema.relations()) {
            String quoted = Identifiers.quote(entry.name().name());
            if (tokens.stream()
                    .anyMatch(token -> token.equalsIgnoreCase(entry.name().name()) || token.equalsIgnoreCase(quoted))) {
                columns.addAll(schema.columns(entry));
            }
        }
        for (int index = 0; index + 1 < tokens.size(); index++) {
            if (BEFORE_TABLE.contains(tokens.get(index).toUpperCase(Locale.ROOT))) {
                if (tokens.get(index + 1).startsWith("'")) {
                    columns.addAll(schema.columnsOf(tokens.get(index + 1)));
                } else if (index + 3 < tokens.size()
                        && tokens.get(index + 2).equals("(")
                        && tokens.get(index + 3).startsWith("'")) {
                    columns.addAll(schema.columnsOf(String.join("", tokens.subList(index + 1, index + 4)) + ")"));
                }
            }
        }
        return columns.stream().map(Metadata.ColumnInfo::name).distinct();
    }

    private static List<Candidate> paths(String typed, boolean inString, boolean quoteFollows) {
        String folder = typed.substring(0, Math.max(typed.lastIndexOf('/'), typed.lastIndexOf(File.separatorChar)) + 1);
        String start = typed.substring(folder.length());
        try (Stream<Path> entries = Files.list(Script.path(folder))) {
            return starting(start, entries.map(entry -> String.valueOf(entry.getFileName())))
                    .filter(name -> start.startsWith(".") || !name.startsWith("."))
                    .map(name -> {
                        boolean isFolder = Files.isDirectory(Script.path(folder + name));
                        String path = inString ? (folder + name).replace("'", "''") : folder + name;
                        boolean closes = !isFolder && inString && !quoteFollows;
                        return candidate(
                                path + (isFolder ? "/" : closes ? "'" : ""),
                                isFolder ? name + "/" : name,
                                null,
                                closes);
                    })
                    .toList();
        } catch (IOException | UncheckedIOException | InvalidPathException ignored) {
            return List.of();
        }
    }

    private static List<Candidate> names(String word, Stream<String> names, String group) {
        boolean quoted = word.startsWith("\"");
        List<String> reserved = Vocabulary.reserved();
        return starting(quoted ? word.substring(1) : word, names)
                .map(name -> {
                    boolean plain = !quoted
                            && PLAIN_NAME.matcher(name).matches()
                            && !reserved.contains(name.toUpperCase(Locale.ROOT));
                    return candidate(plain ? name : Identifiers.quote(name), name, group, false);
                })
                .toList();
    }

    private static List<Candidate> words(String word, Stream<String> words) {
        return starting(word, words).map(Candidate::new).toList();
    }

    /** Names come from files, so one that would command the terminal is not offered. */
    private static Stream<String> starting(String start, Stream<String> names) {
        return names.filter(name -> name.regionMatches(true, 0, start, 0, start.length())
                && TerminalText.escape(name).equals(name));
    }

    private static Candidate candidate(String typed, String shown, @Nullable String group, boolean addsSpace) {
        return new Candidate(typed, shown, group, null, null, null, addsSpace);
    }
}
