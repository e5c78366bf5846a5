package dev.basalt.engine.function.time;

import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Slice;
import org.jspecify.annotations.Nullable;

/** Finds the zones that one call's rows name, and looks a name up only where it differs from the row before. */
final class ZoneNames {
    private final TextBuilder previous = new TextBuilder();
    private @Nullable Zone zone;

    Zone named(Slice name) {
        Zone found = find(name);
        return found != null ? found : Zone.named(name.toString());
    }

    @Nullable
    Zone find(Slice name) {
        if (zone == null || !previous.matches(name)) {
            zone = Zone.find(name.toString()).orElse(null);
            previous.clear().append(name);
        }
        return zone;
    }
}
