package dev.basalt.format.csv;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.format.files.Encoder;
import dev.basalt.format.files.FileOpener;
import dev.basalt.format.files.FileSetFormat;
import dev.basalt.format.files.Listing;
import dev.basalt.format.files.Options;
import dev.basalt.format.text.Codec;
import java.util.List;
import java.util.function.Function;

/** The CSV format, as {@code docs/csv.md} describes it. */
public final class CsvFormat extends FileSetFormat {
    public CsvFormat() {
        super("CSV");
    }

    @Override
    public List<String> functionNames() {
        return List.of("read_csv", "read_csv_auto");
    }

    @Override
    public boolean recognizes(String path) {
        return Codec.hasExtension(path, "csv", "tsv");
    }

    @Override
    protected Function<Listing, FileOpener> reader(ReadRequest request, Options options) {
        CsvOptions csv = new CsvOptions(request, options);
        return listing -> new CsvOpener(csv, listing, request.facilities());
    }

    @Override
    protected Encoder encoder(String path, List<Field> fields, Options options) {
        return new CsvEncoder(path, fields, options);
    }
}
