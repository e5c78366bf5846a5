package dev.basalt.format.files.write;

import dev.basalt.engine.connector.ExportFolders;
import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.Urls;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.files.FileSetFormat;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** The folders of EXPORT DATABASE, in any {@link Storage}. */
public final class StoredExports implements ExportFolders {
    /** A string holds no more, if its characters take two bytes. */
    private static final int LONGEST_SCRIPT = 1 << 29;

    @Override
    public Folder create(String path, FileFormat format, Map<String, Value> options, FileContext fileContext) {
        FileSetFormat files = ofFiles(format);
        String plain = FileNames.plain(path);
        return new Export(Storage.of(plain, fileContext.access()).createFolder(plain), files, options, fileContext);
    }

    @Override
    public String read(String path, FileContext fileContext, LongConsumer charge) {
        String plain = FileNames.plain(path);
        Storage storage = Storage.of(plain, fileContext.access());
        List<StoredFile> files = storage.list(plain);
        StoredFile file = files.getFirst();
        if (files.size() > 1) {
            throw ErrorCode.INVALID_INPUT.error("\"" + Urls.shown(path) + "\" matches the files of several folders");
        }
        if (file.size() > LONGEST_SCRIPT) {
            throw ErrorCode.LIMIT_EXCEEDED.error("\"" + file + "\" has more than " + LONGEST_SCRIPT + " bytes");
        }
        charge.accept(file.size());
        byte[] bytes = new byte[(int) file.size()];
        try (Storage.Input input = storage.open(file)) {
            if (bytes.length > 0) {
                input.read(0, bytes, 0, bytes.length);
            }
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw file.corrupt("it is not UTF-8");
        }
    }

    @Override
    public Map<String, Value> importOptions(FileFormat format, Map<String, Value> written) {
        return format instanceof FileSetFormat files ? files.importOptions(written) : written;
    }

    private static FileSetFormat ofFiles(FileFormat format) {
        if (format instanceof FileSetFormat files) {
            return files;
        }
        throw ErrorCode.UNSUPPORTED.error("a database cannot be exported as " + format.name());
    }

    private record Export(
            Storage.Folder folder, FileSetFormat format, Map<String, Value> options, FileContext fileContext)
            implements Folder {
        /** The text of an instant drops the seconds of an old offset, so it is written in UTC. A given format may show no offset at all. */
        @Override
        public TableFile table(String stem, List<Field> fields) {
            boolean formatted = options.containsKey("timestampformat") || options.containsKey("timestamp_format");
            CopyPlan plan = format.understand(new CopyPlan.Request(
                    format.name(),
                    stem,
                    fields,
                    options,
                    formatted ? fileContext.zone() : Zone.UTC,
                    fileContext.access()));
            if (plan.partitioning().isFolder() || plan.partitioning().existing() == Partitioning.Existing.REFUSE) {
                throw ErrorCode.UNSUPPORTED.error(
                        "an export has one file for each table, which replaces any of its name; no option can change that");
            }
            String name = stem + "." + plan.encoder().extension();
            return new TableFile(
                    name,
                    new CopyWriter(plan, fileContext, () -> folder.create(List.of(name))),
                    plan.encoder()::readOptions);
        }

        @Override
        public TableFile table(String stem, List<Field> fields, FileFormat other) {
            return new Export(folder, ofFiles(other), Map.of(), fileContext).table(stem, fields);
        }

        @Override
        public void text(String name, String text) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            try (Storage.Output output = folder.create(List.of(name))) {
                output.write(bytes, 0, bytes.length);
                output.commit();
            }
        }

        @Override
        public void commit() {
            folder.commit(false);
        }

        @Override
        public void close() {
            folder.close();
        }
    }
}
