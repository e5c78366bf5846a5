package dev.basalt.format.csv;

import dev.basalt.format.text.FileConventions;
import dev.basalt.format.text.Splits;
import dev.basalt.format.text.TextFile;
import java.io.Serializable;
import java.util.List;

/**
 * The table in one file, as the sniffer found it.
 *
 * @param header the texts of the header's fields, which may go on with empty ones after the columns; empty if there is none
 * @param width the count of columns; 0 in a file without any record
 * @param stride the count of fields in most records, of which those after the columns are empty
 * @param fewestEmptyRows so many rows of bare delimiters at the end of the file, or more, are no part of the table
 */
record CsvLayout(
        TextFile file,
        Dialect dialect,
        List<String> header,
        int width,
        int stride,
        long fewestEmptyRows,
        Start start,
        Splits splits)
        implements Serializable {
    /**
     * What else the start of the file showed.
     *
     * @param skippedLines the lines above the table
     * @param hasRemarks whether lines were skipped for starting with {@code #}
     * @param spansLines whether quoted line breaks were seen
     * @param firstRow the cells of the first row, if there is one
     */
    record Start(
            long skippedLines,
            String lineBreak,
            boolean hasRemarks,
            boolean spansLines,
            int rowBytes,
            List<String> firstRow)
            implements Serializable {}

    CsvLayout unsplit() {
        return new CsvLayout(
                file, dialect, header, width, stride, fewestEmptyRows, start, Splits.whole(splits.start()));
    }

    CsvLayout with(Dialect other) {
        return new CsvLayout(file, other, header, width, stride, fewestEmptyRows, start, splits);
    }

    /** With a column for each field of the header, also for the last ones that have no name. */
    CsvLayout withUnnamedColumns() {
        int all = Math.max(width, header.size());
        return new CsvLayout(file, dialect, header, all, Math.max(stride, all), fewestEmptyRows, start, splits);
    }

    FileConventions.DecimalMark decimalMark() {
        if (dialect.delimiter().equals(";")) {
            return FileConventions.DecimalMark.EITHER;
        }
        return dialect.oftenLacksQuoting() || dialect.delimiter().isEmpty()
                ? FileConventions.DecimalMark.LIKELY_POINT
                : FileConventions.DecimalMark.POINT;
    }
}
