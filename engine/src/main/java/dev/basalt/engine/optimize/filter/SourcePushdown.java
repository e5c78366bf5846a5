package dev.basalt.engine.optimize.filter;

import dev.basalt.engine.evaluate.ScanRequests;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.ScanRequest;

/**
 * Tells a scan's conditions and limit to a source that can use them, such as an Iceberg table or a table on a server.
 *
 * <pre>{@code Limit(10, Scan(t; a > 5))   =>   Limit(10, Scan(t where a > 5 limit 10; a > 5))}</pre>
 */
public final class SourcePushdown {
    private SourcePushdown() {}

    public static Plan apply(Plan plan) {
        return Plans.rewriteUp(plan, node -> switch (node) {
            case Plan.Scan scan -> ScanRequests.planned(scan, ScanRequest.NO_LIMIT);
            case Plan.Limit limit
            when limit.limit() < ScanRequest.NO_LIMIT - limit.offset() ->
                Plans.withInput(limit, limited(limit.input(), limit.limit() + limit.offset()));
            default -> node;
        });
    }

    private static Plan limited(Plan plan, long rows) {
        return switch (plan) {
            case Plan.Scan scan -> ScanRequests.planned(scan, rows);
            case Plan.Project project -> Plans.withInput(project, limited(project.input(), rows));
            default -> plan;
        };
    }
}
