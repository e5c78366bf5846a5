package dev.basalt.format.csv;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.format.files.FileNames;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Names a file's columns from the options and its header, as DuckDB does. */
final class ColumnNames {
    /** Keywords that DuckDB takes as column names without quotes, and so leaves alone. */
    private static final Pattern HARMLESS_KEYWORD =
            Pattern.compile("between|bigint|bit|boolean|char|character|coalesce|columns|dec|decimal|exists|extract"
                    + "|float|generated|grouping|int|integer|interval|map|national|none|nullif|numeric|out|overlay|position|precision|real|row"
                    + "|smallint|struct|substring|time|timestamp|treat|trim|tuple|values|varchar");

    private ColumnNames() {}

    static List<String> of(CsvLayout sheet, CsvOptions options) {
        if (!options.columns.isEmpty()) {
            return options.columns.stream().map(Field::name).toList();
        }
        if (sheet.width() > 0 && options.names.size() > sheet.width()) {
            throw ErrorCode.INVALID_INPUT.error("%d names are given, but \"%s\" has %d columns"
                    .formatted(options.names.size(), sheet.file().stored().name(), sheet.width()));
        }
        List<String> names = new ArrayList<>(options.names);
        int digits = Integer.toString(Math.max(sheet.width() - 1, 0)).length();
        for (int index = names.size(); index < Math.max(sheet.width(), 1); index++) {
            String name =
                    index < sheet.header().size() ? sheet.header().get(index).strip() : "";
            String number = Integer.toString(index);
            names.add(
                    name.isEmpty()
                            ? "column" + "0".repeat(digits - number.length()) + number
                            : options.normalizeNames ? normalize(name) : name);
        }
        return FileNames.unique(names);
    }

    /** Lower-case ASCII letters, digits and underscores, that need no quotes. */
    private static String normalize(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKD)
                .replaceAll("[^\\w\\s]", "")
                .strip()
                .replaceAll("\\s+", "_")
                .toLowerCase(Locale.ROOT);
        return Identifiers.quoteIfNeeded(plain).equals(plain)
                        || HARMLESS_KEYWORD.matcher(plain).matches()
                ? plain
                : "_" + plain;
    }
}
