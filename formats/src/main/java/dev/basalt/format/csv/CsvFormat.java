package dev.basalt.format.csv;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FileSetFormat;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.files.read.FileOpener;
import dev.basalt.format.files.read.Listing;
import dev.basalt.format.files.write.Encoder;
import dev.basalt.format.storage.StoredFile;
import dev.basalt.format.text.Codec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The CSV format, as {@code docs/csv.md} describes it. */
public final class CsvFormat extends FileSetFormat {
    public CsvFormat() {
        super("CSV");
    }

    @Override
    public List<String> functionNames() {
        return List.of("read_csv", "read_csv_auto", SniffResult.FUNCTION);
    }

    @Override
    public boolean recognizes(String path) {
        return Codec.hasExtension(path, "csv", "tsv");
    }

    @Override
    protected Function<Listing, FileOpener> reader(ReadRequest request, FormatOptions options) {
        CsvOptions csv = new CsvOptions(request, options);
        if (describesFiles(request.function())) {
            // This option of DuckDB's asks that the given options be kept, which they always are.
            options.isSet("force_match");
            return listing ->
                    FileOpener.selfDescribing(listing, request.fileContext(), file -> sniff(file, csv, request));
        }
        return listing -> {
            Rejects rejects = csv.rejects
                    .map(wanted -> new Rejects(wanted, request, listing.files()))
                    .orElse(null);
            if (rejects != null) {
                request.reports().accept(rejects);
            }
            return new CsvOpener(csv, listing, request.fileContext(), rejects);
        };
    }

    private static TableSource sniff(StoredFile file, CsvOptions options, ReadRequest request) {
        CsvOpener alone = new CsvOpener(options, new Listing(List.of(file), false, false), request.fileContext(), null);
        return new SniffResult(alone.open(file), request).asTable();
    }

    @Override
    protected boolean describesFiles(String function) {
        return function.equals(SniffResult.FUNCTION);
    }

    @Override
    protected Encoder encoder(String path, List<Field> fields, FormatOptions options) {
        return new CsvEncoder(path, fields, options);
    }

    @Override
    public Map<String, Value> importOptions(Map<String, Value> noted) {
        Map<String, Value> options = new HashMap<>(noted);
        options.putIfAbsent("auto_detect", Value.FALSE);
        options.remove("maximum_line_size");
        options.put("max_line_size", Value.ofBits(Type.BIGINT, CsvOptions.MOST_LINE));
        return options;
    }
}
