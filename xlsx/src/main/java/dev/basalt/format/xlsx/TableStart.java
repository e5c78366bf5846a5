package dev.basalt.format.xlsx;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The first row of a sheet's table, which may lie below a title, and whether it names the columns. */
record TableStart(int row, boolean isHeader) {
    /** A header is looked for among so many rows that have values. */
    private static final int HEAD_ROWS = 32;

    /** A label and its value, as in "Exported: 1 May". */
    private static final int NOTE_CELLS = 2;

    private record Shape(int row, int firstColumn, int cells, boolean allText) {}

    static TableStart find(SheetRows rows, ReadOptions options) {
        List<Shape> head = new ArrayList<>();
        while (head.size() < HEAD_ROWS && rows.next()) {
            head.add(new Shape(
                    rows.number(),
                    rows.size() == 0 ? 0 : rows.cell(0).column,
                    rows.size(),
                    rows.size() > 0
                            && IntStream.range(0, rows.size())
                                    .allMatch(index -> rows.cell(index).kind == Cell.Kind.TEXT)));
        }
        if (head.isEmpty()) {
            return new TableStart(options.cells().firstRow(), false);
        }
        Boolean header = options.header();
        if (options.range() == null && !Boolean.FALSE.equals(header)) {
            int widest = head.stream().mapToInt(Shape::cells).max().orElseThrow();
            for (int index = head.size() - 1; index > 0; index--) {
                Shape candidate = head.get(index);
                if ((candidate.allText || header != null)
                        && 2 * candidate.cells > widest
                        && areTitles(head.subList(0, index), candidate)) {
                    return new TableStart(candidate.row, true);
                }
            }
        }
        boolean isHeader = header == null ? head.getFirst().allText : header;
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
}
