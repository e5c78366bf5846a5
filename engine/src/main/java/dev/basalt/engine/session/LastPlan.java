package dev.basalt.engine.session;

import dev.basalt.engine.session.prepare.PreparedPlan;
import dev.basalt.engine.session.settings.SettingValues;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plan that a statement ran with last, which spares its next run the search in the database's cache. Only that cache keeps the plan alive. */
final class LastPlan {
    private final WeakReference<PreparedPlan> plan;
    private final WeakReference<Session> session;
    private final SettingValues settings;
    private final Zone zone;
    private final long functions;
    private final Type[] types;

    LastPlan(
            PreparedPlan plan, Session session, SettingValues settings, Zone zone, long functions, List<Value> values) {
        this.plan = new WeakReference<>(plan);
        this.session = new WeakReference<>(session);
        this.settings = settings;
        this.zone = zone;
        this.functions = functions;
        this.types = values.stream().map(Value::type).toArray(Type[]::new);
    }

    /** Null unless all of these are as they were. The caller still asks whether the plan is good for the catalog and the values. */
    @Nullable
    PreparedPlan planFor(Session now, SettingValues settingsNow, Zone zoneNow, long functionsNow, List<Value> values) {
        if (!session.refersTo(now)
                || !settings.isSame(settingsNow)
                || zone != zoneNow
                || functions != functionsNow
                || values.size() != types.length) {
            return null;
        }
        for (int number = 0; number < types.length; number++) {
            if (!types[number].equals(values.get(number).type())) {
                return null;
            }
        }
        return plan.get();
    }
}
