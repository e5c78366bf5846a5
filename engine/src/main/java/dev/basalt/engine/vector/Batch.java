package dev.basalt.engine.vector;

/**
 * Some rows, column by column. A batch is borrowed: it and its vectors hold until their maker is asked for the next one,
 * and whoever keeps data copies it. A batch may have rows but no columns.
 */
public final class Batch {
    private final Vector[] columns;

    /**
     * Column {@code i} is at index {@code i - skipped} of the array. If this is above 0, index 0 stays empty and stands for all
     * columns up to this one.
     */
    private final int skipped;

    private int size;

    public Batch(int width) {
        this(new Vector[width], 0);
    }

    public Batch(Vector[] columns, int size) {
        this(columns, 0, size);
    }

    private Batch(Vector[] columns, int skipped, int size) {
        this.columns = columns;
        this.skipped = skipped;
        this.size = size;
    }

    /** A batch of which only the columns from {@code first} up to {@code end} will be set. The others take no memory. */
    public static Batch ofColumns(int first, int end) {
        int skipped = Math.max(first - 1, 0);
        return new Batch(new Vector[end - skipped], skipped, 0);
    }

    public int size() {
        return size;
    }

    public int width() {
        return skipped + columns.length;
    }

    public Vector column(int index) {
        return columns[Math.max(index - skipped, 0)];
    }

    public FlatVector flat(int index) {
        return column(index).flat(size);
    }

    public void setColumn(int index, Vector column) {
        columns[index - skipped] = column;
    }

    public Batch setSize(int rows) {
        size = rows;
        return this;
    }

    /** Makes this batch the rows of another, with its column {@code indexes[i]} as column {@code i}. */
    public Batch pick(Batch source, int[] indexes) {
        for (int index = 0; index < indexes.length; index++) {
            columns[index] = source.column(indexes[index]);
        }
        return setSize(source.size);
    }

    /** A flat copy that owns its memory. As long as nobody changes it, any thread may read it. */
    public Batch copy() {
        return copy(0, size);
    }

    /** As {@link #copy()}, of {@code count} rows from {@code from} on. */
    public Batch copy(int from, int count) {
        Vector[] copies = new Vector[columns.length];
        for (int index = 0; index < copies.length; index++) {
            FlatVector copy = FlatVector.create(columns[index].layout(), count);
            copy.copy(flat(index), from, 0, count);
            copies[index] = copy;
        }
        return new Batch(copies, count);
    }

    /** The heap bytes of a batch that {@link #copy} made. */
    public long retainedBytes() {
        long bytes = 0;
        for (int index = 0; index < columns.length; index++) {
            bytes += flat(index).retainedBytes();
        }
        return bytes;
    }
}
