package dev.basalt.format.csv;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.type.Type;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.files.Job;
import dev.basalt.format.files.read.FileOpener;
import dev.basalt.format.files.read.Listing;
import dev.basalt.format.storage.StoredFile;
import dev.basalt.format.text.ColumnEvidence;
import dev.basalt.format.text.Conventions;
import dev.basalt.format.text.FileConventions;
import dev.basalt.format.text.Sampling;
import dev.basalt.format.text.Spelling;
import dev.basalt.format.text.TextType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns of a table of CSV files. The first rows of the first files give the types, which a second detection pass over
 * all rows may widen. How a value is written, and so what it means, is found in each file by itself.
 */
final class CsvOpener implements FileOpener {
    /** Values in these spellings mean the same in every file. */
    private static final int SELF_EVIDENT = Spelling.PLAIN_INTEGERS
            | Spelling.maskOf(Spelling.BOOLEAN, Spelling.TIME, Spelling.ZONED_TIMESTAMP, Spelling.TEXT);

    private final CsvOptions options;
    private final Conventions conventions;
    private final FileContext fileContext;
    private final Sampler sampler;
    private final boolean thorough;
    private final @Nullable Rejects rejects;
    private final CsvLayout model;

    /** Whether some file has values where the first has only trailing delimiters. */
    private final boolean keepsUnnamed;

    private final Map<StoredFile, Sampler.Sample> samples = new HashMap<>();

    /** By the keys of the columns' names, as are the next three. */
    private final Map<String, String> names = new LinkedHashMap<>();

    private final Map<String, Type> declared = new HashMap<>();

    /** The types that hold a detected column's sample, narrowest first. It is empty while the sample is being taken. */
    private final Map<String, List<Type>> possible = new HashMap<>();

    private final Map<String, Type> types = new HashMap<>();
    private final List<String> notNull;

    CsvOpener(CsvOptions options, Listing listing, FileContext fileContext, @Nullable Rejects rejects) {
        this.options = options;
        this.conventions = options.conventions;
        this.fileContext = fileContext;
        this.sampler = new Sampler(options, fileContext);
        this.thorough = listing.thorough();
        this.rejects = rejects;
        CsvLayout first = findModel(listing.files());
        this.keepsUnnamed = first.width() < first.header().size()
                && Job.map(
                                fileContext,
                                Sampling.files(listing, options.sampleFiles),
                                file -> Sniffer.sniff(file, options, first, fileContext))
                        .stream()
                        .anyMatch(sheet ->
                                sheet.width() > first.width() && sheet.header().equals(first.header()));
        this.model = keepsUnnamed ? first.withUnnamedColumns() : first;
        declareTypes();
        boolean whole = options.sampleRows == Sampling.ALL;
        List<Sampler.Sample> sampled =
                Job.map(fileContext, Sampling.files(listing, whole ? Sampling.ALL : options.sampleFiles), this::sample);
        adopt(sampled, listing);
        evidence(sampled).forEach((key, files) -> possible.put(key, conventions.commonTypes(files)));
        Map<String, List<ColumnEvidence>> late = Map.of();
        if (thorough && !whole) {
            List<Sampler.Sample> all = Job.map(fileContext, listing.files(), this::examine);
            adopt(all, listing);
            late = evidence(all);
        }
        for (String key : names.keySet()) {
            Type detected = conventions.widen(possible.getOrDefault(key, List.of()), late.getOrDefault(key, List.of()));
            types.put(key, declared.getOrDefault(key, detected));
        }
        options.typesByName.forEach(field -> existing(field.name(), "types"));
        this.notNull = options.notNull.stream()
                .map(name -> existing(name, "force_not_null"))
                .toList();
    }

    /** The first file that is not empty. */
    private CsvLayout findModel(List<StoredFile> files) {
        CsvLayout sheet = Sniffer.sniff(files.getFirst(), options, null, fileContext);
        for (int next = 1; sheet.width() == 0 && next < files.size(); next++) {
            sheet = Sniffer.sniff(files.get(next), options, null, fileContext);
        }
        return sheet;
    }

    private CsvLayout sniff(StoredFile file) {
        CsvLayout sheet = file.equals(model.file().stored()) ? model : Sniffer.sniff(file, options, model, fileContext);
        return keepsUnnamed ? sheet.withUnnamedColumns() : sheet;
    }

    private void declareTypes() {
        ColumnNames.of(model, options).forEach(name -> names.put(FileNames.key(name), name));
        options.columns.forEach(field -> declared.put(FileNames.key(field.name()), field.type()));
        options.typesByName.forEach(field -> declared.put(FileNames.key(field.name()), field.type()));
        if (options.typesByIndex.size() > names.size()) {
            throw ErrorCode.INVALID_INPUT.error("%d types are given, but the table has %d columns"
                    .formatted(options.typesByIndex.size(), names.size()));
        }
        Iterator<String> keys = names.keySet().iterator();
        options.typesByIndex.forEach(type -> declared.put(keys.next(), type));
    }

    private Sampler.Sample sample(StoredFile file) {
        CsvLayout sheet = sniff(file);
        return options.sampleRows == Sampling.ALL
                ? sampler.allRows(sheet, questions(sheet))
                : sampler.firstRows(sheet, questions(sheet));
    }

    /** Reads a file whole. What was decided from its first rows is kept, so that no value changes. */
    private Sampler.Sample examine(StoredFile file) {
        Sampler.Sample first = samples.containsKey(file) ? samples.get(file) : sample(file);
        List<Sampler.Question> usual = questions(first.sheet());
        return sampler.allRows(
                first.sheet(),
                IntStream.range(0, usual.size())
                        .mapToObj(index -> new Sampler.Question(
                                first.columns().get(index).and(usual.get(index).known()), true))
                        .toList());
    }

    private List<Sampler.Question> questions(CsvLayout sheet) {
        return keys(sheet).stream().map(this::question).toList();
    }

    private Sampler.Question question(String key) {
        Type type = declared.get(key);
        if (type != null) {
            return new Sampler.Question(
                    ColumnEvidence.none(
                            conventions.trying(options.declaredSpellings).spellingsOfDeclared(type)),
                    true);
        }
        return possible.isEmpty()
                ? new Sampler.Question(ColumnEvidence.none(conventions.candidates()), false)
                : new Sampler.Question(
                        ColumnEvidence.none(conventions.spellingsOf(possible.getOrDefault(key, List.of()))), true);
    }

    private List<String> keys(CsvLayout sheet) {
        return ColumnNames.of(sheet, options).stream()
                .limit(sheet.width())
                .map(FileNames::key)
                .toList();
    }

    private void adopt(List<Sampler.Sample> found, Listing listing) {
        for (Sampler.Sample sample : found) {
            StoredFile file = sample.sheet().file().stored();
            samples.put(file, sample);
            if (sample.sheet().width() > 0
                    && (listing.unionByName() || file.equals(model.file().stored()))) {
                ColumnNames.of(sample.sheet(), options).forEach(name -> names.putIfAbsent(FileNames.key(name), name));
            }
        }
    }

    /** For each column, what each file that has it shows. */
    private Map<String, List<ColumnEvidence>> evidence(List<Sampler.Sample> found) {
        Map<String, List<ColumnEvidence>> columns = new HashMap<>();
        for (Sampler.Sample sample : found) {
            Iterator<ColumnEvidence> own = sample.columns().iterator();
            keys(sample.sheet())
                    .forEach(key -> columns.computeIfAbsent(key, absent -> new ArrayList<>())
                            .add(own.next()));
        }
        return columns;
    }

    private String existing(String name, String option) {
        if (!names.containsKey(FileNames.key(name))) {
            throw ErrorCode.BINDING.error("the option %s names \"%s\", which is not a column.%s"
                    .formatted(option, name, NameSuggestions.suggestion(name, names.values())));
        }
        return FileNames.key(name);
    }

    @Override
    public List<Field> fields() {
        return names.entrySet().stream()
                .map(name -> new Field(name.getValue(), Objects.requireNonNull(types.get(name.getKey()))))
                .toList();
    }

    @Override
    public boolean isProvisional() {
        return !thorough;
    }

    @Override
    public CsvSource open(StoredFile file) {
        Sampler.Sample known = samples.get(file);
        if (known != null) {
            return source(known);
        }
        CsvLayout sheet = sniff(file);
        return source(
                isSelfEvident(sheet)
                        ? sampler.unread(sheet, questions(sheet))
                        : sampler.firstRows(sheet, questions(sheet)));
    }

    /**
     * Whether a file needs no sample of its own, because it can be read like the first. A value in another spelling then does not
     * fit, which makes type detection run again on all rows.
     */
    private boolean isSelfEvident(CsvLayout sheet) {
        CsvSource first = source(Objects.requireNonNull(samples.get(model.file().stored())));
        int evident = SELF_EVIDENT
                | Spelling.YEAR_FIRST
                | (sheet.decimalMark() == FileConventions.DecimalMark.POINT
                        ? Spelling.maskOf(Spelling.REAL, Spelling.DECIMAL)
                        : 0);
        return first.columns().stream()
                .allMatch(column -> column.type().guessed()
                        ? column.type().spelling().isIn(evident)
                        : column.type().spelling() == Spelling.TEXT
                                && !column.type().type().isNumeric());
    }

    private CsvSource source(Sampler.Sample sample) {
        CsvLayout sheet = sample.sheet();
        List<String> keys = sheet.width() == 0 ? List.copyOf(names.keySet()) : keys(sheet);
        List<CsvSource.CsvColumn> columns = new ArrayList<>();
        for (int index = 0; index < keys.size(); index++) {
            String key = keys.get(index);
            Type type = types.get(key);
            if (type != null) {
                ColumnEvidence own = sheet.width() == 0
                        ? ColumnEvidence.TEXT
                        : sample.columns().get(index);
                TextType text = declared.containsKey(key)
                        ? conventions.declared(type, own, sample.habits())
                        : conventions.detected(own, type, sample.habits());
                columns.add(new CsvSource.CsvColumn(
                        Objects.requireNonNull(names.get(key)), index, text, !notNull.contains(key)));
            }
        }
        return new CsvSource(sheet, options.rules, conventions.style(), columns, !thorough, rejects);
    }
}
