package dev.basalt.cli;

import java.io.Writer;

/** The ways to print a result. */
enum Format {
    TABLE,
    CSV,
    JSON,
    MARKDOWN;

    static Format named(String name) throws UsageException {
        for (Format format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        throw new UsageException("there is no format \"" + name + "\"; choose table, csv, json or markdown.");
    }

    Printer printer(ResultColumns columns, boolean plan, Writer out, Screen screen) {
        return switch (this) {
            case TABLE -> plan ? new PlanPrinter(columns, out, screen) : new TablePrinter(columns, out, screen);
            case CSV -> new CsvPrinter(columns, out, screen);
            case JSON -> new JsonPrinter(columns, out);
            case MARKDOWN -> new MarkdownPrinter(columns, out);
        };
    }
}
