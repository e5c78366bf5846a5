package dev.basalt.cli;

/** The ways to print a result. */
enum Format {
    TABLE,
    CSV,
    JSON,
    MARKDOWN,
    LINE;

    static Format named(String name) throws UsageException {
        for (Format format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        if (name.equalsIgnoreCase("duckbox") || name.equalsIgnoreCase("box")) {
            return TABLE;
        }
        throw new UsageException("there is no format \"" + name + "\"; choose table, csv, json, markdown or line.");
    }
}
