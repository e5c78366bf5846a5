package dev.basalt.cli;

import dev.basalt.engine.error.NameSuggestions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The commands that start with a dot. */
enum Command {
    HELP("", "show this text"),
    MODE("FORMAT", "print results as table, csv, json or markdown"),
    QUIT("", "leave; so does Ctrl-D"),
    READ("FILE", "run the statements in a file"),
    TABLES("", "list the tables and views, with their columns"),
    TIMER("on|off", "show how long each statement takes");

    private final String parameter;
    private final String description;

    Command(String parameter, String description) {
        this.parameter = parameter;
        this.description = description;
    }

    static Command named(String word) throws UsageException {
        for (Command command : values()) {
            if (command.word().equals(word)) {
                return command;
            }
        }
        if (word.equals(".exit")) {
            return QUIT;
        }
        throw new UsageException(
                "there is no command " + word + "; .help lists them." + NameSuggestions.suggestion(word, words()));
    }

    static List<String> words() {
        return Arrays.stream(values()).map(Command::word).toList();
    }

    static String help() {
        return """
                A statement may span lines, and runs once it ends in a semicolon.
                Tab completes, Ctrl-R searches the history, and Ctrl-C cancels a statement.

                """
                + Arrays.stream(values())
                        .map(command -> "%-15s%s\n".formatted(command.usage(), command.description))
                        .collect(Collectors.joining());
    }

    void check(String argument) throws UsageException {
        if (argument.isEmpty() != parameter.isEmpty()) {
            throw misused();
        }
    }

    UsageException misused() {
        return new UsageException("the command's form is " + usage());
    }

    private String word() {
        return "." + name().toLowerCase(Locale.ROOT);
    }

    private String usage() {
        return (word() + " " + parameter).strip();
    }
}
