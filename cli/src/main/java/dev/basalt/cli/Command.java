package dev.basalt.cli;

import dev.basalt.engine.error.NameSuggestions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The commands that start with a dot. */
enum Command {
    CHANGES("on|off", "show how many rows each change touches"),
    HEADERS("on|off", "start CSV with the names of the columns"),
    HELP("", "show this text"),
    MAXROWS("[COUNT]", "show at most so many rows of a table; -1 shows all"),
    MAXWIDTH("[COUNT]", "fit tables into this width; 0 is that of the terminal"),
    MODE("FORMAT", "print results as table, csv, json, markdown or line"),
    ONCE("FILE", "write the next statement's result to a file"),
    OPEN("[--readonly] [FILE]", "close the database, and open this one or a new one in memory"),
    OUTPUT("[FILE]", "write results to a file, or again to standard output"),
    QUIT("", "leave; so does Ctrl-D"),
    READ("FILE", "run the statements in a file"),
    SCHEMA("[PATTERN]", "show the CREATE statements of tables, indexes and views"),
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
        if (word.equals(".header")) {
            return HEADERS;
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
                        .map(command -> "%-27s%s\n".formatted(command.usage(), command.description))
                        .collect(Collectors.joining());
    }

    void check(String argument) throws UsageException {
        if (argument.isEmpty() != parameter.isEmpty() && !parameter.startsWith("[")) {
            throw misused();
        }
    }

    boolean isOn(String argument) throws UsageException {
        return switch (argument.toLowerCase(Locale.ROOT)) {
            case "on", "yes", "true", "1" -> true;
            case "off", "no", "false", "0" -> false;
            default -> throw misused();
        };
    }

    int count(String argument) throws UsageException {
        if (!argument.matches("\\d{1,18}")) {
            throw misused();
        }
        return (int) Math.min(Long.parseLong(argument), Integer.MAX_VALUE);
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
