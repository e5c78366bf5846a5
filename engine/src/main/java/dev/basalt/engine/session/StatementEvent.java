package dev.basalt.engine.session;

import dev.basalt.engine.execute.pipeline.Lane;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/**
 * The JDK Flight Recorder's event for a statement. Recordings are passed around, so it has no parameter value, no credential and
 * no error message, which may quote data.
 */
@Name("dev.basalt.Statement")
@Label("SQL Statement")
@Category("Basalt")
@Description("From a statement's start to its end, or to the end of its result")
@StackTrace(false)
final class StatementEvent extends Event {
    private static final int LONGEST_TEXT = 1 << 14;

    /** A statement with one of these words may have parameter values or credentials as its constants. */
    private static final Pattern CONFIDENTIAL = Pattern.compile("(?i)\\b(execute|variable|s3_\\w+)\\b");

    private static final Pattern URL_SECRETS =
            Pattern.compile("(?i)(\\bhttps?://)(?:[^/@'\\s]*@)?([^?']*)(?:\\?[^']*)?");

    @Label("SQL")
    String sql = "";

    @Label("Rows")
    @Description("The rows that were read from the result, or changed")
    long rows;

    @Label("SQLSTATE")
    @Description("00000 for success")
    String sqlState = "";

    @Label("Worker Time")
    @Timespan
    long workerTime;

    /** Starts events. It is a class of its own, so that a process that records nothing loads none of the recorder's event classes. */
    static final class Starter {
        private static final boolean HAS_RECORDER =
                ModuleLayer.boot().findModule("jdk.jfr").isPresent();

        private Starter() {}

        /** Null if no recording wants the statement. */
        static @Nullable Outcome begin(String sql, Lane lane) {
            return HAS_RECORDER && FlightRecorder.isInitialized() ? StatementEvent.begin(sql, lane) : null;
        }
    }

    private static @Nullable Outcome begin(String text, Lane lane) {
        StatementEvent event = new StatementEvent();
        if (!event.isEnabled()) {
            return null;
        }
        event.begin();
        return (count, failure) -> {
            event.end();
            if (event.shouldCommit()) {
                event.sql = withoutSecrets(text.substring(0, Math.min(text.length(), LONGEST_TEXT)));
                event.rows = count;
                event.sqlState = failure == null ? "00000" : failure.code().sqlState();
                event.workerTime = lane.usedNanos();
                event.commit();
            }
        };
    }

    private static String withoutSecrets(String text) {
        Matcher word = CONFIDENTIAL.matcher(text);
        return word.find()
                ? text.substring(0, word.end()) + " ..."
                : URL_SECRETS.matcher(text).replaceAll("$1$2");
    }
}
