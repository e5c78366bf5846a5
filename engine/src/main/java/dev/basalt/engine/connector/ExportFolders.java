package dev.basalt.engine.connector;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** The connector that reaches the folders of EXPORT DATABASE and IMPORT DATABASE, as far as a connection's confinement allows. */
public interface ExportFolders extends Connector {
    /** Starts files in a folder, which need not exist. The options are those of {@link FileFormat#write}. */
    Folder create(String path, FileFormat format, Map<String, Value> options, FileContext fileContext);

    /** The text of a file in UTF-8. {@code charge} is told its size first, and may refuse it. */
    String read(String path, FileContext fileContext, LongConsumer charge);

    /** The options with which an export's COPY FROM is to run, so that nothing about its file is guessed. */
    Map<String, Value> importOptions(FileFormat format, Map<String, Value> written);

    /** None of its files shows before the commit. */
    interface Folder extends AutoCloseable {
        /** Starts a table's file, whose name is the stem and the format's extension. */
        TableFile table(String stem, List<Field> fields);

        /** The same in another format than the folder's, with that format's default options. */
        TableFile table(String stem, List<Field> fields, FileFormat other);

        void text(String name, String text);

        void commit();

        /** Without a commit before it, removes what was written. */
        @Override
        void close();
    }

    /** {@code readOptions} gives those with which COPY FROM reads the rows back, in DuckDB too, once they are written. */
    record TableFile(String name, SharedWriter writer, Supplier<Map<String, Value>> readOptions) {}
}
