package dev.basalt.format.files;

import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.ReadRequest;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.read.FileOpener;
import dev.basalt.format.files.read.FileSet;
import dev.basalt.format.files.read.Listing;
import dev.basalt.format.files.read.PathColumns;
import dev.basalt.format.files.write.CopyPlan;
import dev.basalt.format.files.write.CopyWriter;
import dev.basalt.format.files.write.Encoder;
import dev.basalt.format.files.write.Partitioning;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** A format that reads and writes one file at a time, and gets all that concerns sets of files from here. */
public abstract class FileSetFormat implements FileFormat {
    private final String title;

    /** {@code title} is the format's name in messages. */
    protected FileSetFormat(String title) {
        this.title = title;
    }

    @Override
    public final String name() {
        return title.toLowerCase(Locale.ROOT);
    }

    /** Takes the format's options for reading. The function, which may read files, runs once all options are checked. */
    protected abstract Function<Listing, FileOpener> reader(ReadRequest request, FormatOptions options);

    /** Takes the format's options for writing these columns, and refuses a type that it cannot store. */
    protected abstract Encoder encoder(String path, List<Field> fields, FormatOptions options);

    /** Whether a file in a table's folder has an extension that some writer gives to this format. */
    public boolean isExtensionInFolder(String name) {
        return recognizes(name);
    }

    /** The options with which IMPORT DATABASE reads a file, given those that its export has noted. */
    public Map<String, Value> importOptions(Map<String, Value> noted) {
        return noted;
    }

    /** Whether a function tells about files instead of giving their rows. Their paths then add no columns. */
    protected boolean describesFiles(String function) {
        return false;
    }

    @Override
    public final TableSource read(ReadRequest request) {
        FormatOptions options =
                new FormatOptions(request.options(), request.fileContext().zone(), "reading", title);
        boolean unionByName = options.isSet("union_by_name");
        PathColumns.Wanted wanted = describesFiles(request.function())
                ? PathColumns.Wanted.NOTHING
                : PathColumns.Wanted.of(options, request);
        Function<Listing, FileOpener> reader = reader(request, options);
        options.refuseOthers();
        List<Listing.Match> matches =
                Listing.find(request, this::isExtensionInFolder, !describesFiles(request.function()));
        Listing listing = Listing.of(matches, request, unionByName);
        FileOpener opener = reader.apply(listing);
        return new FileSet(request, listing, opener, PathColumns.of(wanted, matches, opener.fields(), options.zone()));
    }

    @Override
    public final SharedWriter write(
            String path, List<Field> fields, Map<String, Value> options, FileContext fileContext) {
        return new CopyWriter(
                understand(new CopyPlan.Request(
                        name(), FileNames.plain(path), fields, options, fileContext.zone(), fileContext.access())),
                fileContext);
    }

    public final CopyPlan understand(CopyPlan.Request request) {
        FormatOptions options = new FormatOptions(request.options(), request.zone(), "writing", title);
        Partitioning partitioning = Partitioning.of(options, request.fields());
        Encoder encoder = encoder(request.path(), partitioning.storedFields(), options);
        // These two options are accepted, and change nothing.
        options.isSet("use_tmp_file");
        options.isSet("preserve_order");
        options.refuseOthers();
        encoder.aimAt(request.path(), request.access(), partitioning.isFolder());
        return new CopyPlan(this, request, partitioning, encoder);
    }
}
