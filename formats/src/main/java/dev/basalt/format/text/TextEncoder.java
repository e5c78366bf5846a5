package dev.basalt.format.text;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.files.write.Encoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Encodes a file of lines, which may be compressed. */
public abstract class TextEncoder implements Encoder {
    /** Enough for a codec to do well, and little enough to stay in the cache. */
    private static final long PIECE_BYTES = 2 << 20;

    private final Zone zone;
    private final Codec codec;
    private final String extension;
    private final List<Column> layout = new ArrayList<>();
    private final List<Expression> texts = new ArrayList<>();
    private final Map<Type, String> formats = new HashMap<>();

    /** Takes the options {@code compression}, {@code dateformat} and {@code timestampformat}. */
    protected TextEncoder(String path, String extension, FormatOptions options) {
        this.zone = options.zone();
        this.codec = Codec.chosen(options).orElse(Codec.ofPath(path));
        this.extension = extension + codec.suffix();
        options.text("dateformat", "date_format").ifPresent(format -> formats.put(Type.DATE, format));
        options.text("timestampformat", "timestamp_format").ifPresent(format -> {
            formats.put(Type.TIMESTAMP, format);
            formats.put(Type.TIMESTAMPTZ, format);
        });
    }

    /** Adds the next column. The function gets its values, as strings if an option formats them, and gives their text. */
    protected final void addColumn(Field field, UnaryOperator<Expression> text) {
        Column column = new Column(layout.size(), field.name(), field.type());
        String format = formats.get(field.type());
        layout.add(column);
        texts.add(text.apply(
                format == null
                        ? column
                        : Expressions.call(zone, "strftime", column, new Expression.Constant(Value.of(format)))));
    }

    /** Whether an option gives the format of this type's values. */
    protected final boolean isFormatted(Type type) {
        return formats.containsKey(type);
    }

    protected abstract void writeStart(Bytes into);

    /** Writes rows from the texts of their columns. {@code first} tells whether they are the piece's first. */
    protected abstract void writeRows(ViewVector[] columns, int count, boolean first, Bytes into);

    /** What stands between two pieces. */
    protected String separator() {
        return "";
    }

    /** What the end of the file must know of a piece, whose text lies from {@code from} on. */
    protected byte[] note(Bytes text, int from) {
        return new byte[0];
    }

    /** {@code lastNote} is that of the last piece, and empty if there is none. */
    protected abstract void writeEnd(byte[] lastNote, Bytes into);

    @Override
    public Map<String, Value> readOptions() {
        Map<String, Value> options = new HashMap<>();
        if (codec != Codec.NONE) {
            options.put("compression", Value.of(codec.name().toLowerCase(Locale.ROOT)));
        }
        formats.forEach((type, format) ->
                options.put(type.equals(Type.DATE) ? "dateformat" : "timestampformat", Value.of(format)));
        return options;
    }

    @Override
    public final String extension() {
        return extension;
    }

    @Override
    public final long pieceRows() {
        return Integer.MAX_VALUE;
    }

    @Override
    public final long pieceBytes() {
        return PIECE_BYTES;
    }

    @Override
    public final boolean wantsFullPieces() {
        return false;
    }

    @Override
    public final void start(Bytes into, Reservation memory) {
        compressed(into, memory, this::writeStart);
    }

    @Override
    public final byte[] encode(List<Batch> rows, Bytes into, Reservation memory) {
        Projection projection = new Projection(texts, layout, new EvaluationContext(Kernels.scalar()));
        ViewVector[] columns = new ViewVector[texts.size()];
        List<byte[]> notes = new ArrayList<>();
        compressed(into, memory, plain -> {
            int from = plain.size();
            for (int index = 0; index < rows.size(); index++) {
                projection.start(rows.get(index));
                for (Batch piece = projection.next(); piece != null; piece = projection.next()) {
                    TaskContext.checkpoint();
                    Arrays.setAll(columns, piece::flat);
                    writeRows(columns, piece.size(), index == 0 && projection.first() == 0, plain);
                }
            }
            notes.add(note(plain, from));
        });
        return notes.getFirst();
    }

    @Override
    public final void separate(Bytes into, Reservation memory) {
        if (!separator().isEmpty()) {
            compressed(into, memory, plain -> plain.add(separator().getBytes(StandardCharsets.UTF_8)));
        }
    }

    @Override
    public final void end(List<Placed> pieces, long offset, Bytes into, Reservation memory) {
        compressed(
                into,
                memory,
                plain -> writeEnd(
                        pieces.isEmpty() ? new byte[0] : pieces.getLast().note(), plain));
    }

    private void compressed(Bytes into, Reservation memory, Consumer<Bytes> writer) {
        if (codec == Codec.NONE) {
            writer.accept(into);
            return;
        }
        Bytes plain = new Bytes(memory);
        plain.extend(0);
        writer.accept(plain);
        codec.compress(plain, into);
    }
}
