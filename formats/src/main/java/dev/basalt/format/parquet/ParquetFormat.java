package dev.basalt.format.parquet;

import dev.basalt.engine.connector.Setting;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FileSetFormat;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.files.read.FileOpener;
import dev.basalt.format.files.read.Listing;
import dev.basalt.format.files.write.Encoder;
import dev.basalt.format.parquet.footer.Footer;
import dev.basalt.format.parquet.footer.FooterFunctions;
import dev.basalt.format.parquet.footer.ReadOptions;
import dev.basalt.format.parquet.write.ParquetEncoder;
import dev.basalt.format.parquet.write.WriteOptions;
import dev.basalt.format.values.TimeUnits;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The Parquet format, as {@code docs/files.md} describes it. */
public final class ParquetFormat extends FileSetFormat {

    /** Whether a column with dictionary pages leaves the scan as dictionary vectors. */
    static final Setting<Boolean> KEEP_DICTIONARIES = Setting.flag("parquet_keep_dictionaries", true)
            .described("Whether the dictionaries of Parquet files are kept through a query.");

    public ParquetFormat() {
        super("Parquet");
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(KEEP_DICTIONARIES);
    }

    @Override
    public List<String> functionNames() {
        return Stream.concat(Stream.of("read_parquet", "parquet_scan"), FooterFunctions.FUNCTIONS.stream())
                .toList();
    }

    @Override
    protected boolean describesFiles(String function) {
        return FooterFunctions.FUNCTIONS.contains(function);
    }

    @Override
    public boolean recognizes(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".parquet");
    }

    @Override
    public boolean isExtensionInFolder(String name) {
        return Stream.of(".parquet", ".parq", ".pqt", ".pq").anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
    }

    @Override
    protected Function<Listing, FileOpener> reader(ReadRequest request, FormatOptions options) {
        ReadOptions types =
                new ReadOptions(options.isSet("binary_as_string"), options.isSet(TimeUnits.TRUNCATE_OPTION));
        if (describesFiles(request.function())) {
            return listing -> FileOpener.selfDescribing(
                    listing,
                    request.fileContext(),
                    file -> FooterFunctions.of(
                            request.function(),
                            Footer.of(file, types, request.fileContext().memory()),
                            options.zone()));
        }
        boolean numbered = options.isSet("file_row_number");
        boolean keepDictionaries =
                request.settings().apply(KEEP_DICTIONARIES.name()).isTrue();
        return listing -> FileOpener.selfDescribing(
                listing,
                request.fileContext(),
                file -> new ParquetSource(
                        file,
                        types,
                        numbered,
                        keepDictionaries,
                        request.fileContext().memory()));
    }

    @Override
    protected Encoder encoder(String path, List<Field> fields, FormatOptions options) {
        return new ParquetEncoder(fields, WriteOptions.of(options));
    }

    /** DuckDB notes the codec, which the file tells by itself. */
    @Override
    public Map<String, Value> importOptions(Map<String, Value> noted) {
        Map<String, Value> options = new HashMap<>(noted);
        options.keySet().removeAll(List.of("compression", "codec"));
        return options;
    }
}
