package dev.basalt.format.parquet;

import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.format.parquet.codec.Compression;
import dev.basalt.format.parquet.footer.Footer;
import dev.basalt.format.parquet.footer.Physical;
import dev.basalt.format.parquet.footer.Thrift;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/** Builds a file of one optional column, page by page, in the shapes that neither DuckDB nor our writer makes. */
final class CraftedFile {
    final SchemaElement element;
    final ColumnMetaData chunk;
    final FileMetaData footer;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    private final RowGroup group;

    CraftedFile(Physical physical) {
        element = new SchemaElement("c").setType(physical.toThrift()).setRepetition_type(FieldRepetitionType.OPTIONAL);
        chunk = new ColumnMetaData(physical.toThrift(), List.of(), List.of("c"), CompressionCodec.SNAPPY, 0, 0, 0, 4);
        group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), 0, 0);
        footer = new FileMetaData(1, List.of(new SchemaElement("root").setNum_children(1), element), 0, List.of(group));
        footer.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()));
        bytes.writeBytes(ints(Footer.MAGIC));
    }

    static byte[] ints(int... values) {
        ByteBuffer buffer = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        buffer.asIntBuffer().put(values);
        return buffer.array();
    }

    static byte[] join(byte[]... parts) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(joined::writeBytes);
        return joined.toByteArray();
    }

    /** Values of up to 8 bits, each a run of its own. */
    static byte[] runs(List<Integer> values) {
        return join(
                values.stream().map(value -> new byte[] {2, value.byteValue()}).toArray(byte[][]::new));
    }

    CraftedFile dictionary(int count, byte[] values) {
        PageHeader header = new PageHeader().setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN));
        return add(header.setType(PageType.DICTIONARY_PAGE), new byte[0], values, unused -> {});
    }

    CraftedFile page(int version, List<Integer> levels, Encoding encoding, byte[] values, Consumer<PageHeader> change) {
        encodings.add(encoding);
        group.setNum_rows(group.getNum_rows() + levels.size());
        byte[] runs = runs(levels);
        if (version == 1) {
            PageHeader header = new PageHeader()
                    .setData_page_header(new DataPageHeader(levels.size(), encoding, Encoding.RLE, Encoding.RLE));
            return add(header.setType(PageType.DATA_PAGE), new byte[0], join(ints(runs.length), runs, values), change);
        }
        PageHeader header = new PageHeader()
                .setData_page_header_v2(new DataPageHeaderV2(
                        levels.size(), Collections.frequency(levels, 0), levels.size(), encoding, runs.length, 0));
        return add(header.setType(PageType.DATA_PAGE_V2), runs, values, change);
    }

    CraftedFile page(int count, Encoding encoding, byte[] values) {
        return page(1, Collections.nCopies(count, 1), encoding, values, unused -> {});
    }

    private CraftedFile add(PageHeader header, byte[] levels, byte[] rest, Consumer<PageHeader> change) {
        byte[] room = new byte[(int) Compression.largestOutput(rest.length)];
        byte[] body = join(levels, Arrays.copyOf(room, Compression.SNAPPY.compress(rest, rest.length, room)));
        change.accept(
                header.setUncompressed_page_size(levels.length + rest.length).setCompressed_page_size(body.length));
        bytes.writeBytes(join(Thrift.encode(header), body));
        return this;
    }

    TableSource open(Path folder) throws IOException {
        return Tables.open(write(folder));
    }

    Path write(Path folder) throws IOException {
        chunk.setEncodings(List.copyOf(encodings))
                .setTotal_compressed_size(bytes.size() - 4)
                .setNum_values(group.getNum_rows());
        byte[] encoded = Thrift.encode(footer);
        Path file = Files.createTempFile(folder, "crafted", ".parquet");
        return Files.write(file, join(bytes.toByteArray(), encoded, ints(encoded.length, Footer.MAGIC)));
    }
}
