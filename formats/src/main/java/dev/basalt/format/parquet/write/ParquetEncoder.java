package dev.basalt.format.parquet.write;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.files.write.Encoder;
import dev.basalt.format.parquet.footer.Footer;
import dev.basalt.format.parquet.footer.Thrift;
import dev.basalt.format.values.TextualTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/** Encodes columns as Parquet. A piece is a row group, and the end of the file has the page indexes and the footer. */
public final class ParquetEncoder implements Encoder {

    private final WriteOptions options;
    private final List<SchemaElement> schema = new ArrayList<>();
    private final List<ColumnShape> shapes = new ArrayList<>();

    public ParquetEncoder(List<Field> fields, WriteOptions options) {
        this.options = options;
        schema.add(new SchemaElement("schema").setNum_children(fields.size()));
        fields.forEach(field -> shapes.add(ColumnShape.of(field, schema)));
    }

    /** Gives field ids to the columns and their parts, each before its own parts. A map's parts are its key and its value. A negative id is none. */
    public ParquetEncoder(List<Field> fields, List<Integer> ids, WriteOptions options) {
        this(fields, options);
        Iterator<Integer> next = ids.iterator();
        for (SchemaElement element : schema.subList(1, schema.size())) {
            int id = element.getRepetition_type() == FieldRepetitionType.REPEATED ? -1 : next.next();
            if (id >= 0) {
                element.setField_id(id);
            }
        }
    }

    @Override
    public String extension() {
        return "parquet";
    }

    @Override
    public long pieceRows() {
        return options.rowGroupRows();
    }

    @Override
    public long pieceBytes() {
        return options.rowGroupBytes();
    }

    @Override
    public void start(Bytes into, Reservation memory) {
        into.add(Footer.MAGIC, Integer.BYTES);
    }

    @Override
    public byte[] encode(List<Batch> rows, Bytes into, Reservation memory) {
        ChunkWriter writer = new ChunkWriter(into, options, memory);
        List<WrittenChunk> chunks = new ArrayList<>();
        for (int field = 0; field < shapes.size(); field++) {
            try (Reservation scratch = memory.sibling()) {
                Shredder shredder = new Shredder(shapes.get(field), scratch);
                int index = field;
                Scratch.runBriefly(() -> {
                    for (Batch batch : rows) {
                        TaskContext.checkpoint();
                        shredder.append(batch.flat(index), batch.size());
                    }
                });
                shredder.columns().forEachOrdered(column -> chunks.add(writer.write(column)));
            }
        }
        writer.addBloomFilters();
        return new WrittenGroup(rows.stream().mapToLong(Batch::size).sum(), chunks).encode();
    }

    @Override
    public void end(List<Placed> pieces, long start, Bytes into, Reservation memory) {
        List<RowGroup> groups = new ArrayList<>();
        List<WrittenChunk> written = new ArrayList<>();
        for (Placed piece : pieces) {
            WrittenGroup group = WrittenGroup.decode(piece.note());
            groups.add(index(group, piece.offset()));
            written.addAll(group.chunks());
        }
        List<ColumnChunk> chunks = groups.stream()
                .flatMap(group -> Objects.requireNonNull(group.getColumns()).stream())
                .toList();
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            ColumnIndex bounds = written.get(chunk).bounds();
            if (bounds != null) {
                byte[] encoded = Thrift.encode(bounds);
                chunks.get(chunk).setColumn_index_offset(start + into.size()).setColumn_index_length(encoded.length);
                into.add(encoded);
            }
        }
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            byte[] encoded = Thrift.encode(written.get(chunk).offsets());
            chunks.get(chunk).setOffset_index_offset(start + into.size()).setOffset_index_length(encoded.length);
            into.add(encoded);
        }
        List<Type> types = shapes.stream()
                .flatMap(ColumnShape::leaves)
                .map(ColumnShape::given)
                .toList();
        int leaves = types.size();
        List<KeyValue> metadata = new ArrayList<>(options.metadata());
        for (int leaf = 0; leaf < leaves; leaf++) {
            if (TextualTypes.has(types.get(leaf))) {
                metadata.add(new KeyValue(Footer.TYPE_KEY + leaf).setValue(TextualTypes.nameOf(types.get(leaf))));
            }
        }
        byte[] footer = Thrift.encode(new FileMetaData(
                        1,
                        schema,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setCreated_by("Basalt")
                .setKey_value_metadata(metadata.isEmpty() ? null : metadata)
                .setColumn_orders(Collections.nCopies(leaves, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))));
        if (footer.length > Footer.LONGEST) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "the Parquet footer would be larger than %d MiB; a larger row_group_size makes it smaller"
                            .formatted(Footer.LONGEST >> 20));
        }
        into.add(footer);
        into.add(footer.length, Integer.BYTES);
        into.add(Footer.MAGIC, Integer.BYTES);
    }

    /** Moves a row group's offsets to its position in the file. */
    private static RowGroup index(WrittenGroup group, long offset) {
        List<ColumnChunk> chunks = new ArrayList<>();
        long stored = 0;
        long uncompressed = 0;
        for (WrittenChunk chunk : group.chunks()) {
            ColumnMetaData column = chunk.metadata();
            column.setData_page_offset(column.getData_page_offset() + offset);
            if (column.isSetDictionary_page_offset()) {
                column.setDictionary_page_offset(column.getDictionary_page_offset() + offset);
            }
            if (column.isSetBloom_filter_offset()) {
                column.setBloom_filter_offset(column.getBloom_filter_offset() + offset);
            }
            for (PageLocation page : Objects.requireNonNull(chunk.offsets().getPage_locations())) {
                page.setOffset(page.getOffset() + offset);
            }
            chunks.add(new ColumnChunk(0).setMeta_data(column));
            stored += column.getTotal_compressed_size();
            uncompressed += column.getTotal_uncompressed_size();
        }
        return new RowGroup(chunks, uncompressed, group.rows())
                .setFile_offset(offset)
                .setTotal_compressed_size(stored);
    }
}
