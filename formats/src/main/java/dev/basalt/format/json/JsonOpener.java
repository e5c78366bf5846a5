package dev.basalt.format.json;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.plan.source.TypeDetectionRetry;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.Job;
import dev.basalt.format.files.read.FileOpener;
import dev.basalt.format.files.read.Listing;
import dev.basalt.format.storage.StoredFile;
import dev.basalt.format.text.FileConventions;
import dev.basalt.format.text.Sampling;
import dev.basalt.format.text.TypeDetector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds the columns of a table of JSON files, from a sample of the records of its first files or else from all. */
final class JsonOpener implements FileOpener {
    private static final String SOLE_COLUMN = "json";

    private final JsonOptions options;
    private final FileContext fileContext;
    private final boolean thorough;
    private final boolean detects;
    private final Map<StoredFile, Sample> samples = new HashMap<>();
    private final boolean datesByFile;
    private final JsonType root;
    private final boolean unpacked;
    private final List<Field> fields;

    private record Sample(Document document, InferredSchema shape) {}

    JsonOpener(JsonOptions options, Listing listing, FileContext fileContext) {
        this.options = options;
        this.fileContext = fileContext;
        this.thorough = listing.thorough();
        this.detects = !options.verbatim && options.columns.isEmpty();
        boolean whole = options.sampleRows == Sampling.ALL;
        List<StoredFile> first = Sampling.files(listing, whole ? Sampling.ALL : options.sampleFiles);
        JsonType type = detects ? detect(sample(first, whole, false), listing) : declare();
        // Even where the types are known, a thorough look finds the files that cannot be split.
        if (thorough) {
            InferredSchema all = sample(listing.files(), true, true);
            type = detects ? all.adapt(type, true, 0, FileConventions.NONE, options) : type;
        }
        this.root = type;
        this.datesByFile = detects && listing.files().size() > 1 && root.hasLocalDates();
        this.unpacked = root instanceof JsonType.StructOf && options.records.orElse(true);
        this.fields = unpacked
                ? root.type().members().stream()
                        .map(member -> new Field(member.name(), member.type()))
                        .toList()
                : List.of(new Field(
                        options.columns.isEmpty()
                                ? SOLE_COLUMN
                                : options.columns.getFirst().name(),
                        root.type()));
    }

    private JsonType declare() {
        if (options.verbatim) {
            return new JsonType.Text(true);
        }
        Type record = Type.struct(options.columns.stream()
                .map(field -> new Type.Member(field.name(), field.type()))
                .toList());
        return JsonType.declared(options.records.orElse(true) ? record : record.member(0), options.conventions);
    }

    private JsonType detect(InferredSchema shape, Listing listing) {
        if (!options.records.orElse(false)) {
            return shape.type(0, FileConventions.NONE, options);
        }
        if (!shape.isRecords()) {
            throw ErrorCode.INVALID_INPUT.error("records = true is given, but \""
                    + listing.files().getFirst().name() + "\" does not consist of objects with keys");
        }
        return shape.struct(0, options);
    }

    private Document document(StoredFile file) {
        return Sampling.examine(
                file,
                fileContext,
                scan -> Document.of(
                        file,
                        options,
                        thorough ? Sampling.longHeadBytes(file, fileContext) : Sampling.HEAD_BYTES,
                        scan));
    }

    private InferredSchema sample(List<StoredFile> files, boolean whole, boolean tolerant) {
        InferredSchema shape = new InferredSchema();
        for (Sample sample : Job.map(fileContext, files, file -> sample(file, whole, tolerant))) {
            samples.put(sample.document.file().stored(), sample);
            shape.merge(sample.shape);
        }
        return shape;
    }

    private Sample sample(StoredFile file, boolean whole, boolean tolerant) {
        Document document = document(file);
        if (!whole) {
            return new Sample(document, observe(document.unsplit(), 0, options.sampleRows, !thorough, tolerant));
        }
        try {
            List<Integer> splits =
                    IntStream.range(0, document.splits().count()).boxed().toList();
            return new Sample(
                    document,
                    Job.map(
                                    fileContext,
                                    splits,
                                    split -> observe(
                                            document, split, Sampling.ALL, splits.size() > 1 || !thorough, tolerant))
                            .stream()
                            .reduce(new InferredSchema(), InferredSchema::merge));
        } catch (BasaltException error) {
            if (TypeDetectionRetry.behind(error) == null) {
                throw error;
            }
            return new Sample(document.unsplit(), observe(document.unsplit(), 0, Sampling.ALL, !thorough, tolerant));
        }
    }

    private InferredSchema observe(Document document, int split, long mostRows, boolean provisional, boolean tolerant) {
        return Sampling.examine(document.file().stored(), fileContext, scan -> {
            InferredSchema shape = new InferredSchema();
            try (Records records = new Records(document, options.rules, scan, provisional)) {
                InferredSchema.Observer observer = new InferredSchema.Observer(
                        records.tape(),
                        new TypeDetector(options.conventions, scan.memory()),
                        options,
                        scan.memory(),
                        tolerant);
                records.start(split);
                int rows = 1;
                for (long left = mostRows; left > 0 && rows > 0; left -= rows) {
                    rows = records.next((int) Math.min(left, Integer.MAX_VALUE));
                    for (int row = 0; detects && row < rows; row++) {
                        if (records.roots()[row] != Records.ABSENT) {
                            shape.observe(records.roots()[row], 0, observer);
                        }
                    }
                }
            }
            return shape;
        });
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean isProvisional() {
        return !thorough;
    }

    @Override
    public TableSource open(StoredFile file) {
        Sample sample = samples.containsKey(file) || !datesByFile ? samples.get(file) : sample(file, false, true);
        return new JsonSource(
                sample == null ? document(file) : sample.document,
                options.rules,
                sample != null && datesByFile
                        ? sample.shape.adapt(root, false, 0, FileConventions.NONE, options)
                        : root,
                unpacked,
                fields,
                !thorough);
    }
}
