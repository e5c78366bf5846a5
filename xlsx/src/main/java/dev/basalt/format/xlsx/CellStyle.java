package dev.basalt.format.xlsx;

/** The styles that are added to a workbook for a sheet that Basalt writes, in this order. */
enum CellStyle {
    DATE("yyyy\\-mm\\-dd"),
    TIMESTAMP("yyyy\\-mm\\-dd\\ hh:mm:ss"),
    TIME("hh:mm:ss"),
    /** For a text that looks like a formula. It stays text even when someone edits its cell. */
    QUOTED("General");

    final String format;

    CellStyle(String format) {
        this.format = format;
    }
}
