package dev.basalt.format.xlsx;

import dev.basalt.engine.type.Zone;
import dev.basalt.format.files.FormatOptions;
import java.util.regex.Pattern;

/** The options for writing. */
record WriteOptions(String sheet, boolean header, long rowLimit, Mode mode, long maxUnpackedBytes, Zone zone) {
    private static final long EXCEL_ROWS = 1 << 20;
    private static final Pattern SHEET_NAME =
            Pattern.compile("(?!')[^\\[\\]:*?/\\\\\\p{Cntrl}\\uFFFE\\uFFFF]{1,31}(?<!')");

    enum Mode {
        CREATE,
        APPEND,
        REPLACE
    }

    static WriteOptions of(FormatOptions options) {
        String sheet = options.text("sheet").orElse("Sheet1");
        if (!SHEET_NAME.matcher(sheet).matches()) {
            throw options.invalid(
                    "sheet",
                    "a name of 1 to 31 characters, without [ ] : * ? / \\ and with no apostrophe at either end");
        }
        Mode mode = switch (options.word("mode").orElse("create")) {
            case "create" -> Mode.CREATE;
            case "append" -> Mode.APPEND;
            case "replace" -> Mode.REPLACE;
            default -> throw options.invalid("mode", "create, append or replace");
        };
        return new WriteOptions(
                sheet,
                options.flag("header").orElse(true),
                options.number(1, Integer.MAX_VALUE, "sheet_row_limit").orElse(EXCEL_ROWS),
                mode,
                Archive.limit(options),
                options.zone());
    }
}
