package dev.basalt.format.storage;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.engine.plan.source.Urls;
import java.io.Serializable;

/**
 * One version of a file. Two that are equal are taken to have the same bytes.
 *
 * @param name the path as the user would write it, for messages
 * @param location the path that does not depend on a working folder
 * @param modified the time of the last change, in nanoseconds since 1970
 * @param version whatever else tells versions apart, such as an inode with its change time, or an entity tag
 * @param access how a remote file was reached
 */
public record StoredFile(String name, String location, long size, long modified, String version, FileAccess access)
        implements Serializable {
    public StoredFile(String name, String location, long size, long modified, String version) {
        this(name, location, size, modified, version, FileAccess.OPEN);
    }

    public boolean isRemote() {
        return Urls.isUrl(location);
    }

    @Override
    public String toString() {
        return name;
    }
    /** The error for a file whose bytes break its format's rules. */
    public BasaltException corrupt(String reason) {
        return ErrorCode.CORRUPT_FILE.error("\"" + name + "\": " + reason);
    }

    /** The error for a file that is no longer this version. */
    public BasaltException changed() {
        return ErrorCode.IO.error("\"" + name + "\" changed while the statement was using it");
    }
}
