package dev.basalt.format.files.write;

import dev.basalt.engine.connector.Connectors;
import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.FileSetFormat;
import dev.basalt.format.files.Hive;
import dev.basalt.format.storage.Storage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A COPY TO with its options understood. Another process understands them anew, from the {@link Request}. */
public record CopyPlan(FileSetFormat format, Request request, Partitioning partitioning, Encoder encoder) {
    public record Request(
            String format, String path, List<Field> fields, Map<String, Value> options, Zone zone, FileAccess access)
            implements Serializable {
        CopyPlan understand() {
            FileFormat named = Connectors.fileFormats().stream()
                    .filter(installed -> installed.name().equals(format))
                    .findAny()
                    .orElseThrow(() ->
                            ErrorCode.UNSUPPORTED.error("the format " + format + " is not installed in this process"));
            return ((FileSetFormat) named).understand(this);
        }
    }

    /** The files of a partition in a folder. Their numbers start with the prefix. */
    Destination filesIn(Storage.Folder folder, List<String> folders, String prefix, Reservation memory) {
        return new EncodedFiles(
                encoder,
                partitioning,
                number -> {
                    List<String> names = new ArrayList<>();
                    folders.forEach(name -> names.add(Hive.storedFolder(name)));
                    names.add(partitioning.fileName(prefix + number, Hive.emptyMarks(folders), encoder.extension()));
                    return folder.create(names);
                },
                memory);
    }
}
