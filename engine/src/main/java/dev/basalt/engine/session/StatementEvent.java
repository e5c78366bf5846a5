package dev.basalt.engine.session;

import dev.basalt.engine.execute.pipeline.Lane;
import dev.basalt.engine.syntax.print.Redaction;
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
        static @Nullable StatementRecord begin(String sql, Lane lane) {
            return HAS_RECORDER && FlightRecorder.isInitialized() ? StatementEvent.begin(sql, lane) : null;
        }
    }

    private static @Nullable StatementRecord begin(String text, Lane lane) {
        StatementEvent event = new StatementEvent();
        if (!event.isEnabled()) {
            return null;
        }
        event.begin();
        return (state, count) -> {
            event.end();
            if (event.shouldCommit()) {
                event.sql = Redaction.of(text, state.equals(StatementRecord.SUCCESS));
                event.rows = count;
                event.sqlState = state;
                event.workerTime = lane.usedNanos();
                event.commit();
            }
        };
    }
}
