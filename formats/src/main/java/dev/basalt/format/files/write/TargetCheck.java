package dev.basalt.format.files.write;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.format.files.FileNames;
import dev.basalt.format.files.Hive;
import dev.basalt.format.files.read.DataFiles;
import dev.basalt.format.files.read.PathPattern;
import dev.basalt.format.files.read.TableLogs;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.util.List;

/** Checks that a COPY may do what it is told with the files that are at its path. */
final class TargetCheck {
    private TargetCheck() {}

    static void check(CopyPlan copy, Storage storage, FileContext fileContext) {
        String path = copy.request().path();
        Partitioning.Existing existing = copy.partitioning().existing();
        if (!copy.partitioning().isFolder()) {
            if (existing == Partitioning.Existing.REFUSE && storage.exists(path)) {
                throw ErrorCode.IO.error("the file \"" + path + "\" exists, and OVERWRITE is false");
            }
            return;
        }
        TableLogs.refuseWriting(path, storage, fileContext);
        if (existing == Partitioning.Existing.REFUSE && !files(path, storage).isEmpty()) {
            throw ErrorCode.IO.error("the folder \"" + path
                    + "\" is not empty; give OVERWRITE to replace its files, or APPEND to add to them");
        }
        if (existing == Partitioning.Existing.OVERWRITE) {
            refuseOthersFiles(copy, files(path, storage));
        }
    }

    private static void refuseOthersFiles(CopyPlan copy, List<StoredFile> files) {
        PathPattern folder = PathPattern.literal(copy.request().path());
        for (StoredFile file : files) {
            if (!isOwn(folder.matchedNames(file.name()), copy, files.size())) {
                throw ErrorCode.IO.error(
                        "OVERWRITE would remove \"%s\", which is no part of the table; move it, or write to a folder of the table's own"
                                .formatted(file.name()));
            }
        }
    }

    private static List<StoredFile> files(String path, Storage storage) {
        return storage.listFolder(path.isEmpty() ? "." : path).orElse(List.of());
    }

    /**
     * Whether a file belongs to the table, so that OVERWRITE may remove it. In a partition's folder, any file with the format's
     * extension does. Elsewhere it must also have a name that a known writer generates. In the top folder of a partitioned table
     * only markers do, since people keep their input files there.
     */
    private static boolean isOwn(List<String> names, CopyPlan copy, int fileCount) {
        String name = names.getLast();
        List<String> folders = names.subList(0, names.size() - 1);
        Partitioning partitioning = copy.partitioning();
        if (!folders.stream().allMatch(folder -> Hive.isPartition(folder) && !DataFiles.isHidden(folder))) {
            return false;
        }
        if (DataFiles.isMarker(name)) {
            return true;
        }
        List<String> keys =
                folders.stream().map(Hive::keyOf).map(FileNames::key).toList();
        boolean inPartition = !keys.isEmpty() && keys.equals(partitioning.keyNames());
        if ((folders.isEmpty() && !partitioning.keys().isEmpty())
                || (!inPartition && DataFiles.isOutOfSeries(name, fileCount))) {
            return false;
        }
        if (partitioning.givesName(name, copy.encoder().extension())) {
            return true;
        }
        if (DataFiles.isHidden(name) || !DataFiles.holdsRows(name, copy.format()::isExtensionInFolder)) {
            return false;
        }
        return DataFiles.isGenerated(name) || (inPartition && !DataFiles.lacksExtension(name));
    }
}
