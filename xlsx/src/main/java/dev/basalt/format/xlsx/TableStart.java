package dev.basalt.format.xlsx;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The first row of a sheet's table, which may lie below a title, and whether it names the columns. */
record TableStart(int row, boolean isHeader) {
    /** A header is looked for among so many rows that have values. */
    private static final int HEAD_ROWS = 32;

    /** A label and its value, as in "Exported: 1 May". */
    private static final int NOTE_CELLS = 2;

    /** So many successive rows with a number, date or the like in one column are a table, however narrow. */
    private static final int FEWEST_ROWS = 3;

    /** @param values the columns whose cells are not text */
    private record Shape(int row, int firstColumn, int cells, BitSet values) {
        static Shape of(SheetRows rows) {
            BitSet values = new BitSet();
            for (int index = 0; index < rows.size(); index++) {
                values.set(rows.cell(index).column, rows.cell(index).kind != Cell.Kind.TEXT);
            }
            return new Shape(rows.number(), rows.size() == 0 ? 0 : rows.cell(0).column, rows.size(), values);
        }

        boolean allText() {
            return cells > 0 && values.isEmpty();
        }
    }

    static TableStart find(SheetRows rows, ReadOptions options) {
        List<Shape> head = new ArrayList<>();
        while (head.size() < HEAD_ROWS && rows.next()) {
            head.add(Shape.of(rows));
        }
        if (head.isEmpty()) {
            return new TableStart(options.cells().firstRow(), false);
        }
        Boolean header = options.header();
        if (options.range() == null && !Boolean.FALSE.equals(header)) {
            int widest = head.stream().mapToInt(Shape::cells).max().orElseThrow();
            for (int index = head.size() - 1; index > 0; index--) {
                Shape candidate = head.get(index);
                if ((candidate.allText() || header != null)
                        && 2 * candidate.cells > widest
                        && areTitles(head.subList(0, index), candidate)
                        && startsTable(head.subList(0, index), candidate, head.subList(index + 1, head.size()))) {
                    return new TableStart(candidate.row, true);
                }
            }
        }
        boolean isHeader = header == null ? head.getFirst().allText() : header;
        return new TableStart(
                isHeader || options.range() == null
                        ? head.getFirst().row
                        : options.cells().firstRow(),
                isHeader);
    }

    /** Titles have at most half of the header's cells. Where an empty row sets them off, they may also be notes. */
    private static boolean areTitles(List<Shape> above, Shape header) {
        boolean setOff = above.getLast().row + 1 < header.row;
        if (!setOff && header.cells == 2 && above.getLast().firstColumn > header.firstColumn) {
            // That is itself the header, of two columns of which the first has no name.
            return false;
        }
        return above.stream()
                .allMatch(shape -> 2 * shape.cells <= header.cells
                        || (setOff && shape.cells <= NOTE_CELLS && shape.cells < header.cells));
    }

    /** Tells a header from a wide row in or below a narrow table, whose rows must not be lost as titles. */
    private static boolean startsTable(List<Shape> above, Shape header, List<Shape> below) {
        if (below.isEmpty()) {
            return above.size() == 1
                    || (above.getLast().row + 1 < header.row && !haveColumnOfValues(above, FEWEST_ROWS - 1));
        }
        int titleCells =
                Math.min(NOTE_CELLS, above.stream().mapToInt(Shape::cells).max().orElseThrow());
        long wider = below.stream().filter(shape -> shape.cells > titleCells).count();
        return !haveColumnOfValues(above, FEWEST_ROWS) && (above.size() == 1 || 2 * wider >= below.size());
    }

    /** Whether so many successive rows all have something other than text in one column. */
    private static boolean haveColumnOfValues(List<Shape> shapes, int count) {
        return IntStream.rangeClosed(count, shapes.size())
                .mapToObj(end -> shapes.subList(end - count, end))
                .filter(run -> run.getLast().row - run.getFirst().row < count)
                .anyMatch(run -> run.getFirst().values.stream()
                        .anyMatch(column -> run.stream().allMatch(shape -> shape.values.get(column))));
    }
}
