package dev.basalt.format.xlsx;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.FileSetFormat;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.files.read.FileOpener;
import dev.basalt.format.files.read.Listing;
import dev.basalt.format.files.write.Encoder;
import dev.basalt.format.storage.StoredFile;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Excel workbooks, as {@code docs/excel.md} describes them. */
public final class XlsxFormat extends FileSetFormat {
    public XlsxFormat() {
        super("XLSX");
    }

    @Override
    public List<String> functionNames() {
        return List.of("read_xlsx");
    }

    @Override
    public boolean recognizes(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".xlsx");
    }

    @Override
    protected Function<Listing, FileOpener> reader(ReadRequest request, FormatOptions options) {
        ReadOptions wanted = ReadOptions.of(options, request.target());
        return listing -> {
            // Where a cell that does not fit becomes NULL, nothing would show that a sample had misled.
            boolean whole = listing.thorough() || wanted.ignoreErrors();
            FileOpener files = FileOpener.selfDescribing(
                    listing,
                    request.fileContext(),
                    file -> TableFinder.find(
                            file,
                            wanted,
                            whole ? Long.MAX_VALUE : wanted.sampleRows(),
                            request.fileContext().memory()));
            return new Opener(files, wanted.target().isEmpty() ? Type.DOUBLE : Type.VARCHAR, !whole);
        };
    }

    @Override
    protected Encoder encoder(String path, List<Field> fields, FormatOptions options) {
        return new XlsxEncoder(fields, WriteOptions.of(options));
    }

    private record Opener(FileOpener files, Type empty, boolean isProvisional) implements FileOpener {
        @Override
        public List<Field> fields() {
            // A column without values takes its type from other files, if they are united.
            return files.fields().stream()
                    .map(field -> field.type().equals(Type.NULL) ? new Field(field.name(), empty) : field)
                    .toList();
        }

        @Override
        public TableSource open(StoredFile file) {
            return files.open(file);
        }
    }
}
