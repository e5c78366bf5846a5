package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.Connectors;
import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.LocalPaths;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.plan.source.Urls;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds a file format among those installed, which are loaded when the first file is named. */
public final class FormatLookup {
    private static final List<FileFormat> INSTALLED = Connectors.fileFormats();

    private FormatLookup() {}

    public static Optional<FileFormat> forPath(String path) {
        return INSTALLED.stream().filter(format -> format.recognizes(path)).findFirst();
    }

    /** What a bare path stands for: a connector's table in that folder, or else the files of the format that its extension names. */
    static TableSource read(String path, BindContext context) {
        // Looking for a folder takes requests to a server, which a file's extension spares.
        boolean mayBeTable = forPath(path).isEmpty() || (!Urls.isUrl(path) && Files.isDirectory(LocalPaths.of(path)));
        if (!mayBeTable) {
            return context.read(requireForPath(path), path);
        }
        FileContext files = context.session().fileContext();
        files.access().require(path.replaceFirst("(?i)^file:(//)?", ""), path);
        return Connectors.installed().stream()
                .flatMap(connector -> connector.tableAt(path, files).stream())
                .findFirst()
                .orElseGet(() -> context.read(requireForPath(path), path));
    }

    public static FileFormat requireForPath(String path) {
        return forPath(path)
                .orElseThrow(() -> ErrorCode.UNSUPPORTED.error(
                        "the extension of '" + path + "' is not that of a supported file format" + listed()
                                + Connectors.moduleHint(Names.key(path.substring(path.lastIndexOf('.') + 1)))));
    }

    public static FileFormat requireNamed(String name) {
        return INSTALLED.stream()
                .filter(format -> Names.same(format.name(), name))
                .findFirst()
                .orElseThrow(() -> ErrorCode.UNSUPPORTED.error("the file format " + name + " is not supported"
                        + listed() + Connectors.moduleHint(Names.key(name))));
    }

    private static String listed() {
        return INSTALLED.isEmpty()
                ? ""
                : INSTALLED.stream().map(FileFormat::name).collect(Collectors.joining(", ", " (there is ", ")"));
    }
}
